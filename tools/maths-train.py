"""Trains the classifier that names maths glyphs in pixels, and writes assets/maths-glyphs.{json,bin}.

    pip install -r tools/maths-requirements.txt && python tools/maths-train.py
"""

import os
import sys

os.environ["OPENBLAS_NUM_THREADS"] = "1"
sys.dont_write_bytecode = True

import json
import random
import struct
import subprocess
import tempfile
from itertools import accumulate
from pathlib import Path

import numpy as np

from maths_fonts import EM, SIGNS, Drawing, all_drawings
from maths_samples import not_a_sign, shaped, smooth_noise, worn

ROOT = Path(__file__).parent.parent
SAMPLES = 360_000
NOT_A_SIGN_SHARE = 0.22
HIDDEN = [320, 160]
EPOCHS = 7
BATCH = 256
HELD_OUT = 5000

Drawings = dict[tuple[str, str], list[Drawing]]
Layers = list[tuple[np.ndarray, np.ndarray]]


def write_masks(drawings: Drawings, path: Path) -> np.ndarray:
    """Returns each mask's class. The last class is ink that is not one sign."""
    signs = list(drawings)
    priors = list(accumulate(weight for texts, _, weight in SIGNS for _ in texts))
    weights = {sign: list(accumulate(drawing.weight for drawing in found)) for sign, found in drawings.items()}
    marks = [(text, "roman") for text in "--..ˆ∼→,"]
    noise, labels = smooth_noise(), []

    def any_sign() -> int:
        return random.choices(range(len(signs)), cum_weights=priors)[0]

    def pick(sign: tuple[str, str]) -> Drawing:
        return random.choices(drawings[sign], cum_weights=weights[sign])[0]

    with path.open("wb") as file:
        while len(labels) < SAMPLES:
            if random.random() < NOT_A_SIGN_SHARE:
                label, image = len(signs), not_a_sign(*(pick(signs[any_sign()]) for _ in range(3)), pick(random.choice(marks)))
            else:
                label = any_sign()
                image = shaped(signs[label][0], pick(signs[label]))
            mask = worn(image, noise)
            if mask is not None:
                file.write(struct.pack("<HH", mask.shape[1], mask.shape[0]) + mask.tobytes())
                labels.append(label)
    return np.array(labels)


def forward(layers: Layers, inputs: np.ndarray) -> list[np.ndarray]:
    outputs = [inputs]
    for at, (weights, bias) in enumerate(layers):
        sums = outputs[-1] @ weights + bias
        outputs.append(sums if at == len(layers) - 1 else np.maximum(sums, 0))
    return outputs


def gradients(layers: Layers, inputs: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    *outputs, logits = forward(layers, inputs)
    error = np.exp(logits - logits.max(1, keepdims=True))
    error /= error.sum(1, keepdims=True)
    error[np.arange(len(labels)), labels] -= 1
    error[np.abs(error) < 1e-7] = 0  # Denormal numbers are slow.
    found: list[np.ndarray] = []
    for at in reversed(range(len(layers))):
        found = [outputs[at].T @ error, error.sum(0), *found]
        if at > 0:
            error = (error @ layers[at][0].T) * (outputs[at] > 0)
    return found


def train(features: np.ndarray, labels: np.ndarray, classes: int) -> Layers:
    """A perceptron, by AdamW with a falling rate."""
    rng = np.random.default_rng(0)
    sizes = [features.shape[1], *HIDDEN, classes]
    layers = [((rng.standard_normal((a, b)) * (2 / a) ** 0.5).astype(np.float32), np.zeros(b, np.float32)) for a, b in zip(sizes, sizes[1:])]
    values = [value for layer in layers for value in layer]
    means, squares = ([np.zeros_like(value) for value in values] for _ in range(2))
    centre = features[:20_000].mean(0)
    batches = (len(labels) - HELD_OUT) // BATCH
    for epoch in range(EPOCHS):
        order = HELD_OUT + rng.permutation(len(labels) - HELD_OUT)
        for batch in range(batches):
            step = epoch * batches + batch + 1
            rate = 0.002 * min(1, step / 300) * (1 - step / (EPOCHS * batches))
            chosen = order[batch * BATCH : (batch + 1) * BATCH]
            for value, gradient, mean, square in zip(values, gradients(layers, features[chosen] - centre, labels[chosen]), means, squares):
                mean += 0.1 * (gradient - mean) + 1e-20
                square += 0.01 * (gradient * gradient - square) + 1e-20
                value -= rate * (mean / (np.sqrt(square) + 1e-6) + 0.1 * value)
        right = forward(layers, features[:HELD_OUT] - centre)[-1].argmax(1) == labels[:HELD_OUT]
        print(f"epoch {epoch + 1}: {right.mean():.3f} of held-out glyphs named right by shape alone", flush=True)
    layers[0] = (layers[0][0], layers[0][1] - centre @ layers[0][0])
    return layers


def measurements(found: list[Drawing]) -> list[float]:
    """A sign's usual width, height and depth below the baseline, in ems."""
    plain = [drawing for drawing in found if drawing.plain]
    # Rendering adds about a pixel of fringe each way.
    boxes = [(drawing.image.width - 1, drawing.image.height - 1, drawing.top + drawing.image.height - 0.5) for drawing in plain]
    return [round(float(value) / EM, 3) for value in np.average(boxes, 0, [drawing.weight for drawing in plain])]


def export(layers: Layers, drawings: Drawings) -> None:
    """Weights go as 16-bit integers, input by input, each layer followed by its biases."""
    arrays = [np.vstack([weights, bias]) for weights, bias in layers]
    scale = float(max(np.abs(array).max() for array in arrays)) / 32767
    (ROOT / "assets/maths-glyphs.bin").write_bytes(b"".join(np.round(array / scale).astype("<i2").tobytes() for array in arrays))
    signs = [[text, face, *measurements(found)] for (text, face), found in drawings.items()]
    sizes = [len(layers[0][0]), *(len(bias) for _, bias in layers)]
    description = json.dumps({"sizes": sizes, "scale": scale, "signs": signs}, ensure_ascii=False, separators=(",", ":"))
    (ROOT / "assets/maths-glyphs.json").write_text(f"{description}\n", encoding="utf8")


def main() -> None:
    random.seed(0)
    drawings = all_drawings()
    with tempfile.TemporaryDirectory() as folder:
        masks, table = Path(folder, "masks"), Path(folder, "features")
        labels = write_masks(drawings, masks)
        subprocess.run(["npx", "tsx", "tools/maths-features.ts", masks, table], cwd=ROOT, check=True)
        features = np.fromfile(table, np.float32).reshape(len(labels), -1)
    export(train(features, labels, len(drawings) + 1), drawings)


if __name__ == "__main__":
    main()
