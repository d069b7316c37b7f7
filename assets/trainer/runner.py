"""Answers Pageloom's requests about models, one at a time, with the last model kept loaded."""

from link import Message, receive, send  # First, so that it hears of Pageloom's end during the slow imports.

import base64
import io
import traceback

import torch
import transformers
from PIL import Image
from transformers import PreTrainedModel, ProcessorMixin

from models import GPU, end_tokens, in_parts, limit_pictures, load, text_of

_loaded: dict[tuple[str, str | None], tuple[PreTrainedModel, ProcessorMixin]] = {}


def loaded(weights: str, adapter: str | None) -> tuple[PreTrainedModel, ProcessorMixin]:
    if (weights, adapter) not in _loaded:
        _loaded.clear()
        model, processor = load(weights)
        if adapter:
            from peft import PeftModel

            model = PeftModel.from_pretrained(model, adapter).merge_and_unload()
        _loaded[weights, adapter] = model, processor
    return _loaded[weights, adapter]


def describe() -> Message:
    return {"gpu": GPU}


def save(weights: str, folder: str, adapter: str | None = None, imageSide: int | None = None) -> Message:
    model, processor = loaded(weights, adapter)
    _loaded.clear()
    if imageSide:
        limit_pictures(processor, imageSide)
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return {}


def answer(
    weights: str, questions: list[Message], maxTokens: int, temperature: float, seed: int, adapter: str | None = None
) -> Message:
    model, processor = loaded(weights, adapter)
    prompts = [processor.apply_chat_template(in_parts(each["turns"]), add_generation_prompt=True) for each in questions]
    pictures = [[Image.open(io.BytesIO(base64.b64decode(each["picture"]))).convert("RGB")] for each in questions]
    inputs = processor(
        text=prompts, images=pictures, padding=True, padding_side="left", add_special_tokens=False, return_tensors="pt"
    ).to(model.device, model.dtype)
    sampling = {"do_sample": temperature > 0, "temperature": temperature or 1.0, "top_k": 0, "top_p": 1.0}
    ends = end_tokens(model, processor)
    torch.manual_seed(seed)
    rows = model.generate(**inputs, max_new_tokens=maxTokens, eos_token_id=ends, use_cache=True, **sampling)
    answers = []
    for mask, tokens in zip(inputs["attention_mask"], rows[:, inputs["input_ids"].shape[1] :].tolist()):
        length = next((at + 1 for at, token in enumerate(tokens) if token in ends), None)
        answers.append(
            {
                "text": text_of(processor, tokens, ends),
                "finish": "stop" if length else "length",
                "usage": {"requests": 1, "inputTokens": int(mask.sum()), "outputTokens": length or len(tokens)},
            }
        )
    return {"answers": answers}


transformers.logging.disable_progress_bar()
VERBS = {verb.__name__: verb for verb in (describe, save, answer)}
while True:
    request = receive()
    try:
        send(**VERBS[request.pop("verb")](**request))
    except Exception as error:
        send(error="".join(traceback.format_exception_only(error)).strip())
