import { ownLineage, walk } from "../../document/blocks.ts";
import type { Block, Content, Page, Problem, Relation } from "../../document/model.ts";
import { Support } from "../../verify/support.ts";
import { type CropJob, readCrops } from "./crops.ts";
import { type Defect, defectsIn } from "./defects.ts";
import type { Desk } from "./desk.ts";
import { type Skill, taskFor } from "./dialect.ts";
import { paragraphBefore } from "./dialects/mineru-layout.ts";
import { blockOf, captionRelations, DEFECTIVE, type Draft, finished } from "./draft.ts";
import { counterpartsOf, type Remedy, remedied } from "./fallback.ts";
import { withWholeFormulas } from "./formula-parts.ts";
import type { Model, Outcome } from "./model.ts";

/** A built-in page, with its own lineage, in place of an answer of which nothing can be trusted. */
async function fallenBack({ desk }: CropJob, defects: readonly Defect[]): Promise<Draft> {
  const ours = await desk.builtIn();
  return { ...ours, problems: [...defects.map((defect) => remedied(defect, "replaced")), ...ours.problems] };
}

/** What stands for a model's blocks that have defects: our own reading of them, or else all but what is not on the page. */
async function mended(
  { model, desk }: CropJob,
  frame: Block,
  blocks: Block[],
  defects: readonly Defect[],
  into: Draft,
): Promise<Block[]> {
  if (defects.length === 0) return blocks;
  const report = (remedy: Remedy): unknown => into.problems.push(...defects.map((defect) => remedied(defect, remedy)));
  if (model.raw) {
    report("kept");
    return blocks;
  }
  const page = await desk.builtIn();
  const ours = page.blocks.includes(frame) ? [frame] : counterpartsOf(frame, page.blocks);
  // A table with a short row, or a formula with one wrong command, is still better than its words in a heap.
  const isWorthless = defects.some(({ code }) => code !== "ragged-table" && code !== "broken-latex");
  if (ours.length === 0 || !(isWorthless || ours.some((block) => taskFor(block) === taskFor(frame)))) {
    const isFalse = defects.some(({ code }) => code === "unsupported-text" || code === "loop");
    report(isFalse ? "dropped" : "kept");
    return isFalse ? [] : blocks;
  }
  report("replaced");
  into.engines.push(...page.engines);
  // Where the model's boxes overlap, two of them may lead to one block of ours.
  const placed = new Set(into.blocks.map(({ region }) => region));
  return ours.filter(({ region }) => !placed.has(region)).map((block) => ({ ...block, id: frame.id }));
}

async function askUpright({ model, desk, support }: CropJob, skill: Skill): Promise<Outcome> {
  const ask = async (turn: number): Promise<Outcome> => {
    const [picture] = await desk.draw([{ view: skill.view, turn }]);
    return model.ask(desk, skill, picture, (decoded) => {
      if (turn > 0) for (const content of walk(decoded.contents)) delete content.region;
      return decoded.turn && turn === 0 ? [] : defectsIn(decoded, support);
    });
  };
  const first = await ask(0);
  return first.turn ? ask(first.turn) : first;
}

/** One question about the whole page. */
async function readWhole(job: CropJob, skill: Skill): Promise<Draft> {
  const { contents, defects } = await askUpright(job, skill);
  const overall = defects.filter(({ content }) => !content);
  if (overall.length > 0 && !job.model.raw) return fallenBack(job, overall);
  const witness = await job.model.witness();
  const draft: Draft = {
    blocks: [],
    relations: [],
    problems: overall.map((defect) => remedied(defect, "kept")),
    engines: [witness],
  };
  for (const [at, content] of contents.entries()) {
    const own = defects.filter((defect) => defect.content === content);
    const block = blockOf(content, String(at), ownLineage(witness), own.length > 0 ? DEFECTIVE : 1);
    draft.blocks.push(...(await mended(job, block, [block], own, draft)));
  }
  return { ...draft, relations: captionRelations(draft.blocks) };
}

/** A question about each block of a layout. */
async function readInCrops(job: CropJob, frames: readonly Block[], problems: Problem[]): Promise<Draft> {
  const readings = await readCrops(frames, job);
  const draft: Draft = { blocks: [], relations: [], problems, engines: [await job.model.witness()] };
  for (const frame of frames) {
    const { blocks = [frame], defects = [] } = readings.get(frame) ?? {};
    draft.blocks.push(...(await mended(job, frame, blocks, defects, draft)));
  }
  return draft;
}

/** A picture that went into a table's cell is no block of its own. */
function withoutCellPictures(blocks: readonly Block[]): Block[] {
  const tables = blocks.filter(({ kind }) => kind === "table");
  const inCells = new Set([...walk(tables)].flatMap(({ kind, region }) => (kind === "figure" ? [region] : [])));
  return blocks.filter(({ kind, region }) => kind !== "figure" || !inCells.has(region));
}

/** The model's own layout, and then its crops. */
async function readByLayout(job: CropJob, skill: Skill): Promise<Draft> {
  const { model, desk, support } = job;
  const [picture] = await desk.draw([{ view: skill.view }]);
  const layout = await model.ask(desk, skill, picture);
  if (layout.defects.length > 0 && !model.raw) return fallenBack(job, layout.defects);
  const lineage = ownLineage(await model.witness());
  const frames = layout.contents.map((content, at) => blockOf(content, String(at), lineage));
  const noteOf = ({ id }: Block) => layout.notes?.get(layout.contents[Number(id)]);
  const notes = new Map(frames.map((frame) => [frame as Content, noteOf(frame) ?? {}]));
  const draft = await readInCrops(
    { ...job, notes },
    frames,
    layout.defects.map((defect) => remedied(defect, "kept")),
  );
  const blocks = withWholeFormulas(withoutCellPictures(draft.blocks), noteOf);
  const message = support.omission(blocks);
  if (message && !model.raw) return fallenBack(job, [{ code: "missing-text", message }]);
  if (message) draft.problems.push({ code: "missing-text", message });
  const continuations = blocks.flatMap((block, at): Relation | [] => {
    const earlier = noteOf(block)?.carriesOn && paragraphBefore(blocks, at);
    return earlier && earlier.id !== block.id ? { type: "continues", from: block.id, to: earlier.id } : [];
  });
  return { ...draft, blocks, relations: [...continuations, ...captionRelations(blocks)] };
}

/** Our layout, and then the model's reading of its crops. The order stays ours, and the lineage says so. */
async function readInOurLayout(job: CropJob): Promise<Draft> {
  const ours = await job.desk.builtIn();
  const draft = await readInCrops(job, ours.blocks, [...ours.problems]);
  return { ...draft, relations: ours.relations, engines: [...draft.engines, ...ours.engines] };
}

/** A page as a served model reads it, with every answer checked. */
export async function readPage(model: Model, desk: Desk): Promise<Page> {
  const facts = await desk.facts();
  const job = { model, desk, support: new Support(facts.evidence) };
  const { page, layout } = model.dialect.skills;
  const draft = await (page ? readWhole(job, page) : layout ? readByLayout(job, layout) : readInOurLayout(job));
  return finished(desk.number, facts, draft);
}
