import type { Box } from "../document/geometry.ts";
import type { Page } from "../document/model.ts";
import { type PageRef, type SourceRef, withPage, withSource } from "../io/open-sources.ts";
import type { SourcePage } from "../io/source.ts";
import type { FigureImage } from "../parse/figure-images.ts";
import type { PageRequest } from "../parse/parser.ts";
import type { StepContext } from "../run/messages.ts";
import { loadParser, type ParserSpec } from "./load-parser.ts";

export interface PageJob extends PageRef {
  parser: ParserSpec;
  request: PageRequest;
  /** Read only these parts of the page. */
  regions?: Box[];
  /** Render the figures too, and link to them in this folder. */
  figuresFolder?: string;
  overlay?: boolean;
}

export interface ParsedPage {
  page: Page;
  figures: FigureImage[];
  overlay?: Uint8Array;
}

export function countPages(source: SourceRef, context: StepContext): Promise<number> {
  return withSource(source, context.attachment, ({ pageCount }) => pageCount);
}

async function withImages(source: SourcePage, page: Page, { figuresFolder, overlay }: PageJob): Promise<ParsedPage> {
  const wantsFigures =
    figuresFolder !== undefined && page.blocks.some(({ kind }) => kind === "figure" || kind === "table");
  return {
    page,
    figures: wantsFigures
      ? await (await import("../parse/figure-images.ts")).renderFigures(source, page, figuresFolder)
      : [],
    overlay: overlay ? await (await import("../parse/overlay.ts")).drawOverlay(source, page) : undefined,
  };
}

/** The figures and overlay of a page that was read elsewhere. */
export function addImages(job: PageJob & { page: Page }, context: StepContext): Promise<ParsedPage> {
  return withPage(job, context.attachment, (source) => withImages(source, job.page, job));
}

export function parsePage(job: PageJob, context: StepContext): Promise<ParsedPage> {
  return withPage(job, context.attachment, async (source) => {
    const parser = await loadParser(job.parser);
    const page = job.regions
      ? await (await import("../parse/in-regions.ts")).parseRegions(parser, source, job.regions, job.request)
      : await parser.parsePage(source, job.request);
    return withImages(source, page, job);
  });
}

/** A page for a corpus, as the JSON that it is stored in. Text also travels much faster than its thousands of boxes. */
export async function readPage(job: PageJob, context: StepContext): Promise<string> {
  return JSON.stringify((await parsePage(job, context)).page);
}

/** The `auto` parser as far as it goes in a thread: undefined for a page that needs a model. */
export function parsePageWithoutModels(job: PageJob, context: StepContext): Promise<ParsedPage | undefined> {
  return withPage(job, context.attachment, async (source) => {
    const page = await (await import("../parse/auto.ts")).readWithoutModels(source, job.request);
    return page && withImages(source, page, job);
  });
}
