import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { z } from "zod";
import { pagesWhere, type StoredPage } from "../corpus/pages.ts";
import type { Lineup } from "../corpus/status.ts";
import { crosscheckPages } from "../curate/crosscheck/crosscheck.ts";
import type { Expert } from "../curate/crosscheck/hear.ts";
import { endsTheRun, toProblem } from "../document/errors.ts";
import type { Problem } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { CORPUS_DATABASE, type FailedInput, listInputs } from "../io/inputs.ts";
import { type BuildOptions, buildOptions } from "./build.ts";
import { courtOf } from "./corpus/court.ts";
import { refreshExports } from "./corpus/export.ts";
import { ingestStage, type Listed } from "./corpus/ingest.ts";
import { inSession, type Session } from "./corpus/session.ts";
import { checked } from "./options.ts";
import { specOf } from "./parsers.ts";
import type { OutsideExpert } from "./served/experts.ts";
import { countedInputs, writeSample } from "./served/sample.ts";

const SAMPLE_PAGES = 4;

type Options = z.output<typeof buildOptions>;

/** A served model's or a command's share, if it is asked about every page. */
export interface ParserEstimate {
  name: string;
  /** Why it gave no answer. */
  problem?: Problem;
  /** The codes of what was wrong with its answers. */
  defects: string[];
  hours: number;
  inputTokens: number;
  outputTokens: number;
}

export interface Estimate {
  documents: number;
  pages: number;
  /** How many pages the figures are scaled up from. */
  sampled: number;
  hours: number;
  diskBytes: number;
  parsers: ParserEstimate[];
  failed: FailedInput[];
}

async function hoursFor(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 3_600_000;
}

/** The pages go one at a time, so the server is assumed to keep its pace at the full concurrency. */
async function tried(expert: OutsideExpert, sample: readonly StoredPage[], scale: number): Promise<ParserEstimate> {
  const defects = new Set<string>();
  let problem: Problem | undefined;
  const hours = await hoursFor(async () => {
    try {
      for (const page of sample) for (const { code } of (await expert.readOrFail(page)).problems) defects.add(code);
    } catch (error) {
      if (endsTheRun(error)) throw error;
      problem = toProblem(error);
    }
  });
  const { requests = 0, inputTokens = 0, outputTokens = 0 } = expert.model?.client.usage ?? {};
  // A page's crops were asked about together, which has used some of the concurrency already.
  const spare = Math.max(1, expert.concurrency / Math.max(1, requests / sample.length));
  const tokens = { inputTokens: Math.round(inputTokens * scale), outputTokens: Math.round(outputTokens * scale) };
  return { name: expert.name, problem, defects: [...defects], hours: problem ? 0 : (hours * scale) / spare, ...tokens };
}

async function bytesMade({ store }: Session): Promise<number> {
  const folder = join(store.path, "export");
  const files = await Promise.all((await readdir(folder, { recursive: true })).map((name) => stat(join(folder, name))));
  const sql =
    "SELECT (SELECT total(length(output)) FROM results) + (SELECT total(length(verdict)) FROM verdicts) AS bytes";
  return (
    sum(files.map((file) => (file.isFile() ? file.size : 0))) + (store.database.get<{ bytes: number }>(sql)?.bytes ?? 0)
  );
}

/** The lineup that the build would have, less its folders, which hold no answers under the sample's names. */
async function lineupFor(options: Options): Promise<Partial<Lineup>> {
  const earlier = existsSync(join(options.output, CORPUS_DATABASE))
    ? await inSession(options.output, { lease: false }, options, async ({ store }) =>
        store.setting<Partial<Lineup>>("chosen"),
      )
    : undefined;
  const { target = earlier?.target, experts = earlier?.experts, policy = earlier?.policy } = options;
  const specs = await Promise.all([target ?? [], experts ?? []].flat().map((name) => specOf(name, options)));
  const runs = (name: string | undefined): boolean =>
    specs.some((spec) => spec.name === name && spec.kind !== "folder");
  return {
    target: runs(target) ? target : undefined,
    experts: experts?.some(runs) ? experts.filter(runs) : undefined,
    policy,
  };
}

async function estimateIn(session: Session, listed: Listed, folder: string, options: Options): Promise<Estimate> {
  const { store, heavy } = session;
  const counted = await countedInputs(session, listed, options.password);
  const pages = sum(counted.documents.map((document) => document.pages));
  const totals = { documents: counted.documents.length, pages, failed: counted.failed };
  if (pages === 0) return { ...totals, sampled: 0, hours: 0, diskBytes: 0, parsers: [] };
  await writeSample(session, counted, SAMPLE_PAGES, folder);
  const intake = { ...options, labels: undefined, splits: [1, 0, 0] };
  const ingesting = await hoursFor(async () => ingestStage(session, await listInputs([folder], undefined), intake));
  const sample = [...pagesWhere(store, "1")];
  const [court, scale] = [await courtOf(session, options), pages / sample.length];
  const parsers: ParserEstimate[] = [];
  for (const expert of [court.target, ...court.experts])
    if ("deskFor" in expert) parsers.push(await tried(expert as OutsideExpert, sample, scale));
  const answers = ({ name }: Expert): boolean => !parsers.some((parser) => parser.name === name && parser.problem);
  const checking = await hoursFor(async () => {
    if (answers(court.target))
      await crosscheckPages(store, { ...court, experts: court.experts.filter(answers) }, session);
    await refreshExports(session, ["jsonl", "parquet"]);
  });
  const local = ((ingesting + checking) * scale) / Math.max(1, heavy.size / sample.length);
  const diskBytes = Math.round(sum(counted.documents.map(({ bytes }) => bytes)) + (await bytesMade(session)) * scale);
  return {
    ...totals,
    sampled: sample.length,
    hours: Math.max(local, ...parsers.map(({ hours }) => hours)),
    diskBytes,
    parsers,
  };
}

/**
 * What `build` would cost, from building a few of the pages in a temporary folder. Those pages do go to the
 * configured parsers. The corpus is left as it is.
 */
export async function estimateBuild(inputs: readonly string[], given: BuildOptions): Promise<Estimate> {
  // The sample is timed here, and no copy of it goes to a shared store.
  const asked = { ...checked(buildOptions, given), queue: undefined };
  const options = { ...asked, ...(await lineupFor(asked)) };
  const listed = await listInputs(inputs, options.output);
  const scratch = await mkdtemp(join(tmpdir(), "pageloom-"));
  try {
    await mkdir(join(scratch, "sample"));
    return await inSession(
      join(scratch, "corpus"),
      { create: true, lease: true },
      { ...given, ...options },
      (session) => estimateIn(session, listed, join(scratch, "sample"), options),
    );
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
