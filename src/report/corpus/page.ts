import type { Status } from "../../corpus/status.ts";
import { html } from "../../document/html/template.ts";
import { reportPage } from "../html.ts";
import { DISAGREEMENT_STYLE, type Disagreement, disagreementSection } from "./disagreements.ts";
import { LOOP_STYLE, type LoopReport, loopSections } from "./loop.ts";
import { wovenSection } from "./woven.ts";
import { YIELD_STYLE, yieldSections } from "./yield.ts";

export interface CorpusReport {
  name: string;
  status: Status;
  /** Once the corpus has clusters. */
  loop?: LoopReport;
  /** The Hard pages with most in dispute. */
  hard: Disagreement[];
  /** The Medium pages that the target misreads most. */
  medium: Disagreement[];
}

/** A corpus's report, as one HTML file that needs nothing else. */
export function corpusReportHtml({ name, status, loop, hard, medium }: CorpusReport): string {
  const { target = "", experts = [], policy } = status;
  const lineup =
    target &&
    html`<p class="soft">Target <b>${target}</b>, checked against <b>${experts.join(", ")}</b> by ${policy === "unanimous" ? "unanimity" : "majority"}. Consensus labels are model-labelled.</p>`;
  const body = html`${lineup}${yieldSections(status)}
${status.woven && wovenSection(status.woven)}
${loop && loopSections(loop)}
${disagreementSection("The worst disagreements", hard, target)}
${disagreementSection("Where the target is wrong", medium, target)}`;
  return reportPage(`Corpus ${name}`, body, YIELD_STYLE + LOOP_STYLE + DISAGREEMENT_STYLE);
}
