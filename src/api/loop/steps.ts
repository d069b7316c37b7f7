import { type Encoder, embed } from "../../curate/cluster/encoder.ts";
import { measurePage } from "../../curate/cluster/measure-page.ts";
import type { Measured } from "../../curate/cluster/traits.ts";
import { isLegible } from "../../curate/diagnose/legibility.ts";
import type { Box } from "../../document/geometry.ts";
import { type PageRef, withPage } from "../../io/open-sources.ts";
import type { StepContext } from "../../run/messages.ts";

export function measure(page: PageRef, { attachment }: StepContext): Promise<Measured> {
  return withPage(page, attachment, measurePage);
}

export function embedPage(
  job: PageRef & { encoder: Encoder; region?: Box },
  { attachment }: StepContext,
): Promise<number[]> {
  return withPage(job, attachment, (source) => embed(source, job.encoder, job.region));
}

export function checkLegibility(page: PageRef, { attachment }: StepContext): Promise<boolean> {
  return withPage(page, attachment, isLegible);
}
