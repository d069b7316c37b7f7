import { contentsOf } from "../../corpus/labels.ts";
import { nameOf, type Standing, type StoredPage } from "../../corpus/pages.ts";
import { isAccepted, type LabelElement, taskOf } from "../../corpus/resolve.ts";
import type { LabelledPage } from "../../corpus/selection.ts";
import { textOf } from "../../document/blocks.ts";
import { areaOf, type Box, sharedArea } from "../../document/geometry.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import type { Content, Figure } from "../../document/model.ts";
import type { Turn } from "../../io/chat/messages.ts";
import { PROMPTS as OWN_PROMPTS, writeAnalysis } from "../../parse/served/dialects/general.ts";
import type { Shot } from "../../parse/served/view.ts";

export const RECORD_TASKS = ["page", "region", "table", "formula", "layout", "figure"] as const;
export type RecordTask = (typeof RECORD_TASKS)[number];

/** One thing to learn from a page: a picture of it or of a part, and the blocks that are the right answer. */
export interface TrainingRecord {
  /** The same in every export of the corpus. */
  id: string;
  task: RecordTask;
  page: StoredPage;
  /** The whole page when absent. */
  region?: Box;
  contents: Content[];
  standing: Standing;
  /** Where it is for one family of models: their picture, prompt and syntax. */
  shot?: Shot;
  wording?: Wording;
}

/** How a model is asked for a task, and how it answers. */
export interface Wording {
  prompt: string;
  answer: string;
  system?: string;
  /** The prompt goes before the picture. */
  textFirst?: boolean;
}

/** A crop is left out when other text covers more of it than this, since its picture would show words that its answer lacks. */
const MOST_INTRUSION = 0.02;

function isClear({ block }: LabelElement, elements: readonly LabelElement[]): boolean {
  const { region } = block;
  const intrudes = ({ block: other }: LabelElement): boolean =>
    other !== block &&
    other.kind !== "figure" &&
    other.region !== undefined &&
    sharedArea(region as Box, other.region) > MOST_INTRUSION * areaOf(region as Box);
  return region !== undefined && areaOf(region) > 0 && !elements.some(intrudes);
}

/** A page's records: itself and its layout if it is accepted whole, and a crop of each accepted element in any case. */
export function recordsOf({ page, label }: LabelledPage, figures: readonly Figure[] = []): TrainingRecord[] {
  const stem = `${page.document.slice(0, 16)}-p${page.number}`;
  const records: TrainingRecord[] = [];
  if (isAccepted(label)) {
    const whole = { page, standing: label.standing };
    const hasText = label.elements.some(({ block }) => taskOf(block));
    if (hasText) records.push({ id: `${stem}-page`, task: "page", contents: contentsOf(label), ...whole });
    if (label.hasLayout)
      records.push({
        id: `${stem}-layout`,
        task: "layout",
        contents: label.elements.map(({ block }) => block),
        ...whole,
      });
  }
  for (const [position, element] of label.elements.entries()) {
    const { block, standing } = element;
    const task = taskOf(block);
    if (!task || !isAccepted(element) || !/[\p{L}\p{N}]/u.test(textOf(block)) || !isClear(element, label.elements))
      continue;
    records.push({
      id: `${stem}-b${position + 1}`,
      task: task === "text" ? "region" : task,
      page,
      region: block.region,
      contents: [block],
      standing,
    });
  }
  const analyses = figures.map((figure, n): TrainingRecord => {
    return {
      id: `${stem}-f${n + 1}`,
      task: "figure",
      page,
      region: figure.region,
      contents: [figure],
      standing: "medium",
    };
  });
  return [...records, ...analyses];
}

const PROMPTS: Record<RecordTask, string> = {
  ...OWN_PROMPTS,
  region: OWN_PROMPTS.text,
  layout:
    "List this page's blocks in reading order as JSON, each with its kind and its box in thousandths of the page.",
};

function layoutJson(contents: readonly Content[]): string {
  const thousandths = ({ left, top, right, bottom }: Box): number[] =>
    [left, top, right, bottom].map((edge) => Math.round(edge * 1000));
  return JSON.stringify(contents.map(({ kind, region }) => ({ kind, box: thousandths(region as Box) })));
}

/** A model cannot see where a link leads, or how a heading ranks among those outside its crop. */
export function asSeen(content: Content, task: RecordTask): Content {
  const visible = JSON.parse(
    JSON.stringify(content, (key, value) => (key === "href" || key === "source" ? undefined : value)),
  ) as Content;
  return task === "region" && visible.kind === "heading" ? { kind: "paragraph", spans: visible.spans } : visible;
}

/** Pageloom's own prompts and syntax, unless the record has a dialect's. */
export function wordingOf({ task, contents, wording }: TrainingRecord, plain: boolean): Wording {
  if (wording) return wording;
  if (task === "figure") return { prompt: PROMPTS.figure, answer: writeAnalysis(contents[0] as Figure) };
  const answer =
    task === "layout"
      ? layoutJson(contents)
      : toMarkdown(
          contents.map((content) => asSeen(content, task)),
          { tables: "html", plain },
        );
  return { prompt: PROMPTS[task], answer: answer.trim() };
}

/** Trainers take every such tag for a picture's place. */
export function withoutPictureTags(text: string): string {
  return text.replace(/\\?<(image|video|audio)>/g, "&lt;$1>");
}

/** The columns that every format gives a record, beside its picture. */
export type Row = Record<"id" | "tier" | "page" | "document" | "split", string> & {
  task: RecordTask;
  messages: Turn[];
};

export function rowOf(record: TrainingRecord, { prompt, answer, system, textFirst }: Wording): Row {
  const { id, task, page, standing } = record;
  const messages = [
    ...(system === undefined ? [] : [{ role: "system", content: system }]),
    { role: "user", content: textFirst ? `${prompt}<image>` : `<image>${prompt}` },
    { role: "assistant", content: withoutPictureTags(answer) },
  ];
  return { id, task, tier: standing, page: nameOf(page), document: page.document, split: page.split, messages };
}
