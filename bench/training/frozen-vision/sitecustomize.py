"""Keeps a frozen vision tower's output on disk, in VISION_CACHE, so that the ablation's runs encode each picture once."""

import hashlib
import os
from pathlib import Path
from typing import Any

import torch
from transformers.modeling_outputs import BaseModelOutput
from transformers.models.idefics3.modeling_idefics3 import Idefics3VisionTransformer as Tower

encode = Tower.forward


def cached(tower: Tower, pixel_values: torch.Tensor, **_: Any) -> BaseModelOutput:
    some_weights = tower.encoder.layers[-1].mlp.fc2.weight[0].detach().numpy().tobytes()
    features = []
    for picture in pixel_values.split(1):
        file = Path(os.environ["VISION_CACHE"], hashlib.sha256(some_weights + picture.numpy().tobytes()).hexdigest())
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            with torch.no_grad():
                torch.save(encode(tower, picture).last_hidden_state, file.with_suffix(".new"))
            file.with_suffix(".new").rename(file)
        features.append(torch.load(file))
    return BaseModelOutput(last_hidden_state=torch.cat(features))


Tower.forward = cached
