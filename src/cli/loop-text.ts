import { join } from "node:path";
import { CAUSES, type Cause } from "../curate/diagnose/attribute.ts";
import { type Diagnosis, verdictOn } from "../curate/diagnose/diagnosis.ts";
import type { Manifest } from "../curate/mix/manifest.ts";
import type { Sampled } from "../curate/sample/sample.ts";
import { percent, sum } from "../document/numbers.ts";
import type { Interval } from "../score/summary.ts";
import { field } from "./corpus-text.ts";
import { counted } from "./problems.ts";

export function ranged(share: number | null | undefined, interval: Interval | null | undefined): string {
  return percent(share) + (interval ? ` (${interval.map(percent).join(" to ")})` : "");
}

/** Rows as lines, with their columns lined up. */
export function aligned(rows: readonly (readonly (string | number)[])[]): string[] {
  const widths = rows[0].map((_, at) => Math.max(...rows.map((row) => String(row[at]).length)));
  return rows.map((row) =>
    row
      .map((cell, at) => String(cell).padEnd(widths[at]))
      .join("  ")
      .trimEnd(),
  );
}

export function sampledLines({ budget, drawn, left }: Sampled): string[] {
  const rest =
    left > 0 ? `; ${left.toLocaleString("en")} more wait for a higher --budget, or for pageloom crosscheck` : "";
  return field("Budget", `${drawn.toLocaleString("en")} of ${counted(budget, "page")} drawn${rest}`);
}

export function diagnosisLines(diagnosis: Diagnosis): string[] {
  const { pages, errors, blindSpots, unscored, mined, causes } = diagnosis;
  const blind = sum(Object.values(blindSpots));
  const probe = [
    pages > 0 ? `${percent(errors.page)} error on ${counted(pages, "page")}` : "no page scored",
    ...(blind > 0 ? [`${blind} that nobody could label are a blind spot`] : []),
    ...(unscored > 0 ? [`${unscored} wait for a label or an answer`] : []),
  ];
  const found = Object.entries(causes).map(([cause, count]) => `${CAUSES[cause as Cause].toLowerCase()} ${count}`);
  return [
    ...field("Probe", probe.join("; ")),
    ...field("Diagnosis", verdictOn(diagnosis)),
    ...field("Mined", `${counted(mined, "train page")}: ${found.join(", ") || "no high errors"}`),
  ];
}

export function mixLines({ stage1, stage2, settings }: Manifest, corpus: string): string[] {
  const unit = settings.tokenizer ? "token" : "estimated token";
  return [stage1, stage2].flatMap((stage, at) => {
    if (!stage) return [];
    const short = stage.plannedTokens < stage.budget ? " (all that --cap allows)" : "";
    const size = `${counted(stage.records, "record")}, ${counted(stage.tokens, unit)}${short}`;
    return field(`Stage ${"I".repeat(at + 1)}`, `${size} in ${join(corpus, stage.file)}`);
  });
}
