import type { LocatedError } from "../../corpus/refinements.ts";
import type { Table } from "../../document/model.ts";
import { doubt, fault } from "./findings.ts";
import type { Print } from "./print.ts";
import {
  type Axis,
  COLUMNS,
  type Gutter,
  guttersOf,
  middleOf,
  ROWS,
  rulesOf,
  runAlong,
  type Stretch,
  shared,
} from "./table-borders.ts";
import { type FoundCell, findCells, placeOf, type Word } from "./table-cells.ts";

/** In ems: white space this wide can part columns, and two rules this far apart have a row or column between them. */
const COLUMN_GAP = 0.8;
const EMPTY_LINE = 0.8;

/** Without a rule over it, a line with fewer of its cells filled than this may be the rest of the row above. */
const FULL_ROW = 0.6;

/** A candidate's grid, laid over the page. */
interface Overlay {
  table: Table;
  print: Print;
  cells: FoundCell[];
  rows: FoundCell[][];
  gutters: Record<Axis["name"], Gutter[]>;
}

const other = (axis: Axis): Axis => (axis === ROWS ? COLUMNS : ROWS);
const isRuled = ({ rules }: Gutter): boolean => rules.length > 0;
const textOfLine = (line: readonly Word[]): string => line.map(({ text }) => text).join("");
const isNumber = (line: readonly Word[]): boolean => /^\P{L}*\d\P{L}*$/u.test(textOfLine(line));

/** Numbers alone neither wrap nor head several columns, so a row of them may be sparse. */
function isFull(row: readonly FoundCell[], { columns }: Table): boolean {
  const filled = row.filter(({ box }) => box);
  return (
    filled.length >= 2 && (filled.length >= FULL_ROW * columns || filled.every(({ lines }) => isNumber(lines.flat())))
  );
}

/** A cell's extent across an axis, from gutter to gutter. */
function extentOf({ cell }: FoundCell, axis: Axis, { gutters }: Overlay): Stretch {
  const [start, end] = axis.of(cell);
  return [gutters[axis.name][start].stretch[1], gutters[axis.name][end].stretch[0]];
}

/** Every border must lie in white space, and have at most one rule in it. */
function gutterErrors(axis: Axis, { gutters, print: { em } }: Overlay): LocatedError[] {
  const all = gutters[axis.name];
  return all.flatMap(({ stretch: [from, to], rules }, at) => {
    const border = `The border before ${axis.name} ${at + 1}`;
    if (to - from < (axis === ROWS ? -0.1 * em : 0)) return fault("structure", `${border} runs through print.`);
    if (at > 0 && all[at - 1].stretch[1] >= from)
      return doubt("structure", `No cell shows where ${axis.name} ${at} is.`);
    const places = rules.map((rule) => middleOf(axis.across(rule)));
    return Math.max(...places) - Math.min(...places) > EMPTY_LINE * em
      ? doubt("structure", `${border} has an empty ruled ${axis.name} in it.`)
      : [];
  });
}

/** No rule may cross a cell, and where a border is ruled at all, each cell beside it must have its part of the rule. */
function ruleErrors(axis: Axis, overlay: Overlay): LocatedError[] {
  const { cells, gutters, print } = overlay;
  const [rules, borders] = [rulesOf(axis, print), gutters[axis.name]];
  const outruns = rules.some((rule) => {
    const [[from, to], [first, last]] = [axis.along(rule), axis.along(print.box)];
    return (
      axis === COLUMNS &&
      Math.max(first - from, to - last) > 1.5 * print.em &&
      shared(axis.across(rule), axis.across(print.box)) > 0
    );
  });
  const errors = cells.flatMap((found) => {
    const { cell, box } = found;
    const [[from, to], length] = [extentOf(found, axis, overlay), extentOf(found, other(axis), overlay)];
    const inside = rules.filter((rule) => axis.across(rule)[0] > from + 1 && axis.across(rule)[1] < to - 1);
    if (length[1] <= length[0]) return [];
    if (runAlong(axis, inside, length)) return fault("structure", `A rule crosses ${placeOf(cell)}.`, box);
    const [start, end] = axis.of(cell);
    if (start > 0 && isRuled(borders[start]) && !runAlong(axis, borders[start].rules, length))
      return doubt("structure", `No rule parts ${placeOf(cell)} from the ${axis.name} before.`, box);
    const isShown = (gutter: Gutter): boolean =>
      isRuled(gutter) ||
      (axis === COLUMNS &&
        box !== undefined &&
        shared(axis.across(box), gutter.stretch) >= gutter.stretch[1] - gutter.stretch[0]);
    const isFramed = end === start + 1 || axis === ROWS || isRuled(gutters.row[cell.row]);
    return isFramed && borders.slice(start + 1, end).every(isShown)
      ? []
      : doubt("structure", `Nothing shows how far ${placeOf(cell)} spans.`, box);
  });
  return outruns ? [...errors, doubt("completeness", "The table's rules go on beyond it.")] : errors;
}

/** Columns without rules need wide gutters, no such gap inside a cell, and no empty cell that a heading might span. */
function columnDoubts({ table, cells, rows, gutters, print: { em } }: Overlay): LocatedError[] {
  const inner = gutters.column.slice(1, -1);
  const ruled = inner.filter(isRuled).length;
  const gapped = cells.filter(({ lines }) =>
    lines.some((line) =>
      line.some(
        (word, at) =>
          at > 0 &&
          word.left - line[at - 1].right > COLUMN_GAP * em &&
          (ruled < inner.length || (isNumber([word]) && isNumber([line[at - 1]]))),
      ),
    ),
  );
  const doubts = gapped.map(({ cell, box }) => doubt("structure", `A gap may part ${placeOf(cell)} in two.`, box));
  if (ruled === inner.length) return doubts;
  if (
    ruled > inner.length / 2 ||
    inner.some((gutter) => !isRuled(gutter) && gutter.stretch[1] - gutter.stretch[0] < COLUMN_GAP * em)
  )
    doubts.push(doubt("structure", "Neither a rule nor a wide gutter parts some columns."));
  for (const [at, row] of rows.entries()) {
    const empty = row.filter(({ box, cell }) => !box && (at > 0 || cell.column > 0));
    if (empty.length > 0 && (at === 0 || row.length < table.columns || !isFull(row, table)))
      doubts.push(doubt("structure", `A cell of row ${at + 1} may span the empty ones beside it.`));
  }
  return doubts;
}

/** Rows without rules must be full single lines below the heading. Lines within one row must not look like rows. */
function rowDoubts({ table, rows, gutters }: Overlay): LocatedError[] {
  const inner = gutters.row.slice(1, -1);
  const [ruled, heading] = [inner.filter(isRuled).length, inner.findIndex(isRuled)];
  const mostlyRuled = ruled > inner.length / 2;
  const isOneLine = (row: FoundCell[]): boolean => row.every(({ lines }) => lines.length <= 1);
  const standsAlone = (row: FoundCell[]): boolean =>
    isOneLine(row) &&
    row[0]?.cell.column === 0 &&
    /^\P{Ll}/u.test(row[0].lines[0]?.[0].text ?? "") &&
    isFull(row, table) &&
    row.some(({ lines }) => lines.some(isNumber));
  return rows.flatMap((row, at) => {
    if (at > 0 && !isRuled(gutters.row[at])) {
      const inHeading = at <= heading && heading < 4 && heading < inner.length - 1;
      if (mostlyRuled || inHeading || !standsAlone(row) || (at > 1 && !isOneLine(rows[at - 1])))
        return doubt("structure", `Row ${at + 1} may be the rest of the row above.`);
    }
    const tall = row.filter(({ lines, cell }) => lines.length > 1 && cell.rowSpan === 1);
    const stacksNumbers = tall.some(({ lines }) => lines.filter(isNumber).length > 1);
    const isClosed = isRuled(gutters.row[at + 1]) && (at === 0 || ruled > 1);
    return tall.length > 0 && (stacksNumbers || !isClosed)
      ? doubt("structure", `The lines of row ${at + 1} may be rows of their own.`)
      : [];
  });
}

/** Where a table differs from the page: its cells must spell the print, with borders on the rules and gutters and nowhere else. */
export function tableErrors(table: Table, print: Print): LocatedError[] {
  const { cells, errors } = findCells(table, print);
  if (table.rows < 2 || table.columns < 2) return [...errors, doubt("structure", "One row or column may be no table.")];
  const byRow = Map.groupBy(cells, ({ cell }) => cell.row);
  const overlay: Overlay = {
    table,
    print,
    cells,
    rows: Array.from({ length: table.rows }, (_, row) => byRow.get(row) ?? []),
    gutters: {
      row: guttersOf(ROWS, table.rows, cells, print),
      column: guttersOf(COLUMNS, table.columns, cells, print),
    },
  };
  return [
    ...errors,
    ...[ROWS, COLUMNS].flatMap((axis) => [...gutterErrors(axis, overlay), ...ruleErrors(axis, overlay)]),
    ...columnDoubts(overlay),
    ...rowDoubts(overlay),
  ];
}
