"""Loading a vision-language model, and putting Pageloom's records to it."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForImageTextToText, AutoProcessor, PreTrainedModel, ProcessorMixin

GPU = torch.cuda.is_available()
BF16 = GPU and torch.cuda.is_bf16_supported(including_emulation=False)

Turn = dict[str, Any]


def load(source: str, full_precision: bool = False) -> tuple[PreTrainedModel, ProcessorMixin]:
    """A hub model or a folder of weights. No model's own code is run."""
    dtype = torch.bfloat16 if BF16 and not full_precision else torch.float32
    model = AutoModelForImageTextToText.from_pretrained(source, dtype=dtype, trust_remote_code=False)
    return model.to("cuda" if GPU else "cpu"), AutoProcessor.from_pretrained(source, trust_remote_code=False)


def limit_pictures(processor: ProcessorMixin, side: int) -> None:
    """Makes the processor scale pictures to this longer side or, where it counts pixels, to that side's square."""
    pictures = processor.image_processor
    if hasattr(pictures, "merge_size"):
        pictures.size = {"shortest_edge": min(pictures.size["shortest_edge"], side**2), "longest_edge": side**2}
    elif hasattr(pictures, "max_image_size"):
        pictures.size = {"longest_edge": side}
        tile = pictures.max_image_size["longest_edge"]
        if side < tile:
            pictures.max_image_size = {"longest_edge": side}
            processor.image_seq_len = processor.image_seq_len * side**2 // tile**2
    else:
        raise ValueError(f"{type(pictures).__name__} has a size of its own, so leave out --image-side")


def in_parts(turns: list[Turn]) -> list[Turn]:
    """Turns whose text marks a picture with <image>, as the lists of parts that chat templates take."""

    def parts(text: str) -> list[dict[str, str]]:
        before, marker, after = text.partition("<image>")
        texts = [[{"type": "text", "text": piece}] if piece else [] for piece in (before, after)]
        return texts[0] + ([{"type": "image"}] if marker else []) + texts[1]

    return [{"role": turn["role"], "content": parts(turn["content"])} for turn in turns]


def text_of(processor: ProcessorMixin, tokens: list[int], ends: list[int]) -> str:
    """An answer up to its end token. Other special tokens stay, since some dialects are written in them."""
    length = next((at for at, token in enumerate(tokens) if token in ends), len(tokens))
    return processor.decode(tokens[:length], skip_special_tokens=False).strip()


def end_tokens(model: PreTrainedModel, processor: ProcessorMixin) -> list[int]:
    ends = model.generation_config.eos_token_id or []
    return [*([ends] if isinstance(ends, int) else ends), processor.tokenizer.eos_token_id]
