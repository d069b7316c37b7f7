"""Randomly initialised vision-language models with a tokenizer of single bytes, made without the hub."""

from importlib.resources import files
from pathlib import Path
from typing import Any

import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

TINY_TEXT = {"hidden_size": 128, "intermediate_size": 256, "num_hidden_layers": 2, "num_attention_heads": 4}
# The default of 0.02 leaves a frozen output layer too small for any token to become likely.
TINY_TEXT |= {"num_key_value_heads": 2, "head_dim": 32, "initializer_range": 0.1, "vocab_size": 320}


def tokenizer(end: str, *special: str) -> hf.PreTrainedTokenizerFast:
    alphabet = sorted(pre_tokenizers.ByteLevel.alphabet())
    core = Tokenizer(models.BPE({letter: at for at, letter in enumerate(alphabet)}, []))
    core.pre_tokenizer, core.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    core.add_special_tokens(["<pad>", "<|im_start|>", end, *special])
    return hf.PreTrainedTokenizerFast(tokenizer_object=core, eos_token=end, pad_token="<pad>")


def template(name: str) -> str:
    """The maker's chat template, of which TRL keeps a copy."""
    return files("trl").joinpath("chat_templates", f"{name}.jinja").read_text(encoding="utf-8")


def write(folder: Path, config: hf.PreTrainedConfig, processor: hf.ProcessorMixin) -> None:
    hf.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    processor.save_pretrained(folder)


def token_ids(words: hf.PreTrainedTokenizerFast) -> dict[str, int | None]:
    return {"eos_token_id": words.eos_token_id, "pad_token_id": words.pad_token_id, "bos_token_id": None}


def qwen(folder: Path, text: dict[str, Any], vision: dict[str, Any], rotary: list[int]) -> None:
    marks = {"image": "<|image_pad|>", "video": "<|video_pad|>"}
    marks |= {"vision_start": "<|vision_start|>", "vision_end": "<|vision_end|>"}
    words = tokenizer("<|im_end|>", *marks.values())
    rope = {"rope_type": "default", "rope_theta": 5e6, "mrope_section": rotary, "mrope_interleaved": True}
    config = hf.Qwen3VLConfig(
        text_config=text | token_ids(words) | {"rope_parameters": rope},
        vision_config=vision | {"out_hidden_size": text["hidden_size"]},
        tie_word_embeddings=True,
        **{f"{name}_token_id": words.convert_tokens_to_ids(mark) for name, mark in marks.items()},
    )
    pictures = hf.Qwen2VLImageProcessor(patch_size=16, size={"shortest_edge": 64**2, "longest_edge": 4096**2})
    write(folder, config, hf.Qwen3VLProcessor(pictures, words, hf.Qwen3VLVideoProcessor(), template("qwen3_vl")))


def tiny_qwen(folder: Path) -> None:
    vision = {"depth": 2, "hidden_size": 64, "intermediate_size": 128, "num_heads": 2, "deepstack_visual_indexes": [0]}
    qwen(folder, TINY_TEXT, vision, [6, 5, 5])


def large_qwen(folder: Path) -> None:
    """Of 2.1 billion weights."""
    text = {"hidden_size": 2048, "intermediate_size": 6144, "num_hidden_layers": 28, "num_attention_heads": 16}
    text |= {"num_key_value_heads": 8, "head_dim": 128, "vocab_size": 151936}
    vision = {"depth": 24, "hidden_size": 1024, "intermediate_size": 4096, "num_heads": 16}
    qwen(folder, text, vision | {"deepstack_visual_indexes": [5, 11, 17]}, [24, 20, 20])


def tiny_smolvlm(folder: Path) -> None:
    words = tokenizer("<end_of_utterance>", "<image>", "<fake_token_around_image>", "<global-img>")
    vision = {"hidden_size": 64, "intermediate_size": 128, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = hf.Idefics3Config(
        text_config=TINY_TEXT | token_ids(words) | {"model_type": "llama"},
        vision_config=vision | {"image_size": 512, "patch_size": 16},
        scale_factor=4,
        image_token_id=words.convert_tokens_to_ids("<image>"),
        pad_token_id=words.pad_token_id,
    )
    pictures = hf.Idefics3ImageProcessor(max_image_size={"longest_edge": 512})
    write(folder, config, hf.Idefics3Processor(pictures, words, image_seq_len=64, chat_template=template("smolvlm")))
