import { textOfAll } from "../../document/blocks.ts";
import type { Cell, Table } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { rowsOf } from "../../document/tables.ts";
import { bare, isFigure } from "./amounts.ts";

/** A row's amounts by column, in units of their last digit. */
type Amounts = Map<number, number>;

/** A smaller number equals a sum by chance. */
const LEAST_TOTAL = 100;
/** A total is sought over at most this many rows above it. */
const MOST_ENTRIES = 40;

function amountsIn(row: readonly Cell[]): Amounts {
  const figures = row
    .filter(({ header }) => !header)
    .map(({ column, blocks }) => ({ column, text: bare(textOfAll(blocks)) }))
    .filter(({ text }) => isFigure(text) && !text.includes("%"));
  return new Map(
    figures.map(({ column, text }) => [column, (/[-(]/.test(text) ? -1 : 1) * Number(text.replace(/\D/g, ""))]),
  );
}

/** Whether one wrong digit, or one lost sign, would leave a total out by this much. Rounding leaves it out by a few units. */
function isOneSlip(total: number, entries: readonly number[]): boolean {
  const gap = Math.abs(total - sum(entries));
  if (gap <= entries.length / 2 + 1) return false;
  return /^[1-9]0*$/.test(String(gap)) || [total, ...entries].some((amount) => gap === 2 * Math.abs(amount));
}

function missesItsSum(totals: Amounts, above: readonly Amounts[]): boolean {
  const columns = [...totals]
    .map(([column, total]) => ({ total, entries: above.flatMap((row) => row.get(column) ?? []) }))
    .filter(({ total, entries }) => Math.abs(total) >= LEAST_TOTAL && entries.length > 1);
  const right = columns.filter(({ total, entries }) => total === sum(entries));
  return 2 * right.length >= columns.length && columns.some(({ total, entries }) => isOneSlip(total, entries));
}

/**
 * Whether a row is the sum of some just above it in half of its columns, and in another is out by one digit or sign.
 * A speck can turn a 5 into a 3 for every recogniser alike, and then only the arithmetic shows it.
 */
export function hasWrongTotal(table: Table): boolean {
  const rows = rowsOf(table).map(amountsIn);
  return rows.some((totals, at) => {
    const above = rows.slice(Math.max(0, at - MOST_ENTRIES), at);
    return above.some((_, first) => missesItsSum(totals, above.slice(first)));
  });
}
