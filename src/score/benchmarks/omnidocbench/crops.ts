import type { Box } from "../../../document/geometry.ts";
import { type AnnotatedPage, boxOf, pageId } from "../../../document/omnidocbench.ts";
import type { PageResult } from "../../protocol.ts";
import { stacked } from "./formula-lines.ts";
import { Items, NOTHING, rowOf } from "./rows.ts";
import { Ruler } from "./ruler.ts";
import { resultOf, scoreRow } from "./score.ts";
import { splitPrediction } from "./split.ts";
import { blockOf, FORMULA, isScoredText, TABLE, type TruthBlock } from "./truth.ts";

export interface Crop {
  id: string;
  block: TruthBlock;
  /** In the pixels of the page's picture. */
  box: Box | undefined;
}

/** The page's scored texts, formulas and tables. The parts of a broken paragraph are separate crops. */
export function cropsOf(page: AnnotatedPage): Crop[] {
  return page.layout_dets.flatMap((annotation, index) => {
    const block = blockOf(annotation);
    const scored = isScoredText(block.category) || block.category === FORMULA || block.category === TABLE;
    if (!scored || annotation.ignore || !block.content.trim()) return [];
    const number = `${annotation.anno_id ?? index}`.replace(/[^\w-]/g, "_");
    return { id: `${pageId(page)}_${number}`, block, box: boxOf(annotation) };
  });
}

/** All of a text's answer counts. A formula may come bare or delimited, and a table in any notation that a page may use. */
function answerFor({ category }: TruthBlock, markdown: string): string {
  if (category === TABLE) return splitPrediction(markdown).find(({ kind }) => kind === "table")?.content ?? "";
  const answer = markdown.trim().replace(/^```\w*\n|\n?```$/g, "");
  const formulas = category === FORMULA ? answer.split(/(?<=\$\$|\\\])\s+(?=\$\$|\\\[)/) : [];
  return formulas.length > 1 ? stacked(formulas) : answer;
}

export function scoreCrop(block: TruthBlock, markdown: string): PageResult {
  const items = new Items();
  const row = rowOf([{ ...items.sideOf(block), category: block.category, index: 0, source: block }], [], 1);
  const prediction = markdown ? items.sideOf({ ...block, content: answerFor(block, markdown) }) : NOTHING;
  const scored = scoreRow({ ...row, prediction }, new Ruler());
  return resultOf({ textEdit: null, cdm: null, teds: null, tedsStructure: null, ...scored.figures }, [scored]);
}
