import type { Content } from "../../document/model.ts";
import { printedText } from "../../score/metrics/printed-text.ts";

/** The characters that give a number its value. Witnesses must agree on every one of them. */
export const NUMERIC = /[\p{N}\p{Sc}.,:/()%‰+±<>=≤≥×-]/u;

const SIGNIFICANT = new RegExp(
  [
    /[\p{L}\p{N}\p{Sc}%‰+±<>=≤≥×]/u,
    // A sign before a number, or after one as ledgers have it.
    /-(?=\p{Sc}?\.?\d)|(?<=\d)-$/u,
    // A decimal point or separator, and not a full stop before a note's number or the last dot of a leader.
    /(?<![\p{L}\p{Pe}\p{Pf}"'.])\.(?=\d)|(?<=\d),(?=\d)/u,
    // What parts a fraction, a date, a ratio or a time.
    /(?<=\d)[/:](?=\d)/u,
    // The brackets of a negative amount.
    /\((?=\p{Sc}?\d[\d,.]{0,20}%?\))/u,
  ]
    .map((part) => part.source)
    .join("|"),
  "gu",
);

function ofText(text: string): string {
  const folded = text
    .normalize("NFKD")
    // The space in "of .45" stays, since it tells a decimal point from a full stop.
    .replace(/[\p{M}\p{Lm}^_]|(?<![\p{L}\p{M}]\s{0,3})\s|\s(?!\.\d)/gu, "")
    .replace(/[⁄∕]/g, "/")
    .toLowerCase()
    .replace(/[\p{Pd}−]/gu, "-");
  return folded.match(SIGNIFICANT)?.join("") ?? "";
}

/**
 * What witnesses are compared on: letters without case or accents, and all that belongs to a number. Spacing, other
 * punctuation and markup are left to the most exact witness.
 */
export function significantText(contents: readonly Content[]): string {
  return contents
    .map((content) =>
      content.kind === "table"
        ? content.cells.map((cell) => significantText(cell.blocks)).join("")
        : ofText(printedText([content])),
    )
    .join("");
}
