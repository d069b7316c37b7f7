import { assign } from "../../match/assignment.ts";
import { type Element, withinLimits } from "./element.ts";
import { splitIntoLines } from "./formula-lines.ts";
import { FormulaMatcher, inlineLast } from "./formula-match.ts";
import { nedMatrix, quickMatch } from "./quick-match.ts";
import { Items, type Row, rowOf } from "./rows.ts";
import type { Ruler } from "./ruler.ts";
import { comparedAsText, withSecondChances } from "./second-chance.ts";
import { splitPrediction } from "./split.ts";
import { FORMULA, isScoredText, TABLE, type TruthBlock, withFormulasInLines } from "./truth.ts";

export interface MatchedPage {
  text: Row[];
  formulas: Row[];
  tables: Row[];
}

export function matchPage(truth: readonly TruthBlock[], markdown: string, ruler: Ruler): MatchedPage {
  const items = new Items();
  const elements = withinLimits(splitPrediction(markdown));
  const blocks = truth.filter(({ category }) => category !== TABLE).flatMap(withFormulasInLines);
  const flow = textAndFormulas(elements);
  const quick = quickMatch(
    items.ofTruth(blocks),
    items.ofPrediction(withinLimits(flow.flatMap(splitIntoLines))),
    ruler,
  );
  const rows = withSecondChances(
    quick.map((row) => comparedAsText(row, ruler)),
    flow,
    ruler,
  );
  const isFormula = ({ category }: { category: string }): boolean => category === FORMULA;
  const formulaMatcher = new FormulaMatcher(items.ofTruth(blocks.filter(isFormula)), items, ruler);
  return {
    text: rows.filter(({ category }) => isScoredText(category)),
    formulas: formulaMatcher.match(elements, rows.filter(isFormula)),
    tables: matchTables(
      truth.filter(({ category }) => category === TABLE),
      elements,
      items,
      ruler,
    ),
  };
}

/** At equal offsets, the kind that the page opens with goes first. */
function textAndFormulas(elements: readonly Element[]): Element[] {
  const flow = elements.filter(({ kind }) => kind === "text" || kind === "formula");
  const rank = ({ kind }: Element): number => Number(kind !== flow[0].kind);
  return inlineLast(flow.toSorted((a, b) => rank(a) - rank(b)));
}

function matchTables(blocks: readonly TruthBlock[], elements: readonly Element[], items: Items, ruler: Ruler): Row[] {
  if (blocks.length === 0) return [];
  const truths = items.ofTruth(blocks);
  const predictions = items.ofPrediction(elements.filter(({ kind }) => kind === "table"));
  const costs = nedMatrix(truths, predictions, ruler);
  const partners = new Map(assign(costs));
  return truths.map((truth) => {
    const partner = partners.get(truth.index);
    if (partner === undefined) return rowOf([truth], [], 1);
    const row = rowOf([truth], [predictions[partner]], costs[truth.index][partner]);
    // Quirk: the first predicted table has no offset, so it is always missing from the reading order.
    return partner === 0 ? { ...row, element: undefined } : row;
  });
}
