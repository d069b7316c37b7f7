"""Rewards from Pageloom's HTTP API. PAGELOOM_URL is where `pageloom serve` listens, and PAGELOOM_TOKEN its token."""

import json
import os
import time
import urllib.error
import urllib.request

# Straight to the address given: answers quote documents, and must not pass through a proxy.
_opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
BATCH = 256


def _post(items: list[dict[str, str]]) -> list[float]:
    request = urllib.request.Request(
        os.environ.get("PAGELOOM_URL", "http://127.0.0.1:4400").rstrip("/") + "/rewards",
        json.dumps({"items": items}).encode(),
        {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ.get('PAGELOOM_TOKEN', '')}"},
    )
    while True:
        try:
            with _opener.open(request) as response:
                return json.load(response)["rewards"]
        except urllib.error.HTTPError as error:
            if error.code != 429:
                raise
            time.sleep(float(error.headers.get("Retry-After", 1)))


def rewards(tasks: list[str], truths: list[str], predictions: list[str], dialect: str | None = None) -> list[float]:
    items = [
        {"task": task, "truth": truth, "prediction": prediction, **({"dialect": dialect} if dialect else {})}
        for task, truth, prediction in zip(tasks, truths, predictions, strict=True)
    ]
    return [reward for start in range(0, len(items), BATCH) for reward in _post(items[start : start + BATCH])]
