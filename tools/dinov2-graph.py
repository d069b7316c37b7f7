"""Writes assets/dinov2-small.onnx: DINOv2-small's graph without its weights.

Its maker publishes no ONNX file. Each weight in this graph points at its bytes in the maker's model.safetensors.

    pip install torch transformers onnx onnxscript && python tools/dinov2-graph.py
"""

import json
import struct
from pathlib import Path

import onnx
import torch
from huggingface_hub import snapshot_download
from transformers import AutoModel

REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
WEIGHTS = "model.safetensors"


class ClassToken(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        return self.model(pixel_values=pixels).pooler_output


def byte_ranges(path: Path) -> dict[str, tuple[int, int]]:
    with path.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(length))
    header.pop("__metadata__", None)
    return {name: tuple(8 + length + at for at in entry["data_offsets"]) for name, entry in header.items()}


def main() -> None:
    folder = Path(snapshot_download("facebook/dinov2-small", revision=REVISION, allow_patterns=["config.json", WEIGHTS]))
    model = ClassToken(AutoModel.from_pretrained(folder, attn_implementation="eager")).eval()
    # Optimising would fold weights into new tensors, which the maker's file does not hold.
    graph = torch.onnx.export(model, (torch.zeros(1, 3, 224, 224),), optimize=False, dynamo=True).model_proto
    stored = (folder / WEIGHTS).read_bytes()
    # By content, since transformers renames weights as it loads them.
    starts = {stored[start:end]: start for start, end in byte_ranges(folder / WEIGHTS).values()}
    for tensor in graph.graph.initializer:
        data = tensor.raw_data
        if data in starts:
            onnx.external_data_helper.set_external_data(tensor, WEIGHTS, starts[data], len(data))
            tensor.ClearField("raw_data")
    del graph.graph.value_info[:]
    for item in [graph, graph.graph, *graph.graph.node, *graph.graph.initializer, *graph.graph.input, *graph.graph.output]:
        del item.metadata_props[:]
    (Path(__file__).parent.parent / "assets" / "dinov2-small.onnx").write_bytes(graph.SerializeToString())


if __name__ == "__main__":
    main()
