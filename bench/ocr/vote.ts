// Fits the recognisers' reliabilities on half of the labelled lines, and tries the vote on the other half:
// npx tsx bench/ocr/vote.ts [every Nth form]
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { maxBy } from "../../src/document/collections.ts";
import { grown, heightOf } from "../../src/document/geometry.ts";
import { mean, sum } from "../../src/document/numbers.ts";
import { type Annotation, boxOf } from "../../src/document/omnidocbench.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { enginesFor } from "../../src/parse/ocr/engines.ts";
import { confidenceOf, type Letter, stripOf, textOfLetters } from "../../src/parse/ocr/recognise.ts";
import { readSqueezed } from "../../src/parse/ocr/squeeze.ts";
import { trackOfBox } from "../../src/parse/ocr/tracks.ts";
import { RELIABILITY, vote, votedLetters } from "../../src/parse/ocr/vote.ts";
import { editDistance } from "../../src/score/metrics/ned.ts";
import { corpusPath, forms, lettersOf, type Piece, rounded } from "./readers.ts";

interface Line {
  set: string;
  truth: string;
  tiny: Letter[];
  small: Letter[];
}

type Method = (line: Line) => Letter[];

/** About as far as the parser squeezes Chinese. */
const HAN_SQUEEZE = 0.65;
const LEVELS = [0.2, 0.4, 0.6, 0.8, 1];

function chinesePages(): { path: string; segments: Piece[] }[] {
  type WithLines = { layout_dets: { line_with_spans?: Annotation[] }[]; page_info: { image_path: string } };
  const pages: WithLines[] = JSON.parse(readFileSync(corpusPath("omnidocbench-demo/truth.json"), "utf8"));
  return pages.map((page) => {
    const spans = page.layout_dets.flatMap((block) => block.line_with_spans ?? []);
    const segments = spans.flatMap((span) => {
      const [box, text] = [boxOf(span), span.text ?? ""];
      return box && /\p{sc=Han}{4}/u.test(text) ? [{ ...box, text }] : [];
    });
    return { path: corpusPath(`omnidocbench-demo/images/${basename(page.page_info.image_path)}`), segments };
  });
}

const { quick, careful } = enginesFor({});
const lines: Line[] = [];
for (const [set, pages, squeeze] of [
  ["forms", forms(Number(process.argv[2] ?? 1)), 1],
  ["Chinese", chinesePages(), HAN_SQUEEZE],
] as const) {
  for (const { path, segments } of pages.filter((page) => page.segments.length > 0)) {
    const image = await decodeImage(readFileSync(path), 1);
    for (const segment of segments.filter(({ text }) => lettersOf(text).length > 1)) {
      const strip = stripOf(image, trackOfBox(grown(segment, 0.3 * heightOf(segment), 0.1 * heightOf(segment))));
      const [tiny, small] = [await readSqueezed(quick, strip, squeeze), await readSqueezed(careful, strip, squeeze)];
      lines.push({ set, truth: lettersOf(segment.text), tiny, small });
    }
  }
}

const readingsOf = ({ small, tiny }: Line, reliability: number): { letters: Letter[]; reliability: number }[] => [
  { letters: small, reliability: RELIABILITY.small },
  { letters: tiny, reliability },
];

function byLine(reliability: number): Method {
  return (line) =>
    vote(
      readingsOf(line, reliability).map((reading) => ({
        ...reading,
        text: textOfLetters(reading.letters),
        confidence: confidenceOf(reading.letters),
      })),
    ).letters;
}

function byLetter(reliability: number): Method {
  return (line) => {
    const [small, tiny] = readingsOf(line, reliability);
    return votedLetters(small, tiny);
  };
}

const errorsOf = (some: Line[], method: Method): number[] =>
  some.map((line) => editDistance(line.truth, lettersOf(textOfLetters(method(line)))));

const [training, heldOut] = [0, 1].map((half) => lines.filter((_, at) => at % 2 === half));
const methods: Record<string, Method> = { tiny: (line) => line.tiny, small: (line) => line.small };
for (const [name, method] of Object.entries({ "by line": byLine, "by letter": byLetter })) {
  const fitted = maxBy(LEVELS, (level) => -sum(errorsOf(training, method(level)))) ?? 1;
  methods[`${name}, tiny fitted at ${fitted}`] = method(fitted);
}
methods[`by letter, tiny at ${RELIABILITY.tiny} as shipped`] = byLetter(RELIABILITY.tiny);

for (const [set, own] of Map.groupBy(heldOut, (line) => line.set)) {
  console.log(`${set}: ${own.length} held-out lines, ${sum(own.map(({ truth }) => truth.length))} letters and digits`);
  console.table(
    Object.entries(methods).map(([name, method]) => {
      const errors = errorsOf(own, method);
      return { name, errors: sum(errors), exactLines: rounded(mean(errors.map((count) => Number(count === 0)))) };
    }),
  );
}
