import type { Survey } from "../../corpus/documents.ts";
import type { LocatedError } from "../../corpus/refinements.ts";
import type { GridQuestion, WordsQuestion } from "../../curate/crosscheck/second-look/look-again.ts";
import type { Rereading } from "../../curate/crosscheck/second-look/reread.ts";
import { inSourceOrder } from "../../curate/crosscheck/source-order.ts";
import { type PictureRequest, picturesOf } from "../../curate/export/pictures.ts";
import type { Inspection } from "../../curate/ingest/ingest.ts";
import { surveyPage } from "../../curate/ingest/survey.ts";
import type { Screening } from "../../curate/refine/screen.ts";
import type { Box } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import { type PageRef, type SourceRef, withPage, withSource } from "../../io/open-sources.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import type { StepContext } from "../../run/messages.ts";
import { unexplainedInk } from "../../verify/ink-coverage.ts";

export function inspect(source: SourceRef, { attachment }: StepContext): Promise<Inspection> {
  return withSource(source, attachment, (document) => ({
    format: document.format,
    pageCount: document.pageCount,
    unlocked: document.unlockedCopy?.(),
  }));
}

export function survey(page: PageRef, { attachment }: StepContext): Promise<Survey> {
  return withPage(page, attachment, surveyPage);
}

export function sourceOrder(page: PageRef, { attachment }: StepContext): Promise<string> {
  return withPage(page, attachment, async (source) => {
    const sheet = source.textLayer();
    return sheet ? inSourceOrder(sheet) : "";
  });
}

export function confirmGrid(
  job: PageRef & GridQuestion & { ocr: OcrOptions },
  { attachment }: StepContext,
): Promise<boolean> {
  return withPage(job, attachment, async (source) =>
    (await import("../../curate/crosscheck/second-look/look-again.ts")).confirmsGrid(source, job, job.ocr),
  );
}

export function reread(
  job: PageRef & WordsQuestion & { ocr: OcrOptions },
  { attachment }: StepContext,
): Promise<Rereading[]> {
  return withPage(job, attachment, async (source) =>
    (await import("../../curate/crosscheck/second-look/look-again.ts")).rereadBlocks(source, job, job.ocr),
  );
}

export function checkInk(job: PageRef & { blocks: Content[] }, { attachment }: StepContext): Promise<Box[]> {
  return withPage(job, attachment, (source) => unexplainedInk(source, job.blocks));
}

export function screenReadings(
  job: PageRef & { screenings: Screening[] },
  { attachment }: StepContext,
): Promise<LocatedError[][][]> {
  return withPage(job, attachment, async (source) =>
    (await import("../../curate/refine/screen.ts")).screen(source, job.screenings),
  );
}

export function draw(job: PageRef & PictureRequest, { attachment }: StepContext): Promise<Uint8Array[]> {
  return withPage(job, attachment, (source) => picturesOf(source, job));
}
