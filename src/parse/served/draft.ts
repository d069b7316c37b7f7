import { blockId, ownLineage, pageOf } from "../../document/blocks.ts";
import type { Size } from "../../document/geometry.ts";
import type { Block, Content, Lineage, Page, Problem, Relation } from "../../document/model.ts";

/** The confidence of a block that was kept in spite of a defect. */
export const DEFECTIVE = 0.3;

/** A page in the making. Its blocks' ids need only be what its relations call them, and may repeat. */
export interface Draft {
  blocks: Block[];
  relations: Relation[];
  problems: Problem[];
  engines: string[];
}

export function blockOf(content: Content, id: string, lineage: Lineage, confidence = 1): Block {
  return { ...content, id, lineage, confidence };
}

/** The lineage of what a model read in a box that `frame` drew and ordered. */
export function lineageIn(frame: Block, witness: string): Lineage {
  return { ...ownLineage(witness), order: frame.lineage.order };
}

/** Each caption with the figure or table next to it. Captions go under figures and over tables, as a rule. */
export function captionRelations(blocks: readonly Block[]): Relation[] {
  return blocks.flatMap((block, at) => {
    if (block.kind !== "caption") return [];
    const [before, after] = [blocks[at - 1], blocks[at + 1]];
    const subject = [before?.kind === "figure" && before, after?.kind === "table" && after, before, after].find(
      (each) => each && (each.kind === "figure" || each.kind === "table"),
    );
    return subject ? { type: "captionOf" as const, from: block.id, to: subject.id } : [];
  });
}

export function finished(number: number, { width, height }: Size, draft: Draft): Page {
  const blocks = draft.blocks.map((block, index) => ({ ...block, id: blockId(number, index) }));
  const renamed = draft.blocks.map(({ id }, index) => [id, blocks[index].id] as const);
  const [last, first] = [new Map(renamed), new Map(renamed.toReversed())];
  const relations = draft.relations.flatMap(({ type, from, to }) => {
    const ends = { from: first.get(from), to: (type === "continues" ? last : first).get(to) };
    return ends.from && ends.to ? { type, from: ends.from, to: ends.to } : [];
  });
  const { problems, engines } = draft;
  const status = problems.length > 0 ? "degraded" : "ok";
  return {
    ...pageOf(number, [], ""),
    width,
    height,
    status,
    problems,
    engines: [...new Set(engines)],
    blocks,
    relations,
  };
}
