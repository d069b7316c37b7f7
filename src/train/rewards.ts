import type { RecordTask } from "../curate/export/records.ts";
import { readMarkdown } from "../document/markdown/read.ts";
import type { Content, Table } from "../document/model.ts";
import { clamp } from "../document/numbers.ts";
import { cdm } from "../score/metrics/cdm.ts";
import { type LayoutBox, layoutIou } from "../score/metrics/layout.ts";
import { tableSimilarity } from "../score/metrics/teds.ts";
import { type StrictScore, scorePage } from "../score/strict/page.ts";

/** A model's answer to an exported record, beside that record's own. */
export interface Rollout {
  task: RecordTask;
  truth: string;
  prediction: string;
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
  if (entries.length > MOST_BOXES) return [];
  return entries.map(({ kind, box: [left, top, right, bottom] }) => ({ kind, region: { left, top, right, bottom } }));
}

function similarity({ task, truth, prediction }: Rollout): number {
  if (task === "formula") return cdm(truth, prediction, { strict: true });
  if (task === "layout") return layoutIou(boxesIn(truth), boxesIn(prediction)).iou ?? 0;
  if (task !== "table") return scoreMarkdown({ truth, prediction }).overall / 100;
  const [expected, found] = [truth, prediction].map((text) => onlyTable(readMarkdown(text)));
  return expected && found ? tableSimilarity(expected, found) : 0;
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
