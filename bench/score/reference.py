"""Scores the cases on stdin with a reference scorer, and prints its values and CPU time as JSON.

Usage: reference.py teds|dp-bench|olmocr <that scorer's checkout>
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Scorer = Callable[[dict], list]


def teds(checkout: Path) -> Scorer:
    sys.path.insert(0, str(checkout / "src" / "metrics"))
    from table_metric import TEDS

    return lambda case: [TEDS(structure_only=only).evaluate(case["prediction"], case["truth"]) for only in (False, True)]


def dp_bench(checkout: Path) -> Scorer:
    sys.path.insert(0, str(checkout / "src"))
    from evaluator_heading_level import evaluate_heading_level
    from evaluator_reading_order import evaluate_reading_order
    from evaluator_table import evaluate_table

    metrics = (evaluate_reading_order, evaluate_table, evaluate_heading_level)
    return lambda case: [metric(case["truth"], case["prediction"])[0] for metric in metrics]


def olmocr(checkout: Path) -> Scorer:
    sys.path.insert(0, str(checkout))
    from olmocr.bench.tests import load_single_test

    return lambda case: [int(load_single_test(test).run(case["prediction"])[0]) for test in case["tests"]]


def main(name: str, checkout: str) -> None:
    score = {"teds": teds, "dp-bench": dp_bench, "olmocr": olmocr}[name](Path(checkout))
    cases = json.load(sys.stdin)
    start = time.process_time()
    values = [score(case) for case in cases]
    json.dump({"values": values, "seconds": time.process_time() - start}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
