"""Worn masks of single signs, and of ink that is not one sign, as thresholding a page would give them."""

import random
from math import exp, log

import numpy as np
from PIL import Image, ImageChops, ImageFilter, ImageOps

from maths_fonts import BRACKETS, EM, Drawing

SATURATED = [min(255, 3 * level) for level in range(256)]


def lengthened(image: Image.Image, extra: int, at: float, vertical: bool) -> Image.Image:
    """With one row or column repeated, as in a bracket or an arrow that is built from pieces."""
    pixels = np.asarray(image)
    axis = 0 if vertical else 1
    counts = np.ones(pixels.shape[axis], int)
    counts[int(at * (len(counts) - 1))] += extra
    return Image.fromarray(np.repeat(pixels, counts, axis))


def shaped(text: str, drawing: Drawing) -> Image.Image:
    """A glyph in one of the shapes that it takes on a page."""
    image = drawing.image
    if text in BRACKETS and text not in "/⟨⟩" and image.height > 2 * EM and random.random() < 0.5:
        extra = random.randint(10, 2 * EM)
        return lengthened(lengthened(image, extra, 0.75, True), extra, 0.2, True) if text in "{}" else lengthened(image, 2 * extra, 0.5, True)
    if text == "-" and random.random() < 0.5:
        return lengthened(image, random.randint(1, 3 * EM), 0.5, False) if random.random() < 0.6 else image.resize((image.width // 2, image.height))
    if text in "=+" and random.random() < 0.3:
        return lengthened(lengthened(image, random.randint(0, 16), 0.2, False), random.randint(0, 16), 0.8, False)
    if text == "∫" and random.random() < 0.3:
        slant = random.uniform(0.1, 0.4)
        width = image.width + round(slant * image.height)
        return image.transform((width, image.height), Image.AFFINE, (1, slant, -slant * image.height, 0, 1, 0), Image.BILINEAR)
    if text == "⟶" and random.random() < 0.5:
        return lengthened(image, random.randint(1, 2 * EM), 0.3, False)
    if text == "√" and random.random() < 0.5:
        bar = Image.new("L", (random.randint(EM // 3, 4 * EM), random.randint(4, 6)), 255)
        return composed([(image, 0, 0), (bar, image.width - 3, 0)])
    return image


def composed(parts: list[tuple[Image.Image, int, int]]) -> Image.Image:
    left, top = min(x for _, x, _ in parts), min(y for _, _, y in parts)
    size = (max(x + image.width for image, x, _ in parts) - left, max(y + image.height for image, _, y in parts) - top)
    whole = Image.new("L", size)
    for image, x, y in parts:
        layer = Image.new("L", size)
        layer.paste(image, (x - left, y - top))
        whole = ImageChops.lighter(whole, layer)
    return whole


def shrunk(image: Image.Image, scale: float) -> Image.Image:
    return image.resize((max(1, round(image.width * scale)), max(1, round(image.height * scale))), Image.BILINEAR)


def not_a_sign(first: Drawing, second: Drawing, third: Drawing, mark: Drawing) -> Image.Image:
    """Neighbours that touch or nearly do, or a part of a glyph: what segmentation must learn to reject."""
    a, b, kind = first.image, second.image, random.random()
    gap = random.randint(-7, 12)
    if kind < 0.36:
        parts = [(a, 0, first.top), (b, a.width + gap, second.top)]
        if kind < 0.07:
            parts.append((third.image, a.width + gap + b.width + random.randint(-5, 4), third.top))
        return composed(parts)
    if kind < 0.56:
        shift = random.choice([-random.randint(30, 45), random.randint(12, 26)])
        return composed([(a, 0, first.top), (shrunk(b, 0.7), a.width + gap, round(0.7 * second.top) + shift)])
    if kind < 0.72:
        over = shrunk(mark.image, random.uniform(0.55, 1))
        y = random.choice([-over.height - random.randint(4, 22)] * 2 + [a.height + random.randint(0, 25)])
        return composed([(a, 0, 0), (over, (a.width - over.width) // 2 + random.randint(-8, 10), y)])
    if kind < 0.80:
        return composed([(a, 0, 0), (b, random.randint(-15, 15), a.height + random.randint(-2, 30))])
    if kind < 0.88:
        bar = Image.new("L", (a.width + random.randint(10, 2 * EM), random.randint(4, 6)), 255)
        y = random.choice([-random.randint(3, 25), a.height + random.randint(-2, 25)])
        return composed([(a, 0, 0), (bar, -random.randint(0, bar.width - a.width), y)])
    whole = max(a, b, third.image, key=lambda image: min(image.size))
    cut = round(whole.width * random.uniform(0.3, 0.6))
    return whole.crop((0, 0, cut, whole.height) if kind < 0.94 else (whole.width - cut, 0, whole.width, whole.height))


def spread(image: Image.Image, radius: float) -> Image.Image:
    """With its ink run into the paper, as in letterpress."""
    return ImageOps.expand(image, 6).filter(ImageFilter.BoxBlur(radius)).point(SATURATED)


def worn(image: Image.Image, noise: np.ndarray) -> np.ndarray | None:
    """Printed small, blurred, speckled, enlarged again and thresholded. None if too little is left."""
    em = exp(random.uniform(log(13), log(48)))
    harsh = random.random() < 0.55
    if harsh and random.random() < 0.4:
        image = spread(image, random.uniform(1.5, 4))
    slant, turn = random.gauss(0, 0.05 if harsh else 0.02), random.gauss(0, 0.015 if harsh else 0.004)
    pad = 12 + round(abs(slant) * image.height + abs(turn) * image.width)
    size = (image.width + 2 * pad, image.height + 2 * pad)
    matrix = (1, slant, -pad - slant * size[1] / 2 + random.uniform(-3, 3), turn, 1, -pad - turn * size[0] / 2 + random.uniform(-3, 3))
    large = image.transform(size, Image.AFFINE, matrix, Image.NEAREST)
    stretch = exp(random.gauss(0, 0.09 if harsh else 0.04))
    small = large.resize((max(3, round(size[0] * em / EM * stretch)), max(3, round(size[1] * em / EM))), Image.BOX)
    if harsh:
        small = small.filter(ImageFilter.GaussianBlur(random.uniform(0.005, 0.03) * em))
    if em < 36:
        small = shrunk(small, 40 / em)
    grey = np.asarray(small, np.float32)
    if harsh and max(grey.shape) < len(noise):
        y, x = (random.randint(0, len(noise) - length) for length in grey.shape)
        grey = grey * (1 + random.uniform(0, 0.3) * noise[y : y + grey.shape[0], x : x + grey.shape[1]])
    mask = grey > grey.max() * (random.uniform(0.12, 0.55) if harsh else random.uniform(0.17, 0.42))
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    if mask.sum() < 4:
        return None
    return mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].astype(np.uint8)


def smooth_noise() -> np.ndarray:
    coarse = Image.fromarray(np.random.default_rng(0).standard_normal((160, 160)).astype(np.float32))
    return np.asarray(coarse.resize((480, 480), Image.BICUBIC))
