"""Pageloom's rewards for verl: reward.custom_reward_function.path=rewards.py"""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent))
from pageloom_rewards import rewards


def compute_score(solution_str: str, ground_truth: str, extra_info: dict[str, Any], **_: Any) -> float:
    return float(rewards([extra_info["task"]], [ground_truth], [solution_str], extra_info["dialect"])[0])
