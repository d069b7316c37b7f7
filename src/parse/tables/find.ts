import { groupBy } from "../../document/collections.ts";
import {
  areaOf,
  type Box,
  boxAround,
  centreY,
  grown,
  holdsCentre,
  sharedArea,
  widthOf,
} from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import { median } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import { type Found, glyphCount, type TextLine } from "../layout/text.ts";
import { findAligned } from "./aligned.ts";
import { boundsOf } from "./bounds.ts";
import { tableOfGrid } from "./cells.ts";
import { type Candidate, type Field, linesIn } from "./field.ts";
import { findFrames } from "./frames.ts";
import { type Grid, gridOf } from "./grid.ts";
import { lookalikeOf } from "./lookalikes.ts";
import { type Plan, planOf } from "./plan.ts";
import { rulingOf } from "./ruling.ts";
import { findStacks } from "./stacks.ts";
import { findTagged } from "./tags.ts";
import { isTypedRule } from "./wording.ts";

const MIN_LINES = 3;
/** Once a table has its labels, more of its rows can be recognised. */
const BOUNDING_ROUNDS = 2;

function planIn(field: Field, box: Box): Plan | undefined {
  const lines = linesIn(field, box);
  const plan = lines.length < MIN_LINES ? undefined : planOf(field.sheet, lines, field.ruling, box);
  return plan?.tiers.length ? plan : undefined;
}

function gridAt(field: Field, { box, evidence, closed = false }: Candidate): Grid | undefined {
  let plan = planIn(field, box);
  for (let round = 0; plan && round < BOUNDING_ROUNDS; round++) {
    const bounds = boundsOf(field, plan, closed);
    if (areaOf(bounds) === areaOf(plan.box)) break;
    plan = planIn(field, bounds);
  }
  const grid = plan && gridOf(plan);
  return grid && !lookalikeOf(field, grid, evidence) ? grid : undefined;
}

const largestFirst = (a: Candidate, b: Candidate): number => areaOf(b.box) - areaOf(a.box);

/** Frames, each with the stacks of rules that carry it on, and then the other stacks. */
function ruledCandidates(field: Field): Candidate[] {
  const frames = findFrames(field);
  const stacks = findStacks(field);
  const whole = frames.map((frame): Candidate => {
    const carried = stacks.filter(
      (stack) =>
        sharedArea(stack, frame) > 0.5 * Math.min(areaOf(frame), areaOf(stack)) &&
        (!frame.closed || widthOf(stack) < widthOf(frame) + field.em),
    );
    return { box: boxAround([frame, ...carried]), evidence: "frame", closed: frame.closed };
  });
  return [
    ...whole.sort(largestFirst),
    ...stacks.map((box): Candidate => ({ box, evidence: "rules" })).sort(largestFirst),
  ];
}

function taggedCandidates({ sheet, lines }: Field): Candidate[] {
  return findTagged(sheet, lines).map((box) => ({ box, evidence: "tags", closed: true }));
}

function alignedCandidates(field: Field): Candidate[] {
  return findAligned(field)
    .map((box): Candidate => ({ box, evidence: "alignment" }))
    .sort(largestFirst);
}

/** Takes the grid's lines out of the field. Leaders and typed rules go with them, though no cell holds them. */
function take(field: Field, grid: Grid, typedRules: readonly TextLine[]): Found<Table> {
  const { box, em } = grid.plan;
  const taken = new Set(linesIn(field, box));
  field.lines = field.lines.filter((line) => !taken.has(line));
  const words = [...taken, ...typedRules.filter((rule) => holdsCentre(grown(box, em), rule))].flatMap(
    (line) => line.words,
  );
  const printed = grid.slots.flatMap((slot) => slot.pieces.flatMap((piece) => piece.words));
  return { box, content: tableOfGrid(field.sheet, grid), words, ruling: glyphCount(words) - glyphCount(printed) };
}

/** The tables among a sheet's lines: first those that rules, shading or tags mark out, then those that only line up. */
export function findTables(sheet: Sheet, lines: readonly TextLine[]): Found<Table>[] {
  const typed = groupBy(lines, (line) => line.words.every((word) => isTypedRule(word.text)));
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
  const tables: Found<Table>[] = [];
  const isTaken = (box: Box): boolean => tables.some((table) => sharedArea(table.box, box) > 0.2 * areaOf(box));
  for (const candidatesOf of [ruledCandidates, taggedCandidates, alignedCandidates]) {
    for (const candidate of candidatesOf(field)) {
      const grid = isTaken(candidate.box) ? undefined : gridAt(field, candidate);
      if (grid) tables.push(take(field, grid, typedRules));
    }
  }
  return tables.sort((a, b) => a.box.top - b.box.top);
}
