import { isFurniture, textOf, textOfAll } from "../../document/blocks.ts";
import { widthOf } from "../../document/geometry.ts";
import type { Block, Cell, Page, Relation, Table } from "../../document/model.ts";
import { repeatedRows, withColumnsOf } from "../../document/table-parts.ts";
import { isValue, saysContinued } from "./wording.ts";

/** The parts of one table differ in width by less than this share. */
const WIDTH_SLACK = 0.1;
/** A table that ends higher up its page than this had room for more rows. */
const LOW_ON_PAGE = 0.6;

const isBody = (block: Block): boolean => !isFurniture(block) && block.kind !== "footnote";
const announces = (block?: Block): boolean =>
  block !== undefined && block.kind !== "table" && textOf(block).length < 300 && saysContinued(textOf(block));

/** Whether the first row names its columns: it is bold above plain rows, or has words above figures. */
function hasOwnHeader({ cells }: Table): boolean {
  const filled = cells.filter((cell) => cell.blocks.length > 0);
  const [first, second] = [0, 1].map((row) => filled.filter((cell) => cell.row === row));
  const isBold = (row: Cell[]): boolean =>
    row.every(({ blocks: [block] }) => "spans" in block && block.spans.every((span) => span.bold));
  if (first.length < 2) return false;
  if (isBold(first) && !isBold(second)) return true;
  const isFigure = (cell: Cell): boolean => isValue(textOfAll(cell.blocks));
  const isNamed = (cell: Cell): boolean => first.some((heading) => heading.column === cell.column);
  return !first.some(isFigure) && second.filter(isFigure).some(isNamed);
}

function hasSameWidth({ region: a }: Table, { region: b }: Table): boolean {
  return !a || !b || Math.abs(widthOf(a) - widthOf(b)) < WIDTH_SLACK * Math.max(widthOf(a), widthOf(b));
}

/** The `continues` relation, if the first table of a page carries on the last one of the page before. */
export function joinTables(before: Page, after: Page): Relation[] {
  const [tail, head] = [before.blocks.filter(isBody), after.blocks.filter(isBody)];
  const announced = announces(head[0]);
  const later = head[announced ? 1 : 0];
  const earlier = announced
    ? tail.slice(-3).findLast((block) => block.kind === "table")
    : tail.at(announces(tail.at(-1)) ? -2 : -1);
  if (earlier?.kind !== "table" || later?.kind !== "table" || !hasSameWidth(earlier, later)) return [];
  if (!announced && earlier.region && earlier.region.bottom < LOW_ON_PAGE) return [];
  const aligned = withColumnsOf(earlier, later);
  if (!aligned || (repeatedRows(earlier, aligned) === 0 && hasOwnHeader(aligned))) return [];
  return [{ type: "continues", from: later.id, to: earlier.id }];
}
