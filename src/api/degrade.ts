import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { z } from "zod";
import { pageOf } from "../document/blocks.ts";
import { PageloomError, toPageloomError, toProblem } from "../document/errors.ts";
import { readDocumentJson } from "../document/json-schema.ts";
import { readMarkdown } from "../document/markdown/read.ts";
import type { Page } from "../document/model.ts";
import { fileNamed, hashOf, readText } from "../io/files.ts";
import { type FailedInput, type Input, listInputs } from "../io/inputs.ts";
import { mapInOrder } from "../run/streams.ts";
import { MANIFEST, type Outcome, readManifest, type Sample } from "../synth/dataset.ts";
import { type DatasetSummary, DatasetWriter } from "../synth/dataset-writer.ts";
import type { DegradeJob } from "../synth/degrade-page.ts";
import { CAPTURES } from "../synth/specification.ts";
import { checked, jobsOption, type OptionsOf, seedOption } from "./options.ts";
import { sourceOf } from "./sources.ts";
import { wearOptions } from "./synth-options.ts";
import { workersFor } from "./workers.ts";

export const degradeOptions = z.object({
  output: z.string().min(1).describe("folder for the worn images and their labels"),
  labels: z.string().optional().describe("folder of <stem>.json or <stem>.md labels to carry over"),
  captures: z
    .array(z.enum(CAPTURES))
    .min(1)
    .default([...CAPTURES])
    .describe("capture paths to draw from"),
  copies: z.int().min(1).max(100).default(1).describe("worn copies of each page"),
  ...wearOptions.shape,
  seed: seedOption,
  password: z.string().optional().describe("opens locked PDFs"),
  jobs: jobsOption,
});

export type DegradeOptions = OptionsOf<typeof degradeOptions>;

export interface DegradeSummary extends DatasetSummary {
  failed: FailedInput[];
}

/** A file to wear, with the folder that may hold its labels and, if it is one of our own images, its record. */
interface Original extends Input {
  labels?: string;
  sample?: Sample;
}

type PageJob = Pick<DegradeJob, "source" | "number" | "label" | "facts">;

/**
 * Makes worn copies of pages, as if printed, scanned, sent or photographed, that can still be read in full.
 * A folder that `synthesise` wrote brings its labels and groups with it.
 *
 * @example
 * await degrade(["pages"], { output: "photos", captures: ["photo"], copies: 2 });
 */
export async function degrade(paths: readonly string[], options: DegradeOptions): Promise<DegradeSummary> {
  const settings = checked(degradeOptions, options);
  const { originals, failed } = await originalsIn(paths, settings);
  const dataset = await DatasetWriter.open(settings.output, settings.tracks);
  const { threads } = workersFor(options);
  const { signal } = options;
  const { dpi, seed, severity, copies } = settings;
  const fail = (path: string, error: unknown): [] => {
    if (toPageloomError(error).code === "aborted") throw error;
    failed.push({ path, problem: toProblem(error) });
    return [];
  };
  let [done, total] = [0, originals.length];

  async function* pageJobs(): AsyncGenerator<PageJob> {
    for (const original of originals) {
      const jobs = await jobsFor(original, settings.password, (source) =>
        threads.run("countPages", source, { signal }),
      ).catch((error) => fail(original.path, error));
      total += jobs.length - 1;
      if (original.labels && jobs.some(({ label }) => !label))
        options.onNotice?.(`${original.labels} has no label for ${original.path}; its copies have none.`);
      yield* jobs;
    }
  }

  const wear = (job: PageJob): Promise<Outcome[]> =>
    threads
      .run(
        "degradePage",
        { ...job, dpi, seed, severity, copies, captures: settings.tracks ? "tracks" : settings.captures },
        { signal },
      )
      .catch((error) => fail(job.source.path ?? job.facts.id, error));
  for await (const outcomes of mapInOrder(pageJobs(), 2 * threads.size, wear)) {
    for (const outcome of outcomes) await dataset.add(outcome);
    options.onProgress?.({ task: "Wearing pages", done: ++done, total, unit: "pages" });
  }
  return { ...(await dataset.close()), failed };
}

async function originalsIn(
  paths: readonly string[],
  { output, labels }: z.output<typeof degradeOptions>,
): Promise<{ originals: Original[]; failed: FailedInput[] }> {
  if (labels && !existsSync(labels))
    throw new PageloomError("not-found", `There is no folder of labels at ${labels}.`, { hint: "Check the path." });
  if (paths.includes("-"))
    throw new PageloomError("usage", "degrade does not read standard input.", { hint: "Save the document to a file." });
  const datasets = paths.filter((path) => existsSync(join(path, MANIFEST)) && existsSync(join(path, "images")));
  const samples = new Map<string, Pick<Original, "sample" | "labels">>();
  for (const folder of datasets) {
    if (resolve(folder) === resolve(output))
      throw new PageloomError("usage", `The copies would replace the pages in ${folder}.`, {
        hint: "Choose another output folder.",
      });
    for (const sample of await readManifest(folder))
      samples.set(join(folder, sample.image), { sample, labels: sample.label && join(folder, "labels") });
  }
  const { inputs, failed } = await listInputs(
    paths.map((path) => (datasets.includes(path) ? join(path, "images") : path)),
    output,
  );
  return { originals: inputs.map((input) => ({ ...input, labels, ...samples.get(input.path) })), failed };
}

async function jobsFor(
  { path, stem, labels, sample }: Original,
  password: string | undefined,
  countPages: (source: PageJob["source"]) => Promise<number>,
): Promise<PageJob[]> {
  const { ref: source, name } = await sourceOf(path, { password });
  const pageCount = await countPages(source);
  const sha256 = (await hashOf(path)) as string;
  const labelStem = sample?.id ?? stem;
  const whole = labels ? await readLabels(labels, labelStem, pageCount === 1) : [];
  const { kind, language, features, parents, charts, group = sha256 } = sample ?? {};
  const jobs: PageJob[] = [];
  for (let number = 1; number <= pageCount; number++) {
    const label =
      whole.find((page) => page.number === number) ??
      (labels ? await readLabels(labels, `${labelStem}_p${number}`, true) : [])[0];
    const facts = {
      id: pageCount > 1 ? `${stem}_p${number}` : stem,
      group,
      kind,
      language,
      features,
      parents,
      charts,
      source: { name, sha256, page: number },
    };
    jobs.push({ source, number, label: label && { ...label, number: 1 }, facts });
  }
  return jobs;
}

/** Markdown does not say where pages end, so it serves only for a single page. */
async function readLabels(folder: string, stem: string, singlePage: boolean): Promise<Page[]> {
  const [json, markdown] = [".json", ".md"].map((extension) => fileNamed(folder, stem, extension));
  if (json) return readDocumentJson(await readText(json), json).pages;
  return singlePage && markdown ? [pageOf(1, readMarkdown(await readText(markdown)), "imported")] : [];
}
