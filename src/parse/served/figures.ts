import type { Figure, Page } from "../../document/model.ts";
import { isWorthAnalysing } from "../figures/type-figures.ts";
import type { Defect } from "./defects.ts";
import type { Desk } from "./desk.ts";
import type { Decoded } from "./dialect.ts";
import { remedied } from "./fallback.ts";
import type { Model } from "./model.ts";

export interface Analysis {
  /** Absent if the model cannot be asked about such a figure, or its answers had defects. */
  figure?: Figure;
  defects: Defect[];
}

function chartDefects({ contents: [figure] }: Decoded): Defect[] {
  const isEmpty = figure?.kind === "figure" && figure.type === "chart" && !figure.data;
  return isEmpty ? [{ code: "malformed-answer", message: "A chart's data is not a table." }] : [];
}

/** What a model says that a figure is and holds. */
export async function analyseFigure({ type, region }: Figure, model: Model, desk: Desk): Promise<Analysis> {
  const skill = model.dialect.skills.figure;
  if (!skill || (skill.chartsOnly && type !== "chart")) return { defects: [] };
  const [picture] = await desk.draw([{ view: skill.view, region }]);
  const { contents, defects } = await model.ask(desk, skill, picture, chartDefects);
  if (defects.length > 0) return { defects: defects.map((defect) => ({ ...defect, region })) };
  return { figure: { ...(contents[0] as Figure), region }, defects };
}

/** A page with its charts as tables and its diagrams described. Words that were read from a figure stay as they are. */
export async function withFiguresAnalysed(page: Page, model: Model, desk: Desk): Promise<Page> {
  const analyses = await Promise.all(
    page.blocks.map((block) => (isWorthAnalysing(block) ? analyseFigure(block, model, desk) : undefined)),
  );
  const problems = analyses.flatMap((analysis) => analysis?.defects.map((defect) => remedied(defect, "dropped")) ?? []);
  const witness = analyses.some((analysis) => analysis?.figure) ? [await model.witness()] : [];
  const blocks = page.blocks.map((block, at) => {
    const said = analyses[at]?.figure;
    if (!said || block.kind !== "figure") return block;
    const lineage = { ...block.lineage, ...(said.data && { table: witness }), ...(!block.text && { text: witness }) };
    return { ...block, ...said, text: block.text || said.text, lineage };
  });
  const status = problems.length > 0 ? "degraded" : page.status;
  return {
    ...page,
    blocks,
    status,
    problems: [...page.problems, ...problems],
    engines: [...new Set([...page.engines, ...witness])],
  };
}
