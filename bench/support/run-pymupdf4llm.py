"""Reads a JSON job on stdin and writes each PDF's Markdown and CPU time to the job's `out` file."""

import json
import sys
import time

import pymupdf4llm


def convert(path: str, furniture: bool) -> dict[str, object]:
    start = time.process_time()
    try:
        markdown = pymupdf4llm.to_markdown(path, use_ocr=False, header=furniture, footer=furniture, table_output="html")
    except Exception:  # A file that the peer cannot read scores as an empty answer.
        markdown = ""
    return {"markdown": markdown, "cpuMs": (time.process_time() - start) * 1000}


job = json.load(sys.stdin)
with open(job["out"], "w", encoding="utf-8") as out:
    json.dump([convert(path, job["furniture"]) for path in job["paths"]], out)
