import type { Block, Page } from "../../document/model.ts";
import { Support } from "../../verify/support.ts";
import { isDoubtfulFormula } from "../maths/symbol.ts";
import { readCrops } from "./crops.ts";
import type { Desk } from "./desk.ts";
import { type Draft, finished } from "./draft.ts";
import { remedied } from "./fallback.ts";
import type { Model } from "./model.ts";

/** The mean confidence of a recogniser's characters below which a block nearly always has a mistake. */
const DOUBTFUL_TEXT = 0.95;

function isDoubtful(block: Block): boolean {
  const { kind, confidence } = block;
  return kind === "formula" ? isDoubtfulFormula(block) : kind !== "figure" && confidence < DOUBTFUL_TEXT;
}

async function reread(page: Page, model: Model, desk: Desk): Promise<Draft> {
  const support = new Support((await desk.facts()).evidence);
  const readings = await readCrops(page.blocks.filter(isDoubtful), { model, desk, support });
  const problems = [...readings.values()].flatMap(({ defects }) =>
    defects.map((defect) => remedied(defect, "replaced")),
  );
  const blocks = page.blocks.flatMap((block) => {
    const reading = readings.get(block);
    return reading?.blocks.length && reading.defects.length === 0 ? reading.blocks : block;
  });
  return {
    ...page,
    blocks,
    problems: [...page.problems, ...problems],
    engines: [...page.engines, await model.witness()],
  };
}

/** A built-in parser's page with its doubtful blocks, and only those, read again by a model. Nothing else is sent. */
export async function withDoubtsReread(page: Page, model: Model, desk: Desk): Promise<Page> {
  if (!page.blocks.some(isDoubtful)) return page;
  return { ...finished(page.number, page, await reread(page, model, desk)), excluded: page.excluded };
}
