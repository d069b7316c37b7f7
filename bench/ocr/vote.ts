// Fits the recognisers' reliabilities on half of roor's labelled lines, and tries the vote on the other half:
// npx tsx bench/ocr/vote.ts [every Nth form]
import { readFileSync } from "node:fs";
import { maxBy } from "../../src/document/collections.ts";
import { grown, heightOf } from "../../src/document/geometry.ts";
import { mean } from "../../src/document/numbers.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { runTesseract } from "../../src/io/tesseract.ts";
import { enginesFor } from "../../src/parse/ocr/engines.ts";
import { confidenceOf, type Letter, stripOf, textOfLetters } from "../../src/parse/ocr/recognise.ts";
import { trackOfBox } from "../../src/parse/ocr/tracks.ts";
import { RELIABILITY, vote } from "../../src/parse/ocr/vote.ts";
import { forms, lettersOf, rounded } from "./readers.ts";

const MEMBERS = ["tiny", "small", "tesseract"] as const;
type Member = (typeof MEMBERS)[number];
type Weights = Partial<Record<Member, number>>;
type Line = { truth: string } & Record<Member, { text: string; confidence: number }>;

const { quick, careful } = enginesFor({});
const readingOf = (letters: Letter[]): Line[Member] => ({
  text: lettersOf(textOfLetters(letters)),
  confidence: confidenceOf(letters),
});

const halves: Line[][] = [[], []];
for (const [at, { path, segments }] of forms(Number(process.argv[2] ?? 1)).entries()) {
  const image = await decodeImage(readFileSync(path), 1);
  for (const segment of segments.filter(({ text }) => lettersOf(text).length > 1)) {
    const strip = stripOf(image, trackOfBox(grown(segment, 0.3 * heightOf(segment), 0.1 * heightOf(segment))));
    const words = (await runTesseract(strip, ["eng"], "block")).flat().flatMap((line) => line.words);
    halves[at % 2].push({
      truth: lettersOf(segment.text),
      tiny: readingOf(await quick(strip)),
      small: readingOf(await careful(strip)),
      tesseract: readingOf(words.map((word) => ({ ...word, x: 0 }))),
    });
  }
}

function accuracy(lines: Line[], weights: Weights): number {
  const winner = (line: Line): string =>
    vote(MEMBERS.flatMap((member) => (weights[member] ? [{ ...line[member], reliability: weights[member] }] : [])))
      .text;
  return mean(lines.map((line) => Number(winner(line) === line.truth)));
}

const LEVELS = [0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95, 1];
const [training, heldOut] = halves;
const fitted = (choices: Weights[]): Weights => maxBy(choices, (weights) => accuracy(training, weights)) ?? {};
const trials: Record<string, Weights> = {
  tiny: { tiny: 1 },
  small: { small: 1 },
  tesseract: { tesseract: 1 },
  "vote of two, as shipped": RELIABILITY,
  "vote of two, fitted": fitted(LEVELS.map((tiny) => ({ small: 1, tiny }))),
  "vote of three, fitted": fitted(LEVELS.flatMap((tiny) => LEVELS.map((tesseract) => ({ small: 1, tiny, tesseract })))),
};
console.log(`Lines read exactly, in letters and digits: ${training.length} to fit, ${heldOut.length} held out`);
console.table(
  Object.entries(trials).map(([name, weights]) => ({
    name,
    weights: JSON.stringify(weights),
    fitting: rounded(accuracy(training, weights)),
    heldOut: rounded(accuracy(heldOut, weights)),
  })),
);
