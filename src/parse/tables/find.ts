import {
  areaOf,
  type Box,
  centreY,
  grown,
  holdsCentre,
  iou,
  sharedArea,
  shareInside,
} from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import { median, sum } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { type Found, glyphCount, type TextLine } from "../layout/text.ts";
import { boundsOf } from "./bounds.ts";
import { SEARCHES } from "./candidates.ts";
import { tableOfGrid } from "./cells.ts";
import { type Candidate, type Field, linesIn } from "./field.ts";
import { type Grid, gridOf } from "./grid.ts";
import { lookalikeOf } from "./lookalikes.ts";
import { type Plan, planOf } from "./plan.ts";
import { isPromising } from "./promise.ts";
import { rulingOf, rulingOutside } from "./ruling.ts";
import { isTypedRule } from "./wording.ts";

/** Once a table has its labels, more of its rows can be recognised. */
const BOUNDING_ROUNDS = 2;
/** Candidates that overlap by more than this hold the same lines, and only the first is tried. */
const SAME_PLACE = 0.9;

function planIn(field: Field, box: Box, lines: readonly TextLine[]): Plan | undefined {
  const plan = planOf(field.sheet, lines, field.ruling, box);
  return plan.tiers.length > 0 ? plan : undefined;
}

function gridAt(field: Field, candidate: Candidate): Grid | undefined {
  const { box, evidence } = candidate;
  const lines = linesIn(field, box);
  let plan = isPromising(field, candidate, lines) ? planIn(field, box, lines) : undefined;
  for (let round = 0; plan && round < BOUNDING_ROUNDS; round++) {
    const bounds = boundsOf(field, plan, candidate);
    if (areaOf(bounds) === areaOf(plan.box)) break;
    plan = planIn(field, bounds, linesIn(field, bounds));
  }
  const grid = plan && gridOf(plan);
  return grid && !lookalikeOf(field, grid, evidence) ? grid : undefined;
}

/** Takes the grid's lines out of the field. Leaders and typed rules go with them, though no cell holds them. */
function take(
  field: Field,
  grid: Grid,
  typedRules: readonly TextLine[],
  nested: readonly Found<Table>[],
): Found<Table> {
  const { box, em } = grid.plan;
  const taken = new Set(linesIn(field, box));
  field.lines = field.lines.filter((line) => !taken.has(line));
  const words = [...taken, ...typedRules.filter((rule) => holdsCentre(grown(box, em), rule))].flatMap(
    (line) => line.words,
  );
  const printed = grid.slots.flatMap((slot) => slot.pieces.flatMap((piece) => piece.words));
  field.ruling = rulingOutside(field.ruling, box);
  const inner = nested.map((table) => ({ ...table.content, region: table.box }));
  return {
    box,
    content: tableOfGrid(field.sheet, grid, inner),
    words: words.concat(nested.flatMap((table) => table.words)),
    ruling: glyphCount(words) - glyphCount(printed) + sum(nested.map((table) => table.ruling ?? 0)),
  };
}

/** The tables among a sheet's lines: first those that rules, shading or tags mark out, then those that only line up. */
export function findTables(sheet: Sheet, lines: readonly TextLine[]): Found<Table>[] {
  const typed = Map.groupBy(lines, (line) => line.words.every((word) => isTypedRule(word.text)));
  const typedRules = typed.get(true) ?? [];
  const field: Field = {
    sheet,
    ruling: rulingOf(
      sheet,
      typedRules.flatMap((line) => line.words),
    ),
    lines: (typed.get(false) ?? []).sort((a, b) => centreY(a) - centreY(b)),
    em: median(lines.map((line) => line.size)),
  };
  let tables: Found<Table>[] = [];
  const tried: Box[] = [];
  for (const candidatesOf of SEARCHES) {
    for (const candidate of candidatesOf(field)) {
      const { box, closed } = candidate;
      const isNested = (table: Found<Table>): boolean => closed === true && shareInside(grown(table.box, 1), box) === 1;
      const others = tables.filter((table) => !isNested(table));
      if (others.some((table) => sharedArea(table.box, box) > 0.2 * areaOf(box))) continue;
      if (tried.some((earlier) => iou(earlier, box) > SAME_PLACE)) continue;
      tried.push(box);
      const grid = gridAt(field, candidate);
      if (grid) tables = [...others, take(field, grid, typedRules, tables.filter(isNested))];
    }
  }
  return tables.sort((a, b) => a.box.top - b.box.top);
}
