import { walk } from "../../document/blocks.ts";
import { type Box, shareInside } from "../../document/geometry.ts";
import type { Block, Content, Figure } from "../../document/model.ts";
import type { Support } from "../../verify/support.ts";
import { type Defect, defectsIn } from "./defects.ts";
import type { Desk } from "./desk.ts";
import { cropSkill, type LayoutNote, type Skill, taskFor } from "./dialect.ts";
import { blockOf, DEFECTIVE, lineageIn } from "./draft.ts";
import type { Model, Outcome } from "./model.ts";
import { inFrame } from "./syntax/boxes.ts";
import { unescapeTags } from "./syntax/text.ts";
import { masksFor, withPictures } from "./table-pictures.ts";
import type { Shot } from "./view.ts";

/** What a model made of one block's crop. */
export interface CropReading {
  blocks: Block[];
  defects: Defect[];
}

export interface CropJob {
  model: Model;
  desk: Desk;
  support: Support;
  notes?: ReadonlyMap<Content, LayoutNote>;
}

function picturesIn(table: Block, frames: readonly Block[]): Figure[] {
  const isInside = (content: Content): content is Figure =>
    content.kind === "figure" &&
    content.region !== undefined &&
    shareInside(content.region, table.region as Box) >= 0.9;
  return table.kind === "table" ? [...walk(frames)].filter(isInside) : [];
}

function contentsOf(frame: Block, { contents, text }: Outcome, skill: Skill, { masks = [] }: Shot): Content[] {
  const isBareCode = frame.kind === "code" && !skill.boxed && contents.length > 0 && contents[0].kind !== "code";
  if (isBareCode) return [{ kind: "code", text: unescapeTags(text), region: frame.region }];
  const [first] = contents;
  // Some models leave out the equation number, which we have read already.
  if (frame.kind === "formula" && frame.number && first?.kind === "formula") first.number ??= frame.number;
  return inFrame(frame, contents).map((content) => withPictures(content, masks));
}

/** Has the model read the crop of each of `frames` that is placed and is no figure. They are asked about at once. */
export async function readCrops(
  frames: readonly Block[],
  { model, desk, support, notes }: CropJob,
): Promise<Map<Block, CropReading>> {
  const questions = frames.flatMap((frame) => {
    const task = taskFor(frame);
    if (!task || !frame.region) return [];
    const skill = cropSkill(model.dialect, task);
    const masks = model.dialect.masksTablePictures ? masksFor(picturesIn(frame, frames)) : [];
    return { frame, skill, shot: { view: skill.view, region: frame.region, turn: notes?.get(frame)?.turn, masks } };
  });
  if (questions.length === 0) return new Map();
  const [pictures, witness] = await Promise.all([desk.draw(questions.map(({ shot }) => shot)), model.witness()]);
  const readings = questions.map(async ({ frame, skill, shot }, at): Promise<[Block, CropReading]> => {
    const outcome = await model.ask(desk, skill, pictures[at], (decoded) => defectsIn(decoded, support, shot.region));
    const defects = outcome.defects.map((defect) => ({ ...defect, region: shot.region }));
    const blocks = contentsOf(frame, outcome, skill, shot).map((content) =>
      blockOf(content, frame.id, lineageIn(frame, witness), defects.length > 0 ? DEFECTIVE : 1),
    );
    return [frame, { blocks, defects }];
  });
  return new Map(await Promise.all(readings));
}
