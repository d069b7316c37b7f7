import { PageloomError, toProblem } from "../../document/errors.ts";
import type { Page } from "../../document/model.ts";
import { isWorthAnalysing } from "../../parse/figures/type-figures.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import { withSplitCellsMarked } from "../../parse/served/cell-merging.ts";
import { withDoubtsReread } from "../../parse/served/doubts.ts";
import { withFiguresAnalysed } from "../../parse/served/figures.ts";
import type { Model } from "../../parse/served/model.ts";
import type { JobOptions } from "../../run/pool.ts";
import type { Listeners } from "../../run/progress.ts";
import { type AnyParserSpec, isOutside } from "../load-parser.ts";
import type { PageJob, ParsedPage } from "../page-steps.ts";
import { type ModelUse, type ParserOptions, specOf } from "../parsers.ts";
import type { Workers } from "../workers.ts";
import { deskOf, type Outsider, outsiderOf } from "./outsider.ts";

/** A page that is whole without a model's help stays so when the model is out of reach. */
async function unlessOut(page: Page, improved: Promise<Page>): Promise<Page> {
  try {
    return await improved;
  } catch (error) {
    if (!(error instanceof PageloomError) || error.code !== "endpoint-failed") throw error;
    return { ...page, status: "degraded", problems: [...page.problems, toProblem(error)] };
  }
}

async function assistantOf(name: string, options: ParserOptions, signal: AbortSignal | undefined): Promise<Outsider> {
  const spec = await specOf(name, options);
  if (spec.kind === "served") return outsiderOf(spec, { signal });
  throw new PageloomError("usage", `${name} cannot assist, as it is not a served model.`, {
    hint: 'Name one that has a url under "parsers" in the settings file.',
  });
}

/** The part of `parse` that involves served models, commands or figures. A plain run never loads it. */
export class ModelRun {
  /** How many pages keep the models busy. */
  readonly width: number;
  readonly #reader: Outsider | undefined;
  readonly #assistant: Model | undefined;
  readonly #workers: Workers;
  /** Defined when figures are to be analysed. */
  readonly #figureOcr: OcrOptions | undefined;

  private constructor(
    reader: Outsider | undefined,
    assistant: Outsider | undefined,
    workers: Workers,
    figureOcr: OcrOptions | undefined,
  ) {
    this.width = Math.max(reader?.width ?? 0, assistant?.width ?? 0);
    this.#reader = reader;
    this.#assistant = assistant?.model;
    this.#workers = workers;
    this.#figureOcr = figureOcr;
  }

  static async start(
    parser: AnyParserSpec,
    options: ParserOptions & ModelUse,
    workers: Workers,
    { signal }: Listeners,
  ): Promise<ModelRun> {
    const { assist, raw, analyseFigures, device, recogniser, languages } = options;
    const reader = isOutside(parser) ? outsiderOf(parser, { raw, signal }) : undefined;
    const assistant = assist === undefined ? undefined : await assistantOf(assist, options, signal);
    return new ModelRun(reader, assistant, workers, analyseFigures ? { device, recogniser, languages } : undefined);
  }

  /** `readBuiltIn` runs `job.parser`, which is `auto` where the chosen parser is from outside. */
  async read(job: PageJob, how: JobOptions, readBuiltIn: (job: PageJob) => Promise<ParsedPage>): Promise<ParsedPage> {
    const builtIn = async (): Promise<Page> =>
      (await readBuiltIn({ ...job, figuresFolder: undefined, overlay: false })).page;
    const desk = deskOf(job, { light: this.#workers.threads, job: how, builtIn });
    let page = await (this.#reader?.read(desk) ?? builtIn());
    if (this.#assistant && !this.#reader) page = await unlessOut(page, withDoubtsReread(page, this.#assistant, desk));
    if (this.#figureOcr) {
      page = await this.#withFigureTypes(page, job, this.#figureOcr, how);
      const analyst = this.#assistant ?? this.#reader?.model;
      if (analyst) page = await unlessOut(page, withFiguresAnalysed(page, analyst, desk));
    }
    const wantsImages = job.figuresFolder !== undefined || job.overlay;
    return wantsImages ? this.#workers.threads.run("addImages", { ...job, page }, how) : { page, figures: [] };
  }

  /** A document's pages, each with what the model says of its seam with the one before. */
  async *linked(pages: AsyncIterable<ParsedPage>): AsyncGenerator<ParsedPage> {
    const model = this.#reader?.model;
    let before: Page | undefined;
    for await (const { page, ...images } of pages) {
      yield {
        ...images,
        page: before && model ? await unlessOut(page, withSplitCellsMarked(before, page, model)) : page,
      };
      before = page;
    }
  }

  async #withFigureTypes(page: Page, { source, number }: PageJob, ocr: OcrOptions, how: JobOptions): Promise<Page> {
    const figures = page.blocks.filter(isWorthAnalysing);
    if (figures.length === 0) return page;
    const typed = await this.#workers.processes.run("typeFigures", { source, number, figures, ocr }, how);
    const byId = new Map(figures.map((figure, at) => [figure.id, { ...figure, ...typed[at] }]));
    return { ...page, blocks: page.blocks.map((block) => byId.get(block.id) ?? block) };
  }
}
