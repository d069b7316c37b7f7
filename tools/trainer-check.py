"""Checks the trainer's scripts on this machine's GPU, or else its CPU, with neither Node nor the hub.

    pip install -r assets/trainer/requirements.txt && python tools/trainer-check.py [--memory]

Tiny models learn to name colours, in small or capital letters at random, and GRPO then rewards the capitals.
With --memory, which needs a GPU, a model of the default's size takes steps at the default settings instead.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from PIL import Image

from random_models import large_qwen, tiny_qwen, tiny_smolvlm

TRAINER = Path(__file__).parent.parent / "assets" / "trainer"
SIZES = {"red": (96, 64), "blue": (64, 64), "green": (128, 128), "white": (64, 160)}
QUESTION = {"role": "user", "content": "<image>Which colour?"}
GRPO = {"rollouts": 16, "maxTokens": 8, "clip": [0.2, 0.28]}
TUNINGS = {"lora": {"loraRank": 16, "rate": 3e-3}, "full": {"loraRank": 0, "rate": 1e-3}}

Message = dict[str, Any]


class Rewards(BaseHTTPRequestHandler):
    """Stands in for Pageloom's server."""

    def do_POST(self) -> None:
        items = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["items"]
        rewards = [float(each["prediction"] == each["truth"]) for each in items]
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"rewards": rewards}).encode())

    def log_message(self, *_: Any) -> None:
        pass


@contextmanager
def replies(script: str, *requests: Message) -> Iterator[Iterator[Message]]:
    with tempfile.TemporaryFile("w+") as complaints:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": complaints}
        with subprocess.Popen([sys.executable, TRAINER / script], text=True, **pipes) as child:
            print(*map(json.dumps, requests), sep="\n", file=child.stdin, flush=True)

            def lines() -> Iterator[Message]:
                yield from map(json.loads, child.stdout)
                complaints.seek(0)
                raise ChildProcessError(complaints.read()[-2000:])

            yield lines()


def ask(*requests: Message) -> Message:
    """The runner's reply to the last request."""
    with replies("runner.py", *requests) as said:
        for _, reply in zip(requests, said):
            assert "error" not in reply, reply["error"]
        return reply


def fit(job: Message) -> Iterator[Message]:
    """Each step's report."""
    with replies("fit.py", {"seed": 0, "warmup": 0, "saveEvery": 600, "saveAt": []} | job) as said:
        while "finished" not in (report := next(said)):
            if "step" in report:
                yield report


def records(file: Path, answers: list[tuple[str, str]]) -> str:
    rows = [
        {"task": "region", "images": [f"{picture}.png"], "messages": [QUESTION, {"role": "assistant", "content": answer}]}
        for picture, answer in answers
    ]
    file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    return str(file)


def stage(job: Message, figure: str, merged: str) -> list[float]:
    """Trains, checks that a run resumed half-way goes on alike, and merges. Gives the figure of each step."""
    half, last = job["steps"] // 2, job["steps"]
    job = job | {"folder": f"{merged}.checkpoints", "saveAt": [half, last]}
    figures = [report[figure] for report in fit(job)]
    resumed = [report[figure] for report in fit(job | {"resume": f"{job['folder']}/checkpoint-{half}"})]
    assert len(resumed) == last - half and abs(resumed[0] - figures[half]) < 0.01, (figures, resumed)
    checkpoint = f"{job['folder']}/checkpoint-{last}"
    source = {"weights": job["weights"], "adapter": checkpoint} if job["loraRank"] else {"weights": checkpoint}
    ask({"verb": "save", "folder": merged} | source)
    return figures


def answers(weights: str, root: Path) -> list[str]:
    pictures = [base64.b64encode((root / f"{colour}.png").read_bytes()).decode() for colour in SIZES]
    questions = [{"turns": [QUESTION], "picture": picture} for picture in pictures]
    reply = ask({"verb": "answer", "weights": weights, "questions": questions, "maxTokens": 8, "temperature": 0, "seed": 0})
    return [answer["text"] for answer in reply["answers"]]


def learns(root: Path, model: str, tuning: str) -> str:
    base, first, second = (str(root / f"{model}-{tuning}-{number}") for number in range(3))
    ask({"verb": "save", "weights": str(root / model), "folder": base, "imageSide": 128})
    either = records(Path(f"{first}.jsonl"), [(colour, name) for colour in SIZES for name in (colour, colour.upper())])
    rate = TUNINGS[tuning]["rate"]
    job = TUNINGS[tuning] | {"weights": base, "data": either, "steps": 80, "batch": 8, "visionRate": rate / 10}
    losses = stage(job, "loss", first)
    assert [text.lower() for text in answers(first, root)] == list(SIZES), losses
    capitals = records(Path(f"{second}.jsonl"), [(colour, colour.upper()) for colour in SIZES])
    job |= {"weights": first, "data": capitals, "steps": 12, "batch": 4, "rate": rate / 4, "visionRate": 0, "grpo": GRPO}
    rewards = stage(job, "reward", second)
    assert mean(rewards[-2:]) > rewards[0] + 0.2 and answers(second, root) == [name.upper() for name in SIZES], rewards
    return f"loss {losses[0]:.2f} to {losses[-1]:.2f}, reward {rewards[0]:.2f} to {rewards[-1]:.2f}"


def check_learning(root: Path) -> None:
    for colour, size in SIZES.items():
        Image.new("RGB", size, colour).save(root / f"{colour}.png")
    tiny_qwen(root / "qwen3-vl")
    tiny_smolvlm(root / "smolvlm")
    cases = [(model, tuning) for model in ("qwen3-vl", "smolvlm") for tuning in TUNINGS]
    with ThreadPoolExecutor() as pool:
        outcomes = {case: pool.submit(learns, root, *case) for case in cases}
    for case, outcome in outcomes.items():
        print(*case, repr(outcome.exception()) if outcome.exception() else outcome.result())
    sys.exit(any(outcome.exception() for outcome in outcomes.values()))


def measure_memory(root: Path) -> None:
    Image.new("RGB", (1700, 2200), "white").save(root / "page.png")
    with torch.device("cuda"):
        large_qwen(root / "random")
    torch.cuda.empty_cache()
    ask({"verb": "save", "weights": str(root / "random"), "folder": str(root / "base"), "imageSide": 1600})
    data = records(root / "pages.jsonl", [("page", "word" * 512)] * 32)
    job = {"weights": str(root / "base"), "data": data, "folder": str(root / "run"), "batch": 16, "visionRate": 2e-6}
    for method, settings in {"SFT": {"steps": 2}, "GRPO": {"steps": 1, "grpo": GRPO}}.items():
        for tuning in TUNINGS:
            free, start = torch.cuda.mem_get_info()[0], time.monotonic()
            # torch keeps the most that it has needed until its process ends.
            held = max(free - torch.cuda.mem_get_info()[0] for _ in fit(job | TUNINGS[tuning] | settings | {"rate": 2e-5}))
            print(f"{method} {tuning}: {held / 2**30:.0f} GiB, {time.monotonic() - start:.0f} s", flush=True)


def main() -> None:
    print(torch.cuda.get_device_name() if torch.cuda.is_available() else "CPU", "with torch", torch.__version__, flush=True)
    torch.manual_seed(0)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Rewards)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    os.environ["PAGELOOM_URL"] = f"http://127.0.0.1:{server.server_port}"
    with tempfile.TemporaryDirectory() as folder:
        (measure_memory if "--memory" in sys.argv else check_learning)(Path(folder))


if __name__ == "__main__":
    main()
