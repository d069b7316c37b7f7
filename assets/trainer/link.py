"""The line to the Pageloom process that started this one: JSON lines in on stdin, and out on stdout."""

import json
import os
import sys
import threading
from queue import Queue
from typing import Any

Message = dict[str, Any]

# Whatever a library prints goes to stderr from here on.
_outbox = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)
_inbox: Queue[Message] = Queue()


def _listen() -> None:
    for line in sys.stdin.buffer:
        _inbox.put(json.loads(line))
    # Pageloom is done or was killed, and nothing may go on holding the GPU.
    os._exit(0)


def receive() -> Message:
    return _inbox.get()


def send(**message: Any) -> None:
    print(json.dumps(message), file=_outbox, flush=True)


threading.Thread(target=_listen, daemon=True).start()
