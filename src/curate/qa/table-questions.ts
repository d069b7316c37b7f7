import type { Language } from "../../corpus/woven-page.ts";
import type { Cell } from "../../document/model.ts";
import type { Random } from "../../document/random.ts";
import { rowsOf } from "../../document/tables.ts";
import { amountIn } from "./amounts.ts";
import { calculate, decimalsFor, type Operation } from "./calculate.ts";
import { cellText, type Grid, isName } from "./grid.ts";
import type { Grounds } from "./spans.ts";

type Template = (column: string, rows: string[], decimals: number) => string;

const either = (rows: string[]): string => `${rows.slice(0, -1).join(", ")} or ${rows.at(-1)}`;
const all = (rows: string[]): string => `${rows.slice(0, -1).join(", ")} and ${rows.at(-1)}`;
const allInChinese = (rows: string[]): string => `${rows.slice(0, -1).join("、")}和${rows.at(-1)}`;

/** Every question names its rows, so that it has one answer whatever totals and sections the table has. */
const TEMPLATES = {
  en: {
    lookup: (column, [row]) => `what is given under ${column} for ${row}?`,
    largest: (column, rows) => `which has the ${rows.length > 2 ? "highest" : "higher"} ${column}: ${either(rows)}?`,
    smallest: (column, rows) => `which has the ${rows.length > 2 ? "lowest" : "lower"} ${column}: ${either(rows)}?`,
    difference: (column, [a, b]) => `by how much does ${column} for ${a} exceed that for ${b}?`,
    sum: (column, rows) => `what is the total of ${column} for ${all(rows)}?`,
    mean: (column, rows, decimals) =>
      `what is the average of ${column} for ${all(rows)}, to ${decimals} decimal places at most?`,
  },
  zh: {
    lookup: (column, [row]) => `${row}的${column}一栏是什么？`,
    largest: (column, rows) => `${allInChinese(rows)}之中，哪一项的${column}${rows.length > 2 ? "最高" : "更高"}？`,
    smallest: (column, rows) => `${allInChinese(rows)}之中，哪一项的${column}${rows.length > 2 ? "最低" : "更低"}？`,
    difference: (column, [a, b]) => `${a}的${column}比${b}多多少？`,
    sum: (column, rows) => `${allInChinese(rows)}的${column}合计是多少？`,
    mean: (column, rows, decimals) => `${allInChinese(rows)}的${column}平均是多少（最多保留${decimals}位小数）？`,
  },
} satisfies Record<Language, Partial<Record<Operation, Template>>>;

const OPENINGS: Record<Language, (caption: string) => string> = {
  en: (caption) => (caption ? `In the table “${caption}”, ` : "In the table, "),
  zh: (caption) => (caption ? `在表格“${caption}”中，` : "在表格中，"),
};

type RuleOperation = keyof (typeof TEMPLATES)["en"];

/** One question of each type: the operations that can make it, and over how many rows. */
const PLANS: { operations: RuleOperation[]; rows: number }[] = [
  { operations: ["lookup"], rows: 1 },
  { operations: ["largest", "smallest"], rows: 2 },
  { operations: ["largest", "smallest"], rows: 4 },
  { operations: ["difference"], rows: 2 },
  { operations: ["sum", "mean"], rows: 3 },
];

/** Draws of a column and rows for each plan, of which some will tie or hold no numbers. */
const TRIES = 16;

/** Characters. A longer cell is prose, and no name or answer. */
const LONGEST_CELL = 60;

const TOTAL = /\b(?:(?:sub)?totals?|average|mean|overall)\b|[合总小共]计|平均/i;

interface Entry {
  row: string;
  cell: Cell;
}

interface Column {
  name: string;
  entries: Entry[];
}

function uniqueBy<T>(items: readonly T[], nameOf: (item: T) => string): T[] {
  const isUsable = (name: string): boolean => name !== "" && name.length <= LONGEST_CELL;
  return [...Map.groupBy(items, nameOf)].flatMap(([name, own]) => (own.length === 1 && isUsable(name) ? own : []));
}

export function columnNames(grid: Grid): string[] {
  return Array.from({ length: grid.table.columns }, (_, column) => grid.headsOf(column).map(cellText).join(" "));
}

/** The columns and rows that one name picks out. The rows are named by the first column that is mostly names. */
function columnsOf(grid: Grid, ambiguous: ReadonlySet<string>): Column[] {
  const isPlain = (cell: Cell): boolean => cell.rowSpan * cell.columnSpan === 1 && /[\p{L}\d]/u.test(cellText(cell));
  const body = rowsOf(grid.table)
    .slice(grid.headRows)
    .map((cells) => new Map(cells.filter(isPlain).map((cell) => [cell.column, cell])));
  const textAt = (row: Map<number, Cell>, column: number): string => cellText(row.get(column) ?? { blocks: [] });
  const columns = columnNames(grid).map((name, column) => ({ name, column }));
  const stub = columns.findIndex(
    ({ column }) => body.filter((row) => isName(textAt(row, column))).length > body.length / 2,
  );
  const rows = uniqueBy(body, (row) => textAt(row, stub)).filter((row) => !TOTAL.test(textAt(row, stub)));
  return uniqueBy(columns, ({ name }) => name)
    .filter(({ name, column }) => column > stub && !ambiguous.has(name))
    .map(({ name, column }) => ({
      name,
      entries: rows.flatMap((row) => {
        const cell = row.get(column);
        return cell && cellText(cell).length <= LONGEST_CELL ? { row: textAt(row, stub), cell } : [];
      }),
    }));
}

/** Years are not quantities, and shares do not add up. */
function suits(operation: RuleOperation, column: string, texts: readonly string[]): boolean {
  const areShares = [column, ...texts].some((text) => /[%％]/.test(text));
  return operation === "lookup" || (!texts.every(isName) && !(operation === "sum" && areShares));
}

/** Enough of a caption to tell its table from others. */
function shortened(caption: string): string {
  return caption.length <= LONGEST_CELL ? caption : `${caption.slice(0, LONGEST_CELL).replace(/\s\S{0,20}$/, "")}…`;
}

export interface TableAsking {
  language: Language;
  caption: string;
  /** Names of columns that another table on the page has too. */
  ambiguous: ReadonlySet<string>;
  random: Random;
}

type Made = Grounds & { question: string };

function questionAbout(
  grid: Grid,
  { language, caption }: TableAsking,
  operation: RuleOperation,
  { name, entries }: Column,
): Made | undefined {
  const texts = entries.map(({ cell }) => cellText(cell));
  const amounts = texts.flatMap((text) => amountIn(text) ?? []);
  if (!suits(operation, name, texts)) return undefined;
  if (operation === "difference" && !(amounts[0]?.value > amounts[1]?.value)) return undefined;
  // A row may have several names, and the answer must be the one that the question offers.
  const data = grid
    .dataOf(entries.map(({ cell }) => cell))
    ?.map(({ value, names }, at) => ({ value, names: names.filter(({ text }) => text === entries[at].row) }));
  const grounds = data && calculate({ source: "table", language, operation, data });
  if (typeof grounds !== "object") return undefined;
  const [column, ...rows] = [name, ...entries.map(({ row }) => row)].map((text) => `“${text}”`);
  const template: Template = TEMPLATES[language][operation];
  return {
    ...grounds,
    question: OPENINGS[language](shortened(caption)) + template(column, rows, decimalsFor(amounts)),
  };
}

/** Questions about a table from templates, with no model. A table whose rows and columns have no names gets none. */
export function questionsByRule(grid: Grid, asking: TableAsking): Made[] {
  const { ambiguous, random } = asking;
  const columns = columnsOf(grid, ambiguous);
  return PLANS.flatMap(({ operations, rows }) => {
    const fitting = columns.filter(({ entries }) => entries.length >= Math.min(rows, 3));
    for (let tries = 0; tries < TRIES && fitting.length > 0; tries++) {
      const { name, entries } = random.pick(fitting);
      const drawn = { name, entries: random.shuffled(entries).slice(0, rows) };
      const made = questionAbout(grid, asking, random.pick(operations), drawn);
      if (made) return made;
    }
    return [];
  });
}
