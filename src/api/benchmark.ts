import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { z } from "zod";
import { PageloomError, toPageloomError } from "../document/errors.ts";
import type { Problem } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { OutputFolder } from "../io/output-folder.ts";
import { speechSchema } from "../parse/served/settings.ts";
import { mapInOrder } from "../run/streams.ts";
import { type BenchmarkRow, benchmarkRows } from "../score/benchmarks/mosaicdoc/table.ts";
import type { PageOutcome } from "../score/evaluation.ts";
import { type ExamPage, examPagesOf } from "./benchmark/pages.ts";
import { Replies } from "./benchmark/replies.ts";
import { sit } from "./benchmark/sit.ts";
import { sitterOf, takesQuestions } from "./benchmark/sitter.ts";
import { evaluateOptions } from "./evaluate/options.ts";
import { scoreAll } from "./evaluate/score-all.ts";
import type { ScoreJob } from "./evaluate/score-step.ts";
import { type AnyParserSpec, isOutside } from "./load-parser.ts";
import { checked, jobsOption, type OptionsOf, seedOption } from "./options.ts";
import { parserOptions, specOf } from "./parsers.ts";
import { answerSourceOf } from "./served/named.ts";

const TASKS = ["questions", "text"] as const;

export const benchmarkOptions = z.object({
  models: z
    .array(z.string().min(1))
    .min(1)
    .describe("served models from the settings; any other parser takes only the text tasks"),
  output: z.string().min(1).default("benchmark-results").describe("where answers and scores are kept"),
  protocol: z.enum(["mosaicdoc"]).default("mosaicdoc").describe("how to score"),
  tasks: z
    .array(z.enum(TASKS))
    .min(1)
    .default([...TASKS])
    .describe("questions (VQA, localisation) and text (OCR, reading order)"),
  gold: z.boolean().default(false).describe("only what people have checked"),
  anlsThreshold: evaluateOptions.shape.anlsThreshold,
  seed: seedOption,
  jobs: jobsOption,
  ...parserOptions.shape,
});

export type BenchmarkOptions = OptionsOf<typeof benchmarkOptions>;
type Options = BenchmarkOptions & z.output<typeof benchmarkOptions>;

export interface ModelRecord {
  name: string;
  /** Its answer files, which `eval --protocol mosaicdoc` reads too. */
  folder: string;
  /** Questions to which no reply could be read. They score 0. */
  unreadable: number;
  /** Requests that the server refused, and pages that a parser could not read. They score 0. */
  failed: { page: string; problem: Problem }[];
}

export interface BenchmarkResult {
  pages: number;
  questions: number;
  models: ModelRecord[];
  rows: BenchmarkRow[];
}

function repliesFor(spec: AnyParserSpec, folder: string, { onNotice }: Options): Promise<Replies> {
  if (!isOutside(spec)) return Replies.open(folder, JSON.stringify(spec), { lasting: false });
  const lasting = spec.settings.revision !== undefined;
  if (!lasting)
    onNotice?.(`${spec.name} has no revision in the settings, so each new run will ask it everything again.`);
  const speech = spec.kind === "served" && speechSchema.parse(spec.settings);
  return Replies.open(folder, JSON.stringify([answerSourceOf(spec, 0), speech]), { lasting });
}

interface Examined extends ModelRecord {
  replies: Replies;
  results: PageOutcome[];
}

async function examine(spec: AnyParserSpec, pages: readonly ExamPage[], options: Options): Promise<Examined> {
  const { name } = spec;
  const folder = await OutputFolder.open(
    join(options.output, name.replace(/^\.|[^\p{L}\p{N}._-]/gu, encodeURIComponent)),
  );
  const replies = await repliesFor(spec, folder.path, options);
  const sitter = sitterOf(spec, replies, options);
  const record: ModelRecord = { name, folder: folder.path, unreadable: 0, failed: [] };
  const jobs: ScoreJob[] = [];
  const sittings = mapInOrder(pages, sitter.width, async (page) => ({ page, ...(await sit(sitter, page)) }));
  for await (const { page, sheet, unreadable, problems } of sittings) {
    const file = await folder.write(`${page.id}.json`, `${JSON.stringify(sheet)}\n`);
    jobs.push({
      protocol: "mosaicdoc",
      truth: sitter.answer ? page.truth : { ...page.truth, questions: [] },
      files: [file],
    });
    record.unreadable += unreadable;
    record.failed.push(...problems.map((problem) => ({ page: page.id, problem })));
    options.onProgress?.({ task: `Asking ${name}`, done: jobs.length, total: pages.length, unit: "pages" });
  }
  const results = await scoreAll(jobs, options);
  for (const [at, { problem }] of results.entries()) if (problem) record.failed.push({ page: pages[at].id, problem });
  return { ...record, replies, results };
}

async function run(path: string, options: Options): Promise<BenchmarkResult> {
  const specs = await Promise.all([...new Set(options.models)].map((name) => specOf(name, options)));
  const pages = await examPagesOf(path, options);
  const idle = pages.some(({ truth }) => truth.paragraphs) ? undefined : specs.find((spec) => !takesQuestions(spec));
  if (idle)
    throw new PageloomError("usage", `${idle.name} only reads pages, and this run has nothing but questions.`, {
      hint: "Questions need a served model of the general dialect.",
    });
  const examined: Examined[] = [];
  for (const spec of specs) examined.push(await examine(spec, pages, options));
  const result: BenchmarkResult = {
    pages: pages.length,
    questions: sum(pages.map(({ truth }) => truth.questions.length)),
    models: examined.map(({ replies: _, results: __, ...record }) => record),
    rows: benchmarkRows(pages, examined, options.seed),
  };
  await (await OutputFolder.open(options.output)).write("scores.json", `${JSON.stringify(result, null, 2)}\n`);
  // Only now, or a model that had finished would be asked again when a later one's outage is over.
  for (const { replies, failed } of examined) if (failed.length === 0) await replies.finish();
  return result;
}

/**
 * Puts models through a benchmark that `exportCorpus` wrote, and scores them by task, question type, language and kind
 * of publication. An interrupted run resumes with the replies that it has.
 *
 * @example
 * const { rows } = await benchmark("./bench", { models: ["qwen"], parsers: { qwen: { url: "http://localhost:8000/v1" } } });
 */
export async function benchmark(path: string, given: BenchmarkOptions): Promise<BenchmarkResult> {
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, given.signal ?? ended.signal]);
  setMaxListeners(0, signal);
  try {
    return await run(path, { ...given, ...checked(benchmarkOptions, given), signal });
  } catch (error) {
    throw toPageloomError(error);
  } finally {
    ended.abort();
  }
}
