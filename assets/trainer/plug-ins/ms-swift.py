"""Pageloom's rewards for ms-swift: --external_plugins rewards.py --reward_funcs pageloom"""

from typing import Any

from swift.rewards import ORM, orms

from pageloom_rewards import rewards


class Pageloom(ORM):
    def __call__(self, completions: list[str], task: list[str], solution: list[str], dialect: list[str], **_: Any) -> list[float]:
        return rewards(task, solution, completions, dialect[0])


orms["pageloom"] = Pageloom
