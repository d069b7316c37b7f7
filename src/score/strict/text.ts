import { sum } from "../../document/numbers.ts";
import { lengthOf, UNCLAIMED } from "../match/claims.ts";
import { type Range, streamOf } from "../match/stream.ts";
import { levenshtein, normalisedDistance, type Symbols } from "../metrics/levenshtein.ts";
import { type Alignment, isProse, type Share } from "./alignment.ts";
import { RECOGNISABLE, sourcesOf, type UnitMatch } from "./matches.ts";
import type { Unit } from "./units.ts";

/** Owns what is unclaimed but costs nothing as text. */
const EXCUSED = -2;

function joined(symbols: Symbols, ranges: readonly Range[] = []): Symbols {
  const parts = ranges.map(({ start, end }) => symbols.subarray(start, end));
  if (parts.length === 1) return parts[0];
  return streamOf(parts.map((part) => ({ text: Array.from(part, (point) => String.fromCodePoint(point)).join("") })))
    .symbols;
}

/** What is unclaimed in a predicted aside is free, and in an `accounted` unit it was paid for as a table or formula. */
export function excuse(alignment: Alignment, accounted: ReadonlySet<Unit>): void {
  for (const [index, unit] of alignment.prediction.entries()) {
    if (unit.role !== "aside" && !accounted.has(unit)) continue;
    for (const { owner, start, end } of alignment.sharesOf(index)) {
      if (owner === UNCLAIMED) alignment.owners.fill(EXCUSED, start, end);
    }
  }
}

/** Edits in the true blocks plus invented characters, over the longer side's length; null when neither has text. */
export function textEdit(alignment: Alignment): number | null {
  const stretches = Map.groupBy(alignment.stretches(), ({ owner }) => owner);
  const invented = sum((stretches.get(UNCLAIMED) ?? []).map(lengthOf));
  let [edits, trueLength, predictedLength] = [invented, 0, invented];
  for (const [index, unit] of alignment.truth.entries()) {
    if (!isProse(unit)) continue;
    const expected = alignment.trueSymbols(index);
    const found = joined(alignment.stream.symbols, stretches.get(index));
    edits += levenshtein(expected, found);
    trueLength += expected.length;
    predictedLength += found.length;
  }
  return trueLength + predictedLength > 0 ? Math.min(1, edits / Math.max(trueLength, predictedLength)) : null;
}

/** The readable text behind each share of a unit. Strict text is readable text with some characters left out. */
function readableShares({ readable, text }: Unit, shares: readonly Share[]): string[] {
  if (shares.length === 1) return [readable];
  const characters = [...readable.replaceAll("''", '"')];
  const kept = [...text];
  let at = 0;
  return shares.map(({ end }, index) => {
    const from = at;
    for (let place = shares[index].start; place < end; place++) {
      at = characters.indexOf(kept[place - shares[0].start], at) + 1 || at;
    }
    return characters
      .slice(from, index === shares.length - 1 ? undefined : at)
      .join("")
      .trim();
  });
}

/** A match for every true unit of text and every invented stretch. Stray text goes with its own paragraph. */
export function matchText(alignment: Alignment): UnitMatch[] {
  const { truth, prediction, stream } = alignment;
  for (const block of stream.blocks) alignment.spreadOwners(block, isProse);
  const stretches = Map.groupBy(alignment.stretches(), ({ owner }) => owner);
  const pieces = prediction.flatMap((unit, index) => {
    const shares = alignment.sharesOf(index);
    const texts = readableShares(unit, shares);
    return shares.map(({ owner }, at) => ({ owner, unit, text: texts[at] })).filter(({ text }) => text);
  });
  const byOwner = Map.groupBy(pieces, ({ owner }) => owner);
  const matches = truth.flatMap((unit, index): UnitMatch[] => {
    if (!isProse(unit)) return [];
    const own = byOwner.get(index) ?? [];
    const score = 1 - normalisedDistance(alignment.trueSymbols(index), joined(stream.symbols, stretches.get(index)));
    const match: UnitMatch = {
      kind: "text",
      unit,
      truth: unit.readable,
      prediction: own.map(({ text }) => text).join(" "),
      trueBlock: unit.source,
      predictedBlocks: sourcesOf(own.map((piece) => piece.unit)),
      score,
      place: score >= RECOGNISABLE ? alignment.places[index] : undefined,
    };
    return [match];
  });
  for (const { unit, text } of byOwner.get(UNCLAIMED) ?? []) {
    matches.push({ kind: "text", truth: "", prediction: text, predictedBlocks: [unit.source], score: 0 });
  }
  return matches;
}
