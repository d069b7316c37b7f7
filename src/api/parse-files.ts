import { extname, posix } from "node:path";
import { z } from "zod";
import { endsTheRun, PageloomError, toPageloomError, toProblem } from "../document/errors.ts";
import type { Page, Problem } from "../document/model.ts";
import { type FailedInput, FIGURES_SUFFIX, type Input, listInputs } from "../io/inputs.ts";
import { OutputFolder } from "../io/output-folder.ts";
import { assemble } from "../parse/assemble.ts";
import { mapInOrder } from "../run/streams.ts";
import { formatOptions, formatted } from "./formats.ts";
import { checked, type OptionsOf } from "./options.ts";
import { ParseRun, parseOptions } from "./parse.ts";
import { sourceOf } from "./sources.ts";

const EXTENSIONS = {
  md: ".md",
  json: ".json",
  html: ".html",
  chunks: ".chunks.jsonl",
  "content-list": "_content_list.json",
};

const { parser, ...readingOptions } = parseOptions.shape;

export const parseFilesOptions = z.object({
  output: z.string().min(1).optional().describe("where to write; one input and no folder prints"),
  parser,
  ...formatOptions.shape,
  figures: z.boolean().default(true).describe("do not save figures as image files"),
  overlay: z.boolean().default(false).describe("also save each page with its blocks and their order drawn on it"),
  ...readingOptions,
});

export interface ParsedFile {
  input: string;
  /** The file that was written. */
  output?: string;
  /** The result itself, when there is no output folder. */
  text?: string;
  pages: number;
  /** Of the pages that are not `ok`. */
  problems: (Problem & { page: number; status: Page["status"] })[];
}

/** Where the user keeps a `report.md` of their own, ours is `report.pdf.md`. */
async function freeStem({ stem, path }: Input, folder: OutputFolder, extension: string): Promise<string> {
  return (await folder.mayWrite(stem + extension)) ? stem : stem + (extname(path) || ".parsed");
}

/** Parses files and folders (`-` is standard input) and writes a file for each. One bad input does not stop the rest. */
export async function parseFiles(
  paths: readonly string[],
  given: OptionsOf<typeof parseFilesOptions> = {},
): Promise<{ files: ParsedFile[]; failed: FailedInput[] }> {
  const options = checked(parseFilesOptions, given);
  const { inputs, failed } = await listInputs(paths, options.output);
  if (!options.output && (inputs.length + failed.length > 1 || options.overlay)) {
    throw new PageloomError("usage", `${options.overlay ? "Overlays" : "Several documents"} cannot be printed.`, {
      hint: "Name a folder with -o.",
    });
  }
  const run = await ParseRun.start(given);
  const folder = options.output === undefined ? undefined : await OutputFolder.open(options.output);
  const savesFigures = folder && options.figures && !options.plain && options.format !== "chunks";
  const progress = { done: 0, counted: 0, files: 0 };

  async function parseOne(input: Input): Promise<ParsedFile> {
    const source = await sourceOf(input.path === "-" ? process.stdin : input.path, {
      ...options,
      signal: given.signal,
    });
    const extension = EXTENSIONS[options.format];
    const stem = folder ? await freeStem(input, folder, extension) : input.stem;
    if (stem !== input.stem)
      given.onNotice?.(`${input.stem}${extension} is your own file, so the result is ${stem}${extension}.`);
    const images = stem + FIGURES_SUFFIX;
    const onCount = (count: number): void =>
      void Object.assign(progress, { counted: progress.counted + count, files: progress.files + 1 });
    const extras = {
      stem: input.stem,
      figuresFolder: savesFigures ? posix.basename(images) : undefined,
      overlay: options.overlay,
      onCount,
    };
    const pages: Page[] = [];
    for await (const { page, figures, overlay } of run.pagesOf(source, extras)) {
      pages.push(page);
      for (const { name, bytes } of figures) await folder?.write(`${images}/${name}`, bytes);
      if (overlay) await folder?.write(`${images}/p${page.number}-overlay.png`, overlay);
      const total = Math.round((progress.counted * inputs.length) / progress.files);
      given.onProgress?.({ task: "Parsing", done: ++progress.done, total, unit: "pages" });
    }
    const text = await formatted(assemble(pages, source.name), options);
    const problems = pages.flatMap(({ number, status, problems }) =>
      problems.map((problem) => ({ page: number, status, ...problem })),
    );
    const result = folder ? { output: await folder.write(stem + extension, text) } : { text };
    return { input: input.path, ...result, pages: pages.length, problems };
  }

  const files: ParsedFile[] = [];
  const attempts = mapInOrder(inputs, 2 * run.workers.threads.size + run.width, (input) =>
    parseOne(input).catch((error): FailedInput => {
      if (endsTheRun(error)) throw toPageloomError(error);
      return { path: input.path, problem: toProblem(error) };
    }),
  );
  for await (const result of attempts) "problem" in result ? failed.push(result) : files.push(result);
  return { files, failed };
}
