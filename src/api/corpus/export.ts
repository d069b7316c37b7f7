import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { agreedFigures } from "../../corpus/figures.ts";
import { countPagesWhere, refOf, revisionOf } from "../../corpus/pages.ts";
import { labelledPages } from "../../corpus/selection.ts";
import { SPLITS } from "../../corpus/splits.ts";
import { RESOLUTIONS } from "../../corpus/woven.ts";
import { inDialect } from "../../curate/export/dialect-records.ts";
import {
  type Exported,
  type RecordWriter,
  writeJsonl,
  writeMarkdown,
  writeParquet,
} from "../../curate/export/export.ts";
import { RECORD_TASKS, recordsOf, type TrainingRecord, wordingOf } from "../../curate/export/records.ts";
import { isTrainer, TRAINERS } from "../../curate/export/trainer-names.ts";
import { PageloomError } from "../../document/errors.ts";
import { OutputFolder } from "../../io/output-folder.ts";
import { dialectOf } from "../../parse/served/dialects.ts";
import { DIALECT_NAMES, speechSchema } from "../../parse/served/settings.ts";
import { checked, type OptionsOf } from "../options.ts";
import { parserOptions, speechOf } from "../parsers.ts";
import { defaultSplit, isWoven, requireWoven, writeWoven } from "./qa-export.ts";
import { inSession, runningOptions, type Session } from "./session.ts";

export const formatOptions = z.object({
  output: z.string().min(1).optional().describe("where to write (default: export/<format> in the corpus)"),
  format: z
    .enum(["jsonl", "parquet", "markdown", "benchmark", "qa", ...TRAINERS])
    .default("jsonl")
    .describe("what to write"),
  split: z.enum([...SPLITS, "all"]).default("train"),
  tasks: z
    .array(z.enum(RECORD_TASKS))
    .min(1)
    .default([...RECORD_TASKS])
    .describe("which records"),
  plain: z.boolean().default(false).describe("no links, emphasis or figure links"),
  dpi: z.int().min(36).max(600).default(150).describe("the resolution of PDF pages' pictures"),
  resolution: z.enum(RESOLUTIONS).optional().describe("which pictures of woven pages, high by default"),
  speech: speechSchema.optional(),
});

export const exportOptions = z.object({
  ...formatOptions.omit({ speech: true }).shape,
  split: z
    .enum([...SPLITS, "all"])
    .optional()
    .describe("which pages: train by default and test for a benchmark, all only as markdown or a benchmark"),
  for: z
    .string()
    .optional()
    .describe(`in the prompts, picture sizes and syntax of a configured model or of ${DIALECT_NAMES.join(", ")}`),
  parsers: parserOptions.shape.parsers,
  ...runningOptions.shape,
});

export type FormatOptions = z.output<typeof formatOptions>;

/** An export inside the corpus, as it was last made. */
interface OwnExport {
  options: FormatOptions;
  revision: string;
  exported: Exported;
}

export function* recordsByPage(
  { store, onProgress }: Session,
  { split, tasks, format, speech, plain }: FormatOptions,
  task = `Exporting ${format}`,
): Generator<TrainingRecord[]> {
  const progress = {
    task,
    done: 0,
    total: countPagesWhere(store, "state = 'usable' AND split = ?", split),
    unit: "pages",
  };
  for (const page of labelledPages(store, split)) {
    const records = recordsOf(page, agreedFigures(store, page));
    yield (speech ? inDialect(records, dialectOf(speech), plain) : records).filter(({ task }) => tasks.includes(task));
    onProgress?.({ ...progress, done: ++progress.done });
  }
}

const isForTraining = (format: string): boolean => format !== "markdown" && format !== "benchmark";

function kindOf({ format, speech }: FormatOptions): string {
  return speech ? `${format}-${speech.dialect}` : format;
}

export async function writeExport(
  session: Session,
  options: FormatOptions,
  pages: Iterable<TrainingRecord[]> = recordsByPage(session, options),
): Promise<Exported> {
  const { store, light, job, width } = session;
  const { format, split, plain, dpi } = options;
  const own = join(store.path, "export", kindOf(options), isForTraining(format) ? "" : split);
  const folder = await OutputFolder.open(options.output ?? own);
  if (format === "markdown") return writeMarkdown(labelledPages(store, split), folder, plain);
  if (isWoven(format)) return writeWoven(session, format, { folder, split, resolution: options.resolution ?? "high" });
  const writer: RecordWriter = {
    folder,
    name: split,
    dpi,
    width,
    earlier: join(store.path, "export", kindOf({ ...options, format: "jsonl" })),
    wordingOf: (record) => wordingOf(record, plain),
    draw: (page, request) => light.run("draw", { ...refOf(store, page), ...request }, job),
  };
  if (isTrainer(format)) {
    const { writeForTrainer } = await import("../../curate/export/trainers.ts");
    return writeForTrainer(format, pages, writer, options.speech?.dialect);
  }
  return (format === "jsonl" ? writeJsonl : writeParquet)(pages, writer);
}

/** One export. Those inside the corpus are remembered, so that they can be kept up to date, and skipped when they are. */
export async function exportStage(session: Session, wanted: z.input<typeof formatOptions>): Promise<Exported> {
  const { store } = session;
  const options = formatOptions.parse(wanted);
  if (options.output !== undefined) return writeExport(session, options);
  const [name, revision] = [`${kindOf(options)} ${options.split}`, `${store.path} ${revisionOf(store)}`];
  const own = store.setting<Record<string, OwnExport>>("exports") ?? {};
  const last = own[name];
  if (
    !isWoven(options.format) &&
    last?.revision === revision &&
    JSON.stringify(last.options) === JSON.stringify(options) &&
    last.exported.files.every(existsSync)
  )
    return last.exported;
  const exported = await writeExport(session, options);
  store.remember("exports", { ...own, [name]: { options, revision, exported } });
  return exported;
}

/** Brings the exports inside the corpus up to date, as they were asked for. Those in `also` are made if they are new. */
export async function refreshExports(
  session: Session,
  also: readonly FormatOptions["format"][] = [],
): Promise<Record<string, Exported>> {
  const own = Object.entries(session.store.setting<Record<string, OwnExport>>("exports") ?? {});
  const wanted = new Map<string, z.input<typeof formatOptions>>([
    ...also.map((format) => [`${format} train`, { format }] as const),
    ...own.map(([name, { options }]) => [name, options] as const),
  ]);
  const exports: Record<string, Exported> = {};
  for (const [name, options] of wanted) exports[name] = await exportStage(session, options);
  return exports;
}

/**
 * Writes a split's accepted labels as chat JSONL with pictures, as Parquet, or as a folder of Markdown; or its woven
 * pages as a benchmark, or their questions as chat JSONL.
 */
export async function exportCorpus(corpus: string, given: OptionsOf<typeof exportOptions> = {}): Promise<Exported> {
  const options = checked(exportOptions, given);
  if (options.split === "all" && isForTraining(options.format)) {
    throw new PageloomError("usage", "Training records are never exported from all splits at once.", {
      hint: "Name one split, or use --format markdown or benchmark.",
    });
  }
  if (isTrainer(options.format) && (options.split ?? "train") !== "train")
    throw new PageloomError("usage", `Only the train split is exported for ${options.format}.`, {
      hint: "Use --format jsonl for the records of another split.",
    });
  if (options.for !== undefined && (options.format === "markdown" || isWoven(options.format)))
    throw new PageloomError("usage", `--for is for a parser's training records, not for --format ${options.format}.`, {
      hint: "Use --format jsonl or parquet.",
    });
  const speech = options.for === undefined ? undefined : speechOf(options.for, options.parsers);
  return inSession(corpus, { lease: options.output === undefined }, { ...given, ...options }, (session) => {
    const split = options.split ?? (isWoven(options.format) ? defaultSplit(session, options.format) : "train");
    if (isWoven(options.format)) requireWoven(session.store, split);
    return exportStage(session, { ...options, split, speech });
  });
}
