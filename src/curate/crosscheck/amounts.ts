import { textOfAll } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import type { Cell, Table } from "../../document/model.ts";

/** How the amounts in a column of a table are written. Both functions take bare text. */
export interface Notation {
  /**
   * Whether a figure is written otherwise, as `51.320` is among `48,755` and `12,238`. Wear turns commas into points
   * and adds specks, and two recognisers then make the same slip.
   */
  isOdd(text: string): boolean;
  /** Without the marks that can only part thousands, however they were read. Signs and the decimal point stay. */
  plain(text: string): string;
  /** With those marks put right, if it has any. */
  regrouped(text: string): string;
}

export const NO_NOTATION: Notation = { isOdd: () => false, plain: String, regrouped: String };

/** One number, with whatever marks stand around it. Dates, ranges and sums have other marks between their digits. */
const FIGURE = /^[^\p{L}\d]{0,3}\d[\d.,]*[^\p{L}\d]{0,3}$/u;

/** A column holds amounts when this share of its figures are well written, and there are this many. */
const MOSTLY = 0.6;
const FEWEST = 3;
/** It groups its thousands when this many times as many figures do as do not. */
const GROUPING = 3;

const PATTERNS = [
  { group: ",", point: "\\.", grouped: /\d,\d{3}(?!\d)/ },
  // A lone point before three digits is more often a decimal one.
  { group: "\\.", point: ",", grouped: /\d\.\d{3}[.,]\d/ },
].map(({ group, point, grouped }) => {
  const signed = `[-+]?\\p{Sc}?-?(?:\\d{1,3}(?:${group}\\d{3})+|\\d+)(?:${point}\\d+)?[%\\p{Sc}]?`;
  return {
    mark: group.slice(-1),
    amount: new RegExp(`^(?:[<>≤≥~±]?${signed}[-+]?|\\p{Sc}?\\(${signed}\\)%?)[*†‡]*$`, "u"),
    grouped,
    // What a grouped amount becomes when its mark is read as a point, or lost. A year has none.
    ungrouped: new RegExp(`^(?!(?:19|20)\\d\\d$)\\D*(?:[1-9]\\d{0,2}${point}\\d{3}(?!\\d)|\\d{4})`),
    // Before three digits, a point too parts thousands if another mark follows.
    thousands: new RegExp(`(?<=\\d)(?:${group}(?=(?:\\d{3})+(?!\\d))|${point}(?=(?:\\d{3})+[.,]\\d))`, "g"),
  };
});

/** Without spaces, and with one form of each bracket and dash. */
export function bare(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\s/g, "")
    .replace(/[\p{Pd}−]/gu, "-");
}

export const isFigure = (text: string): boolean => FIGURE.test(bare(text));

function notationOf(column: readonly Cell[]): Notation {
  const figures = column.map(({ blocks }) => bare(textOfAll(blocks))).filter(isFigure);
  const count = (pattern: RegExp): number => figures.filter((text) => pattern.test(text)).length;
  const fitting = PATTERNS.filter(({ amount }) => count(amount) >= Math.max(FEWEST, MOSTLY * figures.length));
  const best = maxBy(fitting, ({ amount, grouped }) => count(amount) + count(grouped));
  if (!best) return NO_NOTATION;
  const groups = count(best.grouped) >= Math.max(2, GROUPING * count(best.ungrouped));
  const plain = (text: string): string => (groups ? text.replace(best.thousands, "") : text);
  const inThrees = (digits: string): string => digits.replace(/\B(?=(?:\d{3})+$)/g, best.mark);
  return {
    isOdd: (text) => isFigure(text) && (!best.amount.test(text) || (groups && best.ungrouped.test(text))),
    plain,
    regrouped: (text) => (plain(text) === text ? text : plain(text).replace(/\d+/, inThrees)),
  };
}

/** The notation that each cell of a table's body should have, going by its column. */
export function notationsOf({ cells }: Table): Map<Cell, Notation> {
  const body = cells.filter(({ header, columnSpan }) => !header && columnSpan === 1);
  return new Map(
    [...Map.groupBy(body, ({ column }) => column).values()].flatMap((column) => {
      const notation = notationOf(column);
      return column.map((cell) => [cell, notation]);
    }),
  );
}

export function hasOddAmount(table: Table): boolean {
  return [...notationsOf(table)].some(([{ blocks }, { isOdd }]) => isOdd(bare(textOfAll(blocks))));
}
