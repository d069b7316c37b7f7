import { readFile } from "node:fs/promises";
import type { Box } from "../../document/geometry.ts";
import type { Figure } from "../../document/model.ts";
import { type PageRef, withPage, withSource } from "../../io/open-sources.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import type { PageFacts } from "../../parse/served/desk.ts";
import { drawShots, type Picture } from "../../parse/served/pictures.ts";
import type { Shot } from "../../parse/served/view.ts";
import type { StepContext } from "../../run/messages.ts";

export function pageFacts(job: PageRef, { attachment }: StepContext): Promise<PageFacts> {
  return withPage(job, attachment, async (page) => {
    const { width, height, unit } = page;
    return { width, height, unit, evidence: await (await import("../../parse/served/evidence.ts")).evidenceOf(page) };
  });
}

export function shoot(job: PageRef & { shots: Shot[] }, { attachment }: StepContext): Promise<Picture[]> {
  return withPage(job, attachment, (page) => drawShots(page, job.shots));
}

/** A PDF's page as a PDF by itself; undefined for an image. */
export function pdfOfPage({ source, number }: PageRef, { attachment }: StepContext): Promise<Uint8Array | undefined> {
  return withSource(source, attachment, async (document) => {
    if (document.format !== "pdf") return undefined;
    const bytes = document.unlockedCopy?.() ?? (await (source.path ? readFile(source.path) : attachment()));
    if (document.pageCount === 1) return bytes;
    return (await (await import("../../io/pdf/extract.ts")).extractPages(bytes, [String(number)]))[0];
  });
}

export function typeFigures(
  job: PageRef & { figures: (Figure & { region: Box })[]; ocr: OcrOptions },
  { attachment }: StepContext,
): Promise<Figure[]> {
  return withPage(job, attachment, async (page) => {
    const { typedFigure } = await import("../../parse/figures/type-figures.ts");
    const reader = (await import("../../parse/auto.ts")).autoParser(job.ocr);
    const typed: Figure[] = [];
    for (const figure of job.figures) typed.push(await typedFigure(page, figure, reader));
    return typed;
  });
}
