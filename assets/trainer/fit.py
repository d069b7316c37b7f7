"""Runs one stage of a recipe on TRL. Pageloom sends the job (`FitJob`), and hears of each step and checkpoint."""

from link import receive, send  # First, so that it hears of Pageloom's end during the slow imports.

import math
import time
from pathlib import Path
from typing import Any

import torch
import transformers
from datasets import load_dataset
from peft import LoraConfig, get_peft_model
from PIL import Image
from transformers import Trainer, TrainerCallback, TrainerControl, TrainerState

from models import BF16, GPU, end_tokens, in_parts, load, text_of
from pageloom_rewards import rewards

transformers.logging.disable_progress_bar()
job = receive()
torch.manual_seed(job["seed"])
# Small updates vanish in bf16 weights, so those that are trained are kept in full and only computed with in bf16.
model, processor = load(job["weights"], full_precision=not job["loraRank"])
tower = model.get_encoder(modality="image")
ends = end_tokens(model, processor)


class Reporter(TrainerCallback):
    saved_at = time.monotonic()

    def on_step_end(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        control.should_save = state.global_step in job["saveAt"] or time.monotonic() - self.saved_at > job["saveEvery"]

    def on_log(self, args: Any, state: TrainerState, control: TrainerControl, logs: dict[str, float], **_: Any) -> None:
        if "loss" not in logs:
            return
        if not math.isfinite(logs["loss"] + logs["grad_norm"]):
            raise ArithmeticError("the loss is no longer finite, so lower --rate")
        send(step=state.global_step, loss=logs["loss"], reward=logs.get("reward"))

    def on_save(self, args: Any, state: TrainerState, control: TrainerControl, **_: Any) -> None:
        self.saved_at = time.monotonic()
        send(saved=state.global_step)


def trainable() -> torch.nn.Module:
    frozen = set() if job["visionRate"] else set(tower.modules())
    if not job["loraRank"]:
        tower.requires_grad_(not frozen)
        return model
    skipped = frozen | {model.get_output_embeddings()}
    layers = [name for name, layer in model.named_modules() if isinstance(layer, torch.nn.Linear) and layer not in skipped]
    return get_peft_model(model, LoraConfig(r=job["loraRank"], lora_alpha=2 * job["loraRank"], target_modules=layers))


def optimizer() -> torch.optim.Optimizer:
    vision = set(tower.parameters())
    weights = [each for each in model.parameters() if each.requires_grad]
    groups = [
        {"params": [each for each in weights if each not in vision], "lr": job["rate"]},
        {"params": [each for each in weights if each in vision], "lr": job["visionRate"]},
    ]
    return torch.optim.AdamW([group for group in groups if group["params"]], weight_decay=0, fused=True)


def examples(rows: dict[str, list[Any]]) -> dict[str, list[Any]]:
    folder = Path(job["data"]).parent
    return {
        "prompt": [in_parts(turns[:-1]) for turns in rows["messages"]],
        "completion": [in_parts(turns[-1:]) for turns in rows["messages"]],
        "images": [[Image.open(folder / name).convert("RGB") for name in names] for names in rows["images"]],
        "task": rows["task"],
        "truth": [turns[-1]["content"] for turns in rows["messages"]],
    }


def supervised(settings: dict[str, Any], **parts: Any) -> Trainer:
    from trl import SFTConfig, SFTTrainer

    return SFTTrainer(args=SFTConfig(**settings, max_length=None, gradient_accumulation_steps=job["batch"]), **parts)


def reinforced(settings: dict[str, Any], **parts: Any) -> Trainer:
    from trl import GRPOConfig, GRPOTrainer

    grpo = job["grpo"]

    def pageloom(completion_ids: list[list[int]], task: list[str], truth: list[str], **_: Any) -> list[float]:
        return rewards(task, truth, [text_of(processor, tokens, ends) for tokens in completion_ids], grpo.get("dialect"))

    config = GRPOConfig(
        **settings,
        gradient_accumulation_steps=job["batch"] * grpo["rollouts"],
        num_generations=grpo["rollouts"],
        # One sample's rollouts at a time. TRL would generate a whole step's at once, which no GPU holds for pages.
        steps_per_generation=grpo["rollouts"],
        max_completion_length=grpo["maxTokens"],
        epsilon=grpo["clip"][0],
        epsilon_high=grpo["clip"][1],
        loss_type="dapo",
    )
    return GRPOTrainer(args=config, reward_funcs=pageloom, **parts)


dataset = load_dataset("json", data_files=job["data"], split="train", cache_dir=str(Path(job["data"]).parent / "arrow"))
trainer = (reinforced if job.get("grpo") else supervised)(
    {
        "output_dir": job["folder"],
        "max_steps": job["steps"],
        # Pictures differ so in size that one at a time wastes least, and fits wherever the model does.
        "per_device_train_batch_size": 1,
        "learning_rate": job["rate"],
        "warmup_steps": job["warmup"],
        "bf16": BF16,
        "use_cpu": not GPU,
        "gradient_checkpointing": GPU,
        "seed": job["seed"],
        "logging_steps": 1,
        "logging_nan_inf_filter": False,
        "save_strategy": "no",
        "remove_unused_columns": False,
        "report_to": "none",
        "disable_tqdm": True,
    },
    model=trainable(),
    optimizers=(optimizer(), None),
    processing_class=processor,
    train_dataset=dataset.with_transform(examples),
    callbacks=[Reporter()],
)
trainer.train(resume_from_checkpoint=job.get("resume"))
send(finished=True)
# The process ends when Pageloom closes the line.
receive()
