import { basename } from "node:path";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { readMarkdown } from "../document/markdown/read.ts";
import { sum } from "../document/numbers.ts";
import { Chromium } from "../io/browser.ts";
import { readText } from "../io/files.ts";
import { mapInOrder } from "../run/streams.ts";
import { paintGallery } from "../synth/content/pictures.ts";
import { collectSupply, type Passage, type Supply, stockFor } from "../synth/content/supplied.ts";
import type { Outcome } from "../synth/dataset.ts";
import { type DatasetSummary, DatasetWriter } from "../synth/dataset-writer.ts";
import { loadTypefaces } from "../synth/fonts.ts";
import { languagesFor, type Plan, planDocument, repertoireFor } from "../synth/plan.ts";
import { Press } from "../synth/press.ts";
import type { Program } from "../synth/programs/author.ts";
import { type Language, specificationSchema } from "../synth/specification.ts";
import { checked, jobsOption, type OptionsOf, seedOption } from "./options.ts";
import { wearOptions } from "./synth-options.ts";
import { workersFor } from "./workers.ts";

export const synthOptions = z.object({
  output: z.string().min(1).describe("folder for the images, PDFs and labels"),
  count: z.int().min(1).max(1_000_000).default(100).describe("pages to make"),
  seed: seedOption,
  ...specificationSchema.shape,
  text: z.array(z.string()).optional().describe("text or Markdown files to take the words from"),
  corpus: z.string().optional().describe("a corpus whose accepted training labels supply the words"),
  templates: z.array(z.string()).optional().describe("HTML files to use as page programs"),
  ...wearOptions.shape,
  chromium: z.string().optional().describe("path of Chromium or Chrome (default: the one on PATH)"),
  jobs: jobsOption,
});

export type SynthOptions = OptionsOf<typeof synthOptions> & {
  /** More text to take the words from. */
  passages?: Iterable<Passage> | AsyncIterable<Passage>;
};

/** Pages printed at once. More saves little, and every page's PDF carries the fonts of its whole batch. */
const BATCH_PAGES = 24;
/** A run gives up when this many pages in a row are rejected. */
const HOPELESS_RUN = 48;

/**
 * Makes pages with exact labels: an image, a PDF, Markdown and a JSON document for each.
 *
 * @example
 * await synthesise({ output: "maths", count: 500, languages: ["zh-Hans"], features: ["maths"] });
 */
export async function synthesise(options: SynthOptions): Promise<DatasetSummary> {
  const settings = checked(synthOptions, options);
  const { count, seed, dpi, severity, tracks } = settings;
  const repertoire = repertoireFor(settings, await Promise.all((settings.templates ?? []).map(loadTemplate)));
  const typefaces = await loadTypefaces(languagesFor(settings).some((language) => language !== "en"));
  const supply = await collectSupply(passagesOf(settings, options.passages ?? []), typefaces.canPrint);
  if (supply.unusable > 0)
    options.onNotice?.(
      `Left out ${supply.unusable} blocks of the given text, for characters that the fonts lack or invalid LaTeX.`,
    );
  if (settings.text || settings.corpus) checkSupply(supply, languagesFor(settings), options.onNotice);
  const dataset = await DatasetWriter.open(settings.output, tracks);
  const { threads } = workersFor(options);
  // Setting a page in the browser costs about as much as checking and rendering it in a worker.
  const tabs = Math.ceil(threads.size * 0.75);
  const [chromium, gallery] = await Promise.all([Chromium.launch(settings.chromium), paintGallery(seed)]);
  const press = new Press(chromium, { programs: new Map(repertoire), typefaces, supply, gallery }, tabs);
  let [planned, made, rejectedRun] = [0, 0, 0];
  const nextPlan = (mostPages: number): Plan => planDocument(seed, planned++, settings, repertoire, mostPages);
  const make = async (plans: Plan[]): Promise<[Plan, Outcome][]> => {
    const outcomes = await threads.run(
      "finishBatch",
      { ...(await press.print(plans)), dpi, severity, tracks },
      { signal: options.signal },
    );
    return plans.map((plan, index) => [plan, outcomes[index]]);
  };
  try {
    while (made < count) {
      for await (const results of mapInOrder(batches(count - made, nextPlan), threads.size + 1, make)) {
        for (const [{ pageCount }, outcome] of results) {
          await dataset.add(outcome, pageCount);
          rejectedRun = "rejected" in outcome ? rejectedRun + pageCount : 0;
          made += "rejected" in outcome ? 0 : pageCount;
          if ("rejected" in outcome && rejectedRun >= HOPELESS_RUN) throw hopeless(outcome.rejected.detail);
        }
        options.onProgress?.({ task: "Making pages", done: made, total: count, unit: "pages" });
      }
    }
  } finally {
    await chromium.close();
  }
  return dataset.close();
}

function checkSupply(supply: Supply, languages: readonly Language[], onNotice?: (message: string) => void): void {
  const unserved = new Set(languages.filter((language) => stockFor(language, supply).paragraph.length === 0));
  if (unserved.size === new Set(languages).size) {
    throw new PageloomError(
      "invalid-data",
      `The given text has no usable paragraph in ${[...unserved].join(" or ")}.`,
      {
        hint: "Check that it is UTF-8 text, or a corpus with accepted training pages, and check --languages.",
      },
    );
  }
  if (unserved.size > 0)
    onNotice?.(
      `The given text has nothing for ${[...unserved].join(", ")}: those pages get generated words. Leave them out with --languages.`,
    );
}

function* batches(pages: number, nextPlan: (mostPages: number) => Plan): Generator<Plan[]> {
  for (let left = pages; left > 0;) {
    const plans: Plan[] = [];
    while (left > 0 && sum(plans.map(({ pageCount }) => pageCount)) < BATCH_PAGES) {
      plans.push(nextPlan(left));
      left -= plans[plans.length - 1].pageCount;
    }
    yield plans;
  }
}

async function loadTemplate(path: string, index: number): Promise<[kind: string, program: Program]> {
  const { templateProgram } = await import("../synth/programs/template.ts");
  return [`template${index + 1}`, templateProgram(await readText(path), path)];
}

async function* passagesOf(
  { text = [], corpus }: z.output<typeof synthOptions>,
  others: NonNullable<SynthOptions["passages"]>,
): AsyncGenerator<Passage> {
  for (const file of text) yield { parent: basename(file), contents: readMarkdown(await readText(file)) };
  if (corpus) yield* trainingPassages(corpus);
  yield* others;
}

/** Probe and test pages never lend their text, or a model trained on the result would have seen them. */
async function* trainingPassages(path: string): AsyncGenerator<Passage> {
  const corpus = await (await import("./corpus/open.ts")).openCorpus(path);
  try {
    for (const { accepted, document, contents } of corpus.pages("train"))
      if (accepted) yield { parent: document, contents };
  } finally {
    corpus.close();
  }
}

function hopeless(detail: string): PageloomError {
  return new PageloomError("invalid-data", `${HOPELESS_RUN} pages in a row were rejected. The last: ${detail}`, {
    hint: "Check the templates and text that you gave, or ask for fewer features.",
  });
}
