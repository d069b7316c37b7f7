import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { z } from "zod";
import { SPLITS, type Split, type Splitting } from "../../corpus/splits.ts";
import { type Status, statusOf } from "../../corpus/status.ts";
import { type Ingested, type IngestTools, ingestInputs } from "../../curate/ingest/ingest.ts";
import { PageloomError } from "../../document/errors.ts";
import { type FailedInput, type Input, listInputs } from "../../io/inputs.ts";
import { checked, type OptionsOf } from "../options.ts";
import { sourceOf } from "../sources.ts";
import { inSession, runningOptions, type Session } from "./session.ts";

function isPattern(text: string): boolean {
  try {
    return Boolean(new RegExp(text, "u"));
  } catch {
    return false;
  }
}

export const intakeOptions = z.object({
  output: z.string().min(1).describe("the corpus folder, which is made if need be"),
  labels: z
    .string()
    .optional()
    .describe("existing truth: a folder of Markdown or JSON documents, or OmniDocBench JSON"),
  password: z.string().optional().describe("opens locked PDFs; it is not stored"),
  groupBy: z
    .string()
    .refine(isPattern, "write folder, or a regular expression")
    .optional()
    .describe("keep documents in one split: by folder, or by what a regular expression finds in their names"),
  splits: z
    .array(z.number().min(0))
    .length(3)
    .refine((shares) => shares.some(Boolean), "one share must be above 0")
    .optional()
    .describe("the shares of train, probe and test for new documents (default: 80,10,10)"),
  seed: z.int().min(0).optional().describe("the same seed gives the same splits (default: the corpus's, or 0)"),
  readmit: z.boolean().default(false).describe("take back documents that were removed"),
});

export const ingestOptions = z.object({ ...intakeOptions.shape, ...runningOptions.shape });

export type Remembered = Splitting & { groupBy?: string };

const DEFAULTS: Remembered = { seed: 0, shares: [80, 10, 10] };

export interface Listed {
  inputs: Input[];
  failed: FailedInput[];
}

export const groupsByFolder = (groupBy: string | undefined): boolean => groupBy?.toLowerCase() === "folder";

function grouper(groupBy: string | undefined): (input: Input) => string | undefined {
  if (groupBy === undefined) return () => undefined;
  if (groupsByFolder(groupBy)) return ({ path }) => `folder ${dirname(resolve(path)).split(/[\\/]/).at(-1)}`;
  const pattern = new RegExp(groupBy.normalize(), "u");
  return ({ stem }) => {
    const found = pattern.exec(stem.normalize());
    return found ? `name ${found[1] ?? found[0]}` : undefined;
  };
}

function toolsOf({ light, job, width, signal }: Session, password: string | undefined): IngestTools {
  const sourceFor = ({ path }: Input): ReturnType<typeof sourceOf> =>
    sourceOf(path === "-" ? process.stdin : path, { signal });
  return {
    width,
    async stampOf({ path }: Input): Promise<string | undefined> {
      const facts = path === "-" ? undefined : await stat(path);
      return facts?.isFile() ? `${facts.size} ${facts.mtimeMs} ${facts.ctimeMs}` : undefined;
    },
    read: async (input) => (await sourceFor(input)).bytes ?? readFile(input.path),
    inspect: (bytes, key) => light.run("inspect", { key: `given ${key}`, password }, { ...job, attachment: bytes }),
    survey: (page) => light.run("survey", page, job),
  };
}

/** With `only`, new documents go to that split, whatever shares the corpus has. */
export async function ingestStage(
  session: Session,
  listed: Listed,
  options: z.output<typeof intakeOptions>,
  only?: Split,
): Promise<Ingested & { labelled?: number }> {
  const { store, onNotice } = session;
  // A mistyped path is refused now, and not after hours of ingest.
  if (options.labels !== undefined) await stat(options.labels);
  const earlier = store.setting<Remembered>("splitting") ?? DEFAULTS;
  const splitting = {
    seed: options.seed ?? earlier.seed,
    shares: options.splits ?? earlier.shares,
    groupBy: options.groupBy ?? earlier.groupBy,
  };
  const groupOf = grouper(splitting.groupBy);
  // A split never changes, so a mistyped rule could not be put right afterwards.
  if (splitting.groupBy !== earlier.groupBy && listed.inputs.length > 0 && !listed.inputs.some(groupOf)) {
    throw new PageloomError("usage", `--group-by ${splitting.groupBy} finds nothing in the name of any document.`, {
      hint: `Write folder, or a regular expression that matches names such as ${listed.inputs[0].stem}.`,
    });
  }
  store.remember("splitting", splitting);
  if (only) splitting.shares = SPLITS.map((split) => Number(split === only));
  const settings = { ...session, splitting, groupOf, readmit: options.readmit };
  const result = await ingestInputs(store, listed.inputs, toolsOf(session, options.password), settings);
  result.failed.unshift(...listed.failed);
  if (result.withdrawn > 0)
    onNotice?.(`Left out because they were removed from the corpus: ${result.withdrawn}. --readmit takes them back.`);
  if (options.labels === undefined) return result;
  const { matched, unmatched } = await (await import("../../curate/ingest/labels.ts")).importLabels(
    store,
    options.labels,
  );
  if (unmatched.length > 0)
    onNotice?.(`Labels that are named after no usable page, such as ${unmatched[0]}: ${unmatched.length}.`);
  return { ...result, labelled: matched };
}

/** Adds documents to a corpus: links their duplicates, sets blank pages aside and gives each its split. */
export async function ingest(
  inputs: readonly string[],
  given: OptionsOf<typeof ingestOptions>,
): Promise<{ ingested: Ingested; status: Status }> {
  const options = checked(ingestOptions, given);
  const listed = await listInputs(inputs, options.output);
  return inSession(options.output, { create: true, lease: true }, { ...given, ...options }, async (session) => ({
    ingested: await ingestStage(session, listed, options),
    status: statusOf(session.store),
  }));
}
