import { childrenOf, paragraph } from "../../../document/blocks.ts";
import { readMarkdown } from "../../../document/markdown/read.ts";
import type { Content } from "../../../document/model.ts";
import { layoutBleu } from "../../metrics/bleu.ts";
import { successorScores } from "../../metrics/order.ts";
import { printedText } from "../../metrics/printed-text.ts";
import { recognitionRates } from "../../metrics/recognition.ts";
import { strictTexts } from "../../metrics/strict-text.ts";
import type { Element, PageResult } from "../../protocol.ts";
import { scorePage as scoreStrictly } from "../../strict/page.ts";
import type { Answers, TruePage } from "./format.ts";

/** A line or a paragraph has a place in the predicted order when at least this much of it was read. */
const FOUND_SIMILARITY = 0.5;

/** A true line or paragraph. */
interface Piece {
  text: string;
  thread: number;
}

interface Found extends Piece {
  place: number | undefined;
}

function findPieces(pieces: readonly Piece[], prediction: Content[]): { found: Found[]; elements: Element[] } {
  const byBlock = new Map(pieces.map((piece) => [paragraph(piece.text), piece]));
  const { matches } = scoreStrictly([...byBlock.keys()], prediction);
  const found = matches.flatMap(({ trueBlock, score, place }) => {
    const piece = trueBlock && byBlock.get(trueBlock);
    return piece ? { ...piece, place: score >= FOUND_SIMILARITY ? place : undefined } : [];
  });
  return { found, elements: matches.map(({ kind, truth, prediction, score }) => ({ kind, truth, prediction, score })) };
}

function scoreOrder(level: "line" | "paragraph", found: readonly Found[], elements: Element[]): PageResult {
  const { precision, recall, f1, predictedPairs, truePairs } = successorScores(
    found.map(({ place }) => place),
    found.map(({ thread }) => thread),
  );
  const named = <T>(...values: T[]): Record<string, T> =>
    Object.fromEntries(["Precision", "Recall", "F1"].map((name, at) => [level + name, values[at]]));
  return {
    figures: named(precision, recall, f1),
    weights: named(predictedPairs, truePairs, predictedPairs + truePairs),
    elements,
  };
}

/** The pieces in the prediction's order. One that was not found follows its neighbour. */
function asRead(found: readonly Found[]): Piece[] {
  let last = 0;
  const placed = found.map((piece) => {
    last = piece.place ?? last;
    return { ...piece, place: last };
  });
  return placed.sort((a, b) => a.place - b.place);
}

/** The truth has lines only, so a table is taken as the text of its cells. */
function withoutTables(contents: readonly Content[]): Content[] {
  return contents.flatMap((content) => (content.kind === "table" ? withoutTables(childrenOf(content)) : content));
}

/** The OCR and reading-order tasks, which one transcription of the page answers. */
export function scoreText({ paragraphs, threads }: TruePage, { text }: Answers): PageResult[] {
  if (!paragraphs) return [];
  const prediction = withoutTables(readMarkdown(text));
  const lines = paragraphs.flatMap((own, at) => own.map((line) => ({ ...line, thread: threads?.[at] ?? 0 })));
  const wholes = paragraphs.map((own, at) => ({
    text: own.map((line) => line.text).join("\n"),
    thread: threads?.[at] ?? 0,
  }));
  const [byLine, byParagraph] = [lines, wholes].map((pieces) => findPieces(pieces, prediction));
  // A page of threads has no one order, and a table may stand in the middle of an article.
  const compared = threads ? asRead(byParagraph.found) : wholes;
  const [expected, read] = strictTexts(compared.map((piece) => piece.text).join("\n"), printedText(prediction));
  const placed = lines.flatMap(({ text, box }) => (box ? [{ text, region: box }] : []));
  const bleu = (size: number): number | null => (placed.length > 0 ? layoutBleu(placed, size) : null);
  return [
    { figures: { ...recognitionRates(expected, read), bleu2: bleu(2), bleu3: bleu(3), bleu4: bleu(4) }, elements: [] },
    scoreOrder("line", byLine.found, []),
    scoreOrder("paragraph", byParagraph.found, byParagraph.elements),
  ];
}
