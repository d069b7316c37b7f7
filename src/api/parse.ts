import { setMaxListeners } from "node:events";
import { extname } from "node:path";
import { z } from "zod";
import { failedPage } from "../document/blocks.ts";
import { PageloomError, toPageloomError, toProblem } from "../document/errors.ts";
import type { Document, Page } from "../document/model.ts";
import { PAGE_RANGES, pagesIn } from "../document/page-ranges.ts";
import type { JobOptions } from "../run/pool.ts";
import type { Listeners } from "../run/progress.ts";
import { mapInOrder } from "../run/streams.ts";
import { isOutside, type ParserSpec } from "./load-parser.ts";
import { checked, deadlineOption, jobsOption, type OptionsOf } from "./options.ts";
import type { PageJob, ParsedPage } from "./page-steps.ts";
import { modelUseOptions, parserOptions, runsModels, specOf } from "./parsers.ts";
import type { ModelRun } from "./served/parse-with-models.ts";
import { type DocumentInput, nameOf, type Source, sourceOf } from "./sources.ts";
import { type Workers, workersFor } from "./workers.ts";

export const parseOptions = z.object({
  parser: z.string().default("auto").describe("auto, text, ocr, tesseract, folder:<dir> or a configured name"),
  pages: z
    .string()
    .regex(PAGE_RANGES, "write pages like 1-3,7,10-")
    .optional()
    .describe("only these pages, such as 1-3,7,10-"),
  password: z.string().optional().describe("opens locked PDFs"),
  lines: z.boolean().default(false).describe("give each block its lines and words with their boxes, in JSON"),
  ...modelUseOptions.shape,
  jobs: jobsOption,
  deadline: deadlineOption,
  ...parserOptions.shape,
});

export type ParseOptions = OptionsOf<typeof parseOptions>;

/** Pages in flight for each worker: enough that a slow page does not leave the others idle. */
const READ_AHEAD = 8;

type Extras = Pick<PageJob, "figuresFolder" | "overlay"> & { stem?: string; onCount?: (pages: number) => void };

/** One choice of parser and options, for any number of documents. It fetches the models once, when a page needs them. */
export class ParseRun {
  readonly workers: Workers;
  readonly #options: z.output<typeof parseOptions>;
  readonly #listeners: Listeners;
  readonly #parser: ParserSpec;
  #models: Promise<void> | undefined;
  #modelRun: ModelRun | undefined;

  private constructor(given: ParseOptions, options: z.output<typeof parseOptions>, parser: ParserSpec) {
    this.workers = workersFor(given);
    this.#options = options;
    this.#listeners = given;
    this.#parser = parser;
  }

  static async start(given: ParseOptions): Promise<ParseRun> {
    const options = checked(parseOptions, given);
    const chosen = await specOf(options.parser, options);
    // A served model borrows its layout from `auto`, and falls back on it.
    const run = new ParseRun(
      given,
      options,
      isOutside(chosen) ? ((await specOf("auto", options)) as ParserSpec) : chosen,
    );
    if (isOutside(chosen) || options.assist !== undefined || options.analyseFigures) {
      const { ModelRun } = await import("./served/parse-with-models.ts");
      run.#modelRun = await ModelRun.start(chosen, options, run.workers, given);
    }
    if (options.parser === "ocr") await run.#fetchModels();
    return run;
  }

  /** How many pages to have under way, so that no served model waits. */
  get width(): number {
    return this.#modelRun?.width ?? 0;
  }

  /** The wanted pages in order. One that cannot be read comes as a failed page; a document that cannot, as an error. */
  async *pagesOf({ ref, name, bytes }: Source, { stem, onCount, ...images }: Extras = {}): AsyncGenerator<ParsedPage> {
    const { pages, lines, deadline } = this.#options;
    const abandoned = new AbortController();
    const signal = AbortSignal.any([abandoned.signal, this.#listeners.signal ?? abandoned.signal]);
    setMaxListeners(0, signal);
    const how = { deadline, signal, attachment: bytes };
    try {
      const pageCount = await this.#firstPool().run("countPages", ref, how);
      const numbers = pagesIn(pages, pageCount);
      onCount?.(numbers.length);
      const request = { stem: stem ?? name.slice(0, name.length - extname(name).length), pageCount, lines };
      const parsed = mapInOrder(numbers, READ_AHEAD * this.workers.threads.size + this.width, async (number) => {
        try {
          const job = { source: ref, number, parser: this.#parser, request, ...images };
          return await (this.#modelRun?.read(job, how, (own) => this.#read(own, how)) ?? this.#read(job, how));
        } catch (error) {
          if (signal.aborted || toPageloomError(error).code === "aborted") throw error;
          return { page: failedPage(number, toProblem(error)), figures: [] };
        }
      });
      yield* this.#modelRun?.linked(parsed) ?? parsed;
    } finally {
      abandoned.abort();
    }
  }

  #firstPool(): Workers["threads"] {
    return runsModels(this.#parser) && this.#parser.kind !== "auto" ? this.workers.processes : this.workers.threads;
  }

  async #read(job: PageJob, how: JobOptions): Promise<ParsedPage> {
    if (job.parser.kind !== "auto") return this.#firstPool().run("parsePage", job, how);
    const parsed = await this.workers.threads.run("parsePageWithoutModels", job, how);
    if (parsed) return parsed;
    this.#models ??= this.#fetchModels();
    await this.#models;
    return this.workers.processes.run("parsePage", job, how);
  }

  async #fetchModels(): Promise<void> {
    const { prepareOcr } = await import("../parse/ocr/parsers.ts");
    const missing = await prepareOcr(this.#listeners);
    if (missing && this.#parser.kind === "ocr") throw new PageloomError("missing-model", missing);
    if (missing) this.#listeners.onNotice?.(`${missing} Until then, scans are read by Tesseract.`);
  }
}

/**
 * A document's pages, one by one and in order, as soon as each is read. They are not assembled: paragraphs and tables
 * are not tied across pages, and headings are ranked within their page. Leaving the loop cancels the rest.
 *
 * @example
 * for await (const page of parsePages("manual.pdf")) console.log(toMarkdown(page));
 */
export async function* parsePages(input: DocumentInput, options: ParseOptions = {}): AsyncGenerator<Page> {
  try {
    const run = await ParseRun.start(options);
    const progress = { task: "Parsing", done: 0, total: 0, unit: "pages" };
    const onCount = (total: number): void => void Object.assign(progress, { total });
    for await (const { page } of run.pagesOf(await sourceOf(input, options), { onCount })) {
      options.onProgress?.({ ...progress, done: ++progress.done });
      yield page;
    }
  } catch (error) {
    throw options.signal?.aborted
      ? new PageloomError("aborted", "The work was cancelled.", { cause: error })
      : toPageloomError(error);
  }
}

/**
 * Parses a PDF, scan or photo on worker threads. A page that cannot be read has the status `failed`; a document that
 * cannot be opened throws a `PageloomError`.
 *
 * @example
 * const markdown = toMarkdown(await parse("report.pdf", { pages: "1-10" }));
 */
export async function parse(input: DocumentInput, options: ParseOptions = {}): Promise<Document> {
  const assembling = import("../parse/assemble.ts");
  const pages: Page[] = [];
  for await (const page of parsePages(input, options)) pages.push(page);
  return (await assembling).assemble(pages, nameOf(input));
}
