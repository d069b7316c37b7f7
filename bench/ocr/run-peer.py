"""Reads a JSON job on stdin and writes one peer's reading of each image, with its CPU time, to the job's `out` file."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path

Reader = Callable[[str], dict[str, object]]


def faster_paddle(size: str) -> Reader:
    from faster_paddle import OcrEngine

    engine = OcrEngine(model_size=size, threads=1)

    def read(path: str) -> dict[str, object]:
        result = engine.ocr(Path(path).read_bytes())
        corners = ("left", "top", "right", "bottom")
        pieces = [
            {"text": line["text"], **dict(zip(corners, [*line["topLeftCoord"], *line["bottomRightCoord"]]))}
            for line in result["bounds"].values()
        ]
        return {"markdown": result["text"], "pieces": pieces}

    return read


def pymupdf_with_rapidocr() -> Reader:
    import pymupdf
    import pymupdf4llm

    def read(path: str) -> dict[str, object]:
        document = pymupdf.open("pdf", pymupdf.open(path).convert_to_pdf())
        return {"markdown": pymupdf4llm.to_markdown(document, header=False, footer=False, table_output="html")}

    return read


job = json.load(sys.stdin)
reader = pymupdf_with_rapidocr() if job["peer"] == "pymupdf4llm" else faster_paddle(job["peer"].split("-")[-1])
answers = []
for image in job["paths"]:
    start = time.process_time()
    answers.append({**reader(image), "seconds": time.process_time() - start})
Path(job["out"]).write_text(json.dumps(answers), encoding="utf-8")
