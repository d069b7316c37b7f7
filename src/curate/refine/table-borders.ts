import { type Box, heightOf, widthOf } from "../../document/geometry.ts";
import type { Cell } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Print } from "./print.ts";
import type { FoundCell } from "./table-cells.ts";

export type Stretch = [from: number, to: number];

/** Rows or columns, so that each check is written once. */
export interface Axis {
  name: "row" | "column";
  /** The first row or column of a cell, and the one after its last. */
  of(cell: Cell): Stretch;
  /** A box's extent across the borders of this axis. */
  across(box: Box): Stretch;
  /** And along them. */
  along(box: Box): Stretch;
  isBorder(rule: Box): boolean;
}

const xs = ({ left, right }: Box): Stretch => [left, right];
const ys = ({ top, bottom }: Box): Stretch => [top, bottom];

export const ROWS: Axis = {
  name: "row",
  of: ({ row, rowSpan }) => [row, row + rowSpan],
  across: ys,
  along: xs,
  isBorder: (rule) => widthOf(rule) > 2 * heightOf(rule),
};

export const COLUMNS: Axis = {
  name: "column",
  of: ({ column, columnSpan }) => [column, column + columnSpan],
  across: xs,
  along: ys,
  isBorder: (rule) => heightOf(rule) > 2 * widthOf(rule),
};

export const middleOf = ([from, to]: Stretch): number => (from + to) / 2;
export const shared = (a: Stretch, b: Stretch): number => Math.min(a[1], b[1]) - Math.max(a[0], b[0]);

/** The white space where a candidate has a border between rows or columns, and the rules in it. */
export interface Gutter {
  /** Backwards where the words on its two sides overlap. */
  stretch: Stretch;
  rules: Box[];
}

/** In ems: how far a descender or an accent may reach over a rule, and how far outside its region a table's frame lies. */
const OVERHANG = 0.12;
const FRAME = 0.8;

/** One for each border, the two outer ones included. */
export function guttersOf(axis: Axis, count: number, cells: readonly FoundCell[], print: Print): Gutter[] {
  const { box, em } = print;
  const [first, last] = axis.across(box);
  const ends = new Array<number>(count + 1).fill(first - FRAME * em);
  const starts = new Array<number>(count + 1).fill(last + FRAME * em);
  for (const { cell, box: words } of cells) {
    if (!words) continue;
    const [[start, end], [from, to]] = [axis.of(cell), axis.across(words)];
    starts[start] = Math.min(starts[start], from);
    ends[end] = Math.max(ends[end], to);
  }
  for (let at = 1; at <= count; at++) {
    ends[at] = Math.max(ends[at], ends[at - 1]);
    starts[count - at] = Math.min(starts[count - at], starts[count - at + 1]);
  }
  const rules = rulesOf(axis, print);
  return ends.map((from, at) => ({
    stretch: [from, starts[at]],
    rules: rules.filter((rule) => {
      const place = middleOf(axis.across(rule));
      return place > from - OVERHANG * em && place < starts[at] + OVERHANG * em;
    }),
  }));
}

/** The rules that may be borders of this axis. One that only underlines words is none. */
export function rulesOf(axis: Axis, { rules, box, marks, em }: Print): Box[] {
  const endsAt = (rule: Box, side: "left" | "right"): boolean =>
    marks.some(
      (mark) => Math.abs(mark[side] - rule[side]) < 0.15 * em && Math.abs(rule.top - mark.baseline) < 0.25 * em,
    );
  return rules.filter(
    (rule) =>
      axis.isBorder(rule) &&
      shared(axis.along(rule), axis.along(box)) > 0.5 * em &&
      shared(axis.across(rule), axis.across(box)) > -FRAME * em &&
      !(axis === ROWS && endsAt(rule, "left") && endsAt(rule, "right")),
  );
}

/** Whether rules, which may be drawn in pieces, run along most of a stretch. */
export function runAlong(axis: Axis, rules: readonly Box[], stretch: Stretch): boolean {
  return sum(rules.map((rule) => Math.max(0, shared(axis.along(rule), stretch)))) > 0.6 * (stretch[1] - stretch[0]);
}
