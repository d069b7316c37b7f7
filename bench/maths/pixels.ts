// Formulas from pictures of them: npx tsx bench/maths/pixels.ts [--misses]
import { readFileSync } from "node:fs";

import { mean } from "../../src/document/numbers.ts";
import { boxOf, imageName, readAnnotations } from "../../src/document/omnidocbench.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { readInkFormula } from "../../src/parse/maths/pixels/read.ts";
import { DOUBTFUL } from "../../src/parse/maths/symbol.ts";
import { evenedOut } from "../../src/raster/ink.ts";
import { cropped } from "../../src/raster/pixels.ts";
import type { Raster } from "../../src/raster/raster.ts";
import { cdm } from "../../src/score/metrics/cdm.ts";
import { CORPUS, jsonLines, type Pair, rounded, summary, timed } from "./score.ts";

type Sample = Omit<Pair, "found"> & { grey: Raster };

async function* im2latex(): AsyncGenerator<Sample> {
  for (const { image, latex } of jsonLines<{ image: string; latex: string }>(`${CORPUS}/im2latex/truth.jsonl`)) {
    yield { id: image, truth: latex, grey: await decodeImage(readFileSync(`${CORPUS}/im2latex/images/${image}`), 1) };
  }
}

async function* omniDocBench(): AsyncGenerator<Sample> {
  const folder = `${CORPUS}/omnidocbench-demo`;
  for (const page of readAnnotations(readFileSync(`${folder}/truth.json`, "utf8"), "truth.json")) {
    const formulas = page.layout_dets.filter(({ category_type }) => category_type === "equation_isolated");
    if (formulas.length === 0) continue;
    const grey = evenedOut(await decodeImage(readFileSync(`${folder}/images/${imageName(page)}`), 1));
    for (const formula of formulas) {
      const box = boxOf(formula);
      if (box) yield { id: imageName(page), truth: formula.latex ?? "", grey: cropped(grey, box) };
    }
  }
}

async function measured(samples: AsyncIterable<Sample>): Promise<object> {
  const results: (Pair & { sure: boolean; time: number })[] = [];
  for await (const { id, truth, grey } of samples) {
    const [{ latex, confidence }, time] = timed(() => readInkFormula(grey));
    results.push({ id, truth, found: latex, sure: confidence >= DOUBTFUL, time });
  }
  const sure = results.filter((result) => result.sure);
  return {
    ...summary(results),
    doubtful: results.length - sure.length,
    "cdm of the rest": rounded(mean(sure.map(({ truth, found }) => cdm(truth, found)))),
    "ms a formula": Math.round(mean(results.map(({ time }) => time))),
  };
}

console.table({
  im2latex: await measured(im2latex()),
  "omnidocbench-demo, true boxes": await measured(omniDocBench()),
});
