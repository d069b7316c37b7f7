import { type Box, heightOf, holdsCentre, widthOf } from "../../../document/geometry.ts";
import type { MathsSymbol, Reading } from "../symbol.ts";
import { type Atom, atomOf, barOf, mainSize } from "./atom.ts";
import { withBars } from "./bars.ts";
import { withFences } from "./fences.ts";
import { readRows } from "./grid.ts";
import { withLimits } from "./limits.ts";
import { readLine } from "./line.ts";
import { withAccents, withEllipses, withNegations } from "./marks.ts";
import { wholeSymbols } from "./pieces.ts";
import { rowsOf } from "./rows.ts";
import { withWords } from "./words.ts";

/** Reading takes time in the square of the number of symbols. A page-filling formula has about 1,000. */
export const MOST_SYMBOLS = 1500;

function readGroup(atoms: Atom[]): Atom {
  if (atoms.length === 1) return readLine(atoms, readGroup);
  const rows = rowsOf(withFences(withLimits(atoms, readGroup), readGroup));
  return rows.length === 1 ? readLine(rows[0], readGroup) : readRows(rows, readGroup);
}

const readingOf = ({ latex, doubt }: Atom): Reading => ({ latex, confidence: 0.98 * 0.6 ** doubt });

/**
 * Reads positioned symbols, with the rules among them, as LaTeX. Their order does not matter.
 *
 * @example readFormula([x, two], []).latex // "x^{2}", when `two` is small and raised
 */
export function readFormula(symbols: readonly MathsSymbol[], rules: readonly Box[]): Reading {
  if (symbols.length === 0 || symbols.length + rules.length > MOST_SYMBOLS) return { latex: "", confidence: 0 };
  if (symbols.length === 1 && rules.length === 0) return readingOf(readLine([atomOf(symbols[0])], readGroup));
  const signs = wholeSymbols(symbols, rules).map(atomOf);
  const size = mainSize(signs);
  const braces = signs.filter(({ latex }) => latex.endsWith("brace"));
  const bars = rules
    .filter((rule) => widthOf(rule) > heightOf(rule) && !braces.some((brace) => holdsCentre(brace, rule)))
    .map((rule) => barOf(rule, size));
  const atoms = withWords(withAccents(withEllipses(withNegations([...signs, ...bars]))));
  return readingOf(readGroup(withBars(atoms, readGroup)));
}
