import { paragraph, textOfAll } from "../../document/blocks.ts";
import type { Cell, Content, Formula, Table } from "../../document/model.ts";
import type { Random } from "../../document/random.ts";
import { tableOf } from "../../document/tables.ts";
import { formulaSymbols } from "../../latex/symbols.ts";

/** Makes one of the mistakes that parsers make; undefined where there is no place for it. */
type Slip<C extends Content> = (content: C, random: Random) => C | undefined;

function rewritten(text: string, pattern: RegExp, random: Random, by: (match: RegExpExecArray) => string): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const match = random.pick(matches);
  return text.slice(0, match.index) + by(match) + text.slice(match.index + match[0].length);
}

/** A digit or letter that is no part of a command's name. */
const CHARACTER = /\d|(?<!\\[a-zA-Z]{0,20})[a-zA-Z]/g;

const another = ([text]: RegExpExecArray): string =>
  /\d/.test(text) ? String((Number(text) + 5) % 10) : text === "k" ? "h" : "k";

function inLatex(pattern: RegExp, by: (match: RegExpExecArray) => string): Slip<Formula> {
  return (formula, random) => {
    const latex = rewritten(formula.latex, pattern, random, by);
    const symbols = formulaSymbols(latex);
    return symbols && symbols.join() !== formulaSymbols(formula.latex)?.join() ? { ...formula, latex } : undefined;
  };
}

export const FORMULA_SLIPS: Record<string, Slip<Formula>> = {
  "wrong symbol": inLatex(CHARACTER, another),
  "lost script": inLatex(/[_^]/g, () => " "),
  "swapped script": inLatex(/[_^]/g, ([sign]) => (sign === "_" ? "^" : "_")),
  "swapped fraction": inLatex(/\\frac\s*(\{[^{}]*\})(\{[^{}]*\})/g, ([, over, under]) => `\\frac${under}${over}`),
  "short group": inLatex(/(\\sqrt|[_^}])\{([^{}\\]+)(\w)\}/g, ([, before, kept, last]) => `${before}{${kept}}${last}`),
};

const textIn = (cell: Cell): string => textOfAll(cell.blocks);

/** Changes a cell and the next to its right or below it, where both are single and `suits` them. */
function inPair(down: boolean, suits: (a: Cell, b: Cell) => boolean, by: (a: Cell, b: Cell) => Cell[]): Slip<Table> {
  return ({ cells }, random) => {
    const single = cells.filter((cell) => cell.rowSpan * cell.columnSpan === 1);
    const at = new Map(single.map((cell) => [`${cell.row} ${cell.column}`, cell]));
    const pairs = single.flatMap((a) => {
      const b = at.get(`${a.row + Number(down)} ${a.column + Number(!down)}`);
      return b && suits(a, b) ? [[a, b]] : [];
    });
    if (pairs.length === 0) return undefined;
    const [a, b] = random.pick(pairs);
    return tableOf([...cells.filter((cell) => cell !== a && cell !== b), ...by(a, b)]);
  };
}

const hasText = (cell: Cell): boolean => textIn(cell) !== "";

export const TABLE_SLIPS: Record<string, Slip<Table>> = {
  "wrong symbol": (table, random) => {
    const written = table.cells.filter((cell) => textIn(cell).match(CHARACTER));
    if (written.length === 0) return undefined;
    const chosen = random.pick(written);
    const blocks = [paragraph(rewritten(textIn(chosen), CHARACTER, random, another))];
    return { ...table, cells: table.cells.map((cell) => (cell === chosen ? { ...cell, blocks } : cell)) };
  },
  "shifted cell": inPair(
    false,
    (a, b) => textIn(a) !== textIn(b),
    (a, b) => [
      { ...a, blocks: b.blocks },
      { ...b, blocks: a.blocks },
    ],
  ),
  "wrong column span": inPair(false, hasText, (a, b) => [{ ...a, columnSpan: 2, blocks: [...a.blocks, ...b.blocks] }]),
  "wrong row span": inPair(true, hasText, (a, b) => [{ ...a, rowSpan: 2, blocks: [...a.blocks, ...b.blocks] }]),
  "lost span": (table, random) => {
    const spanning = table.cells.filter((cell) => hasText(cell) && cell.rowSpan * cell.columnSpan > 1);
    if (spanning.length === 0) return undefined;
    const chosen = random.pick(spanning);
    return tableOf(table.cells.map((cell) => (cell === chosen ? { ...cell, rowSpan: 1, columnSpan: 1 } : cell)));
  },
};

function withWrongSymbol(content: Content, random: Random): Content | undefined {
  if (content.kind === "formula") return FORMULA_SLIPS["wrong symbol"](content, random);
  if (content.kind === "table") return TABLE_SLIPS["wrong symbol"](content, random);
  if (!("spans" in content)) return undefined;
  const at = content.spans.findIndex(({ text, maths }) => !maths && text.match(CHARACTER));
  if (at < 0) return undefined;
  const text = rewritten(content.spans[at].text, CHARACTER, random, another);
  return { ...content, spans: content.spans.with(at, { ...content.spans[at], text }) };
}

/** The same reading with one wrong character, which a judge that is worth believing refuses. */
export function decoyOf(contents: readonly Content[], random: Random): Content[] | undefined {
  for (const [at, content] of contents.entries()) {
    const wrong = withWrongSymbol(content, random);
    if (wrong) return contents.with(at, wrong);
  }
  return undefined;
}
