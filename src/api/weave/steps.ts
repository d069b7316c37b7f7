import { type Decomposition, decompose } from "../../curate/weave/decompose.ts";
import type { Overlay } from "../../curate/weave/overlay.ts";
import { type PageRef, withPage } from "../../io/open-sources.ts";
import { autoParser, readWithoutModels } from "../../parse/auto.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import type { StepContext } from "../../run/messages.ts";

const REQUEST = { stem: "", pageCount: 1, lines: true };

/** Without `ocr` it runs no model, and gives undefined for a page that needs one. */
export function decomposePage(
  job: PageRef & { ocr?: OcrOptions },
  { attachment }: StepContext,
): Promise<Decomposition | undefined> {
  return withPage(job, attachment, async (source) => {
    const page = await (job.ocr ? autoParser(job.ocr).parsePage(source, REQUEST) : readWithoutModels(source, REQUEST));
    return page && decompose(source, page);
  });
}

export function drawArticles(job: PageRef & Overlay, { attachment }: StepContext): Promise<Uint8Array> {
  return withPage(job, attachment, async (source) =>
    (await import("../../curate/weave/overlay.ts")).drawWoven(source, job),
  );
}
