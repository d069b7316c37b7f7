import { UNCLAIMED } from "../match/claims.ts";
import { cdm } from "../metrics/cdm.ts";
import { codePoints } from "../metrics/levenshtein.ts";
import { ned } from "../metrics/ned.ts";
import type { PrintedMaths } from "../metrics/printed-text.ts";
import type { Alignment } from "./alignment.ts";
import { RECOGNISABLE, sourcesOf, type UnitMatch } from "./matches.ts";
import type { Unit } from "./units.ts";

/** The symbols of one predicted formula that one true unit owns. */
interface Portion {
  owner: number;
  unit: Unit;
  maths: PrintedMaths;
  symbols: string[];
}

const isFormula = (unit: Unit | undefined): boolean => unit?.role === "formula";

/** `start` is where the formula's text begins in the stream. A mark that prints nothing goes with what it encloses. */
function portionsOf(alignment: Alignment, unit: Unit, maths: PrintedMaths, start: number): Portion[] {
  const end = start + codePoints(maths.texts.join("")).length;
  alignment.spreadOwners({ start, end }, isFormula);
  let at = start;
  const owners = maths.symbols.map((symbol, index) => {
    const text = maths.texts[index];
    const place = symbol === "\\end" && !text ? at - 1 : at;
    at += codePoints(text).length;
    return alignment.owners[Math.max(start, Math.min(place, end - 1))];
  });
  const groups = Map.groupBy(owners.keys(), (index) => owners[index]);
  return Array.from(groups, ([owner, indices]) => ({
    owner,
    unit,
    maths,
    symbols: indices.map((index) => maths.symbols[index]),
  }));
}

/** Display and inline formulas alike may stand for a true display formula. */
function predictedPortions(alignment: Alignment): Portion[] {
  return alignment.prediction.flatMap((unit, index) => {
    let searched = 0;
    let start = alignment.stream.blocks[index].start;
    return unit.maths.flatMap((maths) => {
      const text = maths.texts.join("");
      const found = text ? unit.text.indexOf(text, searched) : -1;
      if (found < 0) return [];
      start += codePoints(unit.text.slice(searched, found)).length;
      const portions = portionsOf(alignment, unit, maths, start);
      start += codePoints(text).length;
      searched = found + text.length;
      return portions;
    });
  });
}

function stackedLatex(portions: readonly Portion[]): string {
  const lines = portions.map(({ maths }) => maths.latex).join(" \\\\ ");
  return portions.length > 1 ? `\\begin{aligned}${lines}\\end{aligned}` : lines;
}

function similarity(truth: PrintedMaths, portions: readonly Portion[]): number {
  const [{ maths, symbols }] = portions;
  const isWhole = portions.length === 1 && symbols.length === maths.symbols.length;
  if (isWhole && !(truth.compiles && maths.compiles)) return cdm(truth.latex, maths.latex, { strict: true });
  return (
    1 -
    ned(
      truth.symbols,
      portions.flatMap((portion) => portion.symbols),
    )
  );
}

/**
 * A match for every true display formula, and for every invented one, which is marked as `accounted`. On a page
 * without display formulas, predicted ones are read as text.
 */
export function matchFormulas(alignment: Alignment, accounted: Set<Unit>): UnitMatch[] {
  const { truth, prediction } = alignment;
  if (!truth.some(isFormula)) return [];
  const byOwner = Map.groupBy(predictedPortions(alignment), ({ owner }) => owner);
  const matches = truth.flatMap((unit, index): UnitMatch[] => {
    if (!isFormula(unit)) return [];
    const portions = byOwner.get(index) ?? [];
    const score = portions.length > 0 ? similarity(unit.maths[0], portions) : 0;
    const match: UnitMatch = {
      kind: "formula",
      unit,
      truth: unit.maths[0].latex,
      prediction: stackedLatex(portions),
      trueBlock: unit.source,
      predictedBlocks: sourcesOf(portions.map((portion) => portion.unit)),
      score,
      place: score >= RECOGNISABLE ? alignment.places[index] : undefined,
    };
    return [match];
  });
  for (const [index, unit] of prediction.entries()) {
    if (!isFormula(unit) || alignment.sharesOf(index).some(({ owner }) => owner !== UNCLAIMED)) continue;
    accounted.add(unit);
    matches.push({
      kind: "formula",
      truth: "",
      prediction: unit.maths[0].latex,
      predictedBlocks: [unit.source],
      score: 0,
    });
  }
  return matches;
}
