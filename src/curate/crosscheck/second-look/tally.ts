import { paragraph } from "../../../document/blocks.ts";
import { maxBy } from "../../../document/collections.ts";
import type { Letter } from "../../../parse/ocr/recognise.ts";
import { isFigure, type Notation } from "../amounts.ts";
import { coincide, type Fault, faultsBetween, isNoise, sharedFaults, totalSizeOf } from "../faults.ts";
import { significantText } from "../significant.ts";

/** This many readings bear a figure out, though others lose a digit or a bracket. */
const ENOUGH = 3;

export const hasHan = (text: string): boolean => /\p{sc=Han}/u.test(text);
const significantOf = (text: string): string => significantText([paragraph(text)]);

/**
 * Where one recogniser's several readings of a line do not bear out a text: where all of them differ from it, or where
 * as many read one other number as read this one. So a wrong digit is not confirmed by trying until it comes up.
 */
export function doubtsAbout(text: string, readings: readonly string[]): Fault[] {
  const ours = significantOf(text);
  const all = (readings.length > 0 ? readings : [""]).map((reading) => faultsBetween(ours, significantOf(reading)));
  const clear = all.filter((faults) => !isNoise(faults, ours));
  if (clear.length === 0) return maxBy(all, (faults) => -totalSizeOf(faults)) ?? [];
  const isContested = (fault: Fault): boolean => {
    const ayes = clear.filter((faults) => !faults.some((other) => coincide(fault, other, ours)));
    const noes = clear.flat().filter(({ start, theirs }) => start === fault.start && theirs === fault.theirs);
    return noes.length >= ayes.length;
  };
  const doubts = sharedFaults(clear, ours);
  for (const fault of clear.flat().filter(({ numeric }) => numeric))
    if (!doubts.some((doubt) => coincide(doubt, fault, ours)) && isContested(fault)) doubts.push(fault);
  return doubts.sort((a, b) => a.start - b.start);
}

/** A text's significant characters, with what was read instead wherever it is in doubt. */
export function withDoubts(text: string, doubts: readonly Fault[]): string {
  return doubts.reduceRight(
    (rest, { start, end, theirs }) => rest.slice(0, start) + theirs + rest.slice(end),
    significantOf(text),
  );
}

/**
 * PP-OCR's line with its second choice of a Han character wherever the other reading has that and not its first. In
 * heavy print it wavers between the simplified and the traditional form. A digit gets no second chance.
 */
export function withSecondChoices(letters: readonly Letter[], other: string): string {
  const chosen = ({ text, rivals = {} }: Letter): string =>
    hasHan(text) && !other.includes(text)
      ? (Object.keys(rivals).find((rival) => hasHan(rival) && other.includes(rival)) ?? text)
      : text;
  return letters.map(chosen).join("").trim();
}

/** The value that more readings have than have any other. Those that are no figure, or an odd one, oppose nothing. */
function leads(value: string, readings: readonly string[], { plain, isOdd }: Notation, margin: number): boolean {
  const votes = readings.filter((text) => plain(text) === value).length;
  const rivals = Map.groupBy(
    readings.filter((text) => isFigure(text) && !isOdd(text) && plain(text) !== value),
    plain,
  );
  return votes > 0 && [...rivals.values()].every(({ length }) => votes - length >= margin || votes >= ENOUGH);
}

/**
 * The figure that two recognisers' readings agree on, if there is one. Both must give its sign, digits and decimal
 * point, the second more often than any other. Its thousands are parted as in the rest of its column.
 */
export function agreedFigure(
  ours: readonly string[],
  theirs: readonly string[],
  notation: Notation,
): string | undefined {
  return [...ours, ...theirs, ...ours.map(notation.regrouped)].find((text) => {
    const value = notation.plain(text);
    return (
      isFigure(text) && !notation.isOdd(text) && leads(value, ours, notation, 0) && leads(value, theirs, notation, 1)
    );
  });
}
