import type { RecordTask } from "../curate/export/records.ts";
import { readMarkdown } from "../document/markdown/read.ts";
import type { Content, Table } from "../document/model.ts";
import { clamp } from "../document/numbers.ts";
import { cropSkill, type Skill } from "../parse/served/dialect.ts";
import { dialectOf } from "../parse/served/dialects.ts";
import type { DialectName } from "../parse/served/settings.ts";
import { accountOf } from "../parse/served/syntax/figures.ts";
import { cdm } from "../score/metrics/cdm.ts";
import { type LayoutBox, layoutIou } from "../score/metrics/layout.ts";
import { tableSimilarity } from "../score/metrics/teds.ts";
import { type StrictScore, scorePage } from "../score/strict/page.ts";

/** A model's answer to an exported record, beside that record's own. */
export interface Rollout {
  task: RecordTask;
  truth: string;
  prediction: string;
  /** The syntax of both, where it is not Pageloom's own. */
  dialect?: DialectName;
}

/** Boxes past this many are a loop, and pairing them would take long. */
const MOST_BOXES = 1000;

export function scoreMarkdown({ truth, prediction }: Omit<Rollout, "task">): StrictScore["figures"] {
  return scorePage(readMarkdown(truth), readMarkdown(prediction)).figures;
}

/** Anything beside the one table is not what was asked for. */
function onlyTable(contents: readonly Content[]): Table | undefined {
  return contents.length === 1 && contents[0].kind === "table" ? contents[0] : undefined;
}

function boxesIn(json: string): LayoutBox[] {
  const entries: { kind: string; box: number[] }[] = JSON.parse(json);
  return entries.map(({ kind, box: [left, top, right, bottom] }) => ({ kind, region: { left, top, right, bottom } }));
}

function overlap(truth: LayoutBox[], found: LayoutBox[]): number {
  return found.length > MOST_BOXES ? 0 : (layoutIou(truth, found).iou ?? 0);
}

function likeness(task: RecordTask, truth: Content[], found: Content[]): number {
  if (task !== "table") return scorePage(truth, found).figures.overall / 100;
  const [expected, table] = [truth, found].map(onlyTable);
  return expected && table ? tableSimilarity(expected, table) : 0;
}

/** Boxes in pixels become fractions of this. Any size that holds them serves, since both answers are scaled alike. */
const ANY_PICTURE = { width: 10_000, height: 10_000 };

function similarityIn(name: DialectName, { task, truth, prediction }: Rollout): number {
  const dialect = dialectOf({ dialect: name });
  const isCrop = task === "region" || task === "table" || task === "formula";
  const skill = isCrop ? cropSkill(dialect, task === "region" ? "text" : task) : (dialect.skills[task] as Skill);
  const [expected, found] = [truth, prediction].map((answer) => skill.read(answer, ANY_PICTURE).contents);
  const boxes = (contents: Content[]): LayoutBox[] =>
    contents.flatMap(({ kind, region }) => (region ? { kind, region } : []));
  if (task === "layout") return overlap(boxes(expected), boxes(found));
  return task === "figure" ? likeness(task, accounts(expected), accounts(found)) : likeness(task, expected, found);
}

function accounts(contents: Content[]): Content[] {
  return contents.flatMap((content) => (content.kind === "figure" ? readMarkdown(accountOf(content)) : []));
}

function similarity(rollout: Rollout): number {
  const { task, truth, prediction, dialect } = rollout;
  if (dialect) return similarityIn(dialect, rollout);
  if (task === "formula") return cdm(truth, prediction, { strict: true });
  if (task === "layout") return overlap(boxesIn(truth), boxesIn(prediction));
  return likeness(task, readMarkdown(truth), readMarkdown(prediction));
}

/** Rewards from 0 to 1 by the strict metrics: NED for text, TEDS, CDM, and IoU for layout. An answer that cannot be read earns 0. */
export function rewardsOf(rollouts: readonly Rollout[]): number[] {
  return rollouts.map((rollout) => {
    try {
      return clamp(similarity(rollout), 0, 1) || 0;
    } catch {
      return 0;
    }
  });
}
