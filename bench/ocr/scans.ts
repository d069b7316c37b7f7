// Photographs, forms and tiny print: npx tsx bench/ocr/scans.ts [photos|forms|tiny] [--every N] [--reader ocr]
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { holdsCentre } from "../../src/document/geometry.ts";
import { mean, sum } from "../../src/document/numbers.ts";
import { protocol as olmocr } from "../../src/score/benchmarks/olmocr/protocol.ts";
import { protocol as omnidocbench } from "../../src/score/benchmarks/omnidocbench/protocol.ts";
import { type Answer, answersOf, corpusPath, everyNth, forms, lettersOf, type Reader, rounded } from "./readers.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { every: { type: "string", default: "1" }, reader: { type: "string", default: "ocr" } },
});
const step = Number(flags.every);
const read = (paths: string[]): Promise<Answer[]> => answersOf(flags.reader as Reader, paths);
const imageOf = ({ images = [] }: { images?: string[] }): string => images.filter((path) => existsSync(path))[0];
const secondsOf = (answers: Answer[]): number | string => rounded(mean(answers.map(({ seconds }) => seconds)));

/** Each real photograph's text edit beside its clean page's, for the scripts that the recogniser knows. */
async function photos(): Promise<object> {
  const pages = (await omnidocbench.loadTruth(corpusPath("mdpbench-demo"))).filter(
    ({ id }) => !/^(ar|ru|zh-CHT)_/.test(id),
  );
  const answers = await read(pages.map(imageOf));
  const edits = new Map<string, number>();
  for (const [at, { id, truth }] of pages.entries()) {
    edits.set(id, (await omnidocbench.scorePage(truth, answers[at].markdown)).figures.textEdit ?? NaN);
  }
  const rows = [...edits].flatMap(([id, photo]) => {
    const source = /^\w+?_\d+(?=_)/.exec(id)?.[0];
    return source ? [{ id: id.slice(0, 48), clean: edits.get(source) ?? NaN, photo }] : [];
  });
  rows.push({ id: "mean", clean: mean(rows.map((row) => row.clean)), photo: mean(rows.map((row) => row.photo)) });
  return rows.map(({ id, clean, photo }) => ({
    id,
    clean: rounded(clean),
    photo: rounded(photo),
    loss: rounded(photo - clean),
  }));
}

/** The share of labelled words that are read exactly, in letters and digits, at their place. */
async function formWords(): Promise<object> {
  const sample = forms(step);
  const answers = await read(sample.map(({ path }) => path));
  const found = sample.flatMap(({ segments }, at) =>
    segments
      .flatMap((segment) => segment.words)
      .filter((word) => lettersOf(word.text) !== "")
      .map((word) =>
        (answers[at].pieces ?? []).some(
          (piece) =>
            (holdsCentre(piece, word) || holdsCentre(word, piece)) &&
            lettersOf(piece.text).includes(lettersOf(word.text)),
        ),
      ),
  );
  return [
    { forms: sample.length, words: found.length, read: rounded(mean(found.map(Number))), seconds: secondsOf(answers) },
  ];
}

/** olmOCR-Bench's presence tests on dense small print, from the pixels alone. */
async function tiny(): Promise<object> {
  const pages = everyNth(await olmocr.loadTruth(corpusPath("olmocr-bench/long_tiny_text")), step);
  const answers = await read(pages.map(imageOf));
  const results = await Promise.all(pages.map(({ truth }, at) => olmocr.scorePage(truth, answers[at].markdown)));
  const tests = results.map(({ weights }) => weights?.passRate ?? 0);
  const passed = sum(results.map(({ figures }, at) => (figures.passRate ?? 0) * tests[at]));
  return [
    { pages: pages.length, tests: sum(tests), passRate: rounded(passed / sum(tests)), seconds: secondsOf(answers) },
  ];
}

for (const [name, measure] of Object.entries({ photos, forms: formWords, tiny })) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  console.log(name);
  console.table(await measure());
}
