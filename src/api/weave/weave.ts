import { join, resolve } from "node:path";
import { z } from "zod";
import type { StoredPage } from "../../corpus/pages.ts";
import { beginRun, endRun, runNumber } from "../../corpus/runs.ts";
import type { Store } from "../../corpus/store.ts";
import { PUBLICATIONS } from "../../corpus/woven-page.ts";
import type { Ingested } from "../../curate/ingest/ingest.ts";
import type { Decomposition } from "../../curate/weave/decompose.ts";
import { LINK_LENGTH } from "../../curate/weave/filter.ts";
import { issuesOf } from "../../curate/weave/issues.ts";
import { similarityRequest } from "../../curate/weave/judge.ts";
import { publisherSchema } from "../../curate/weave/publishers.ts";
import { type WeaveTools, type Weaving, weaveIssues } from "../../curate/weave/weave.ts";
import { type Input, listInputs } from "../../io/inputs.ts";
import { autoParser } from "../../parse/auto.ts";
import { prepareOcr } from "../../parse/ocr/parsers.ts";
import { Model } from "../../parse/served/model.ts";
import type { ServedSettings } from "../../parse/served/settings.ts";
import { textParser } from "../../parse/text-parser.ts";
import { groupsByFolder, ingestStage, intakeOptions, type Remembered } from "../corpus/ingest.ts";
import { type Reported, reportStage } from "../corpus/report.ts";
import { inSession, runningOptions, type Session } from "../corpus/session.ts";
import { bareRefOf, WOVEN_FOLDER } from "../corpus/woven-pictures.ts";
import { checked, type OptionsOf } from "../options.ts";
import { parserOptions } from "../parsers.ts";
import { askForJson } from "../served/ask.ts";
import { answerSourceOf, chatModels, servedModel } from "../served/named.ts";
import { editionReader } from "./editions.ts";
import { writeWovenFiles } from "./files.ts";

/** Raise it when the same parse of a page would be decomposed differently. */
const VERSION = 1;

const RUNS = "weave run";

/** The linker that is no model. */
const LEXICAL = "lexical";

export const weaveOptions = z.object({
  ...intakeOptions.omit({ labels: true }).shape,
  publication: z
    .enum(PUBLICATIONS)
    .optional()
    .describe("what the documents are (default: told from the size of their type)"),
  publishers: z.record(z.string(), publisherSchema).default({}).describe("CSS selectors for each publisher's HTML"),
  linkLength: z.number().positive().default(LINK_LENGTH).describe("page widths beyond which a level link is invalid"),
  maxPages: z.int().min(1).default(4).describe("the most pages that one article runs over"),
  similarity: z.number().min(0).max(1).default(0.8).describe("parts on adjacent pages are joined above this"),
  linker: z
    .string()
    .optional()
    .describe(
      `a served model that judges that similarity, or ${LEXICAL} for shared words (default: the first chat model, if any)`,
    ),
  dpi: z
    .number()
    .min(72)
    .max(600)
    .default(200)
    .describe("of a PDF page's high picture; its other has 50% to 90% of it"),
  pictures: z.boolean().default(true).describe("leave the pages' pictures until a later command needs them"),
  overlay: z.boolean().default(false).describe("also draw each page's articles and links"),
  ...parserOptions.shape,
  ...runningOptions.shape,
});

type Options = z.output<typeof weaveOptions>;

export interface Weaved extends Reported {
  ingested: Ingested;
  weaving: Weaving;
  /** Where the pages' JSON, pictures and overlays are, in a folder for each document. */
  folder: string;
}

/** Reads the text layer in a thread, and only a page that needs OCR in a process, with the models fetched then. */
async function readerOf(session: Session, options: Options): Promise<Pick<WeaveTools, "read" | "fingerprint">> {
  const { store, light, heavy, job, onNotice } = session;
  const ocr = { device: options.device, recogniser: options.recogniser, languages: options.languages };
  const layer = await textParser.fingerprint();
  let pixels: Promise<string> | undefined;
  async function prepare(): Promise<string> {
    const missing = await prepareOcr(session);
    if (missing) onNotice?.(`${missing} Until then, scans are read by Tesseract.`);
    return autoParser(ocr).fingerprint();
  }
  async function read(page: StoredPage): Promise<Decomposition> {
    const { document, number } = page;
    const ref = bareRefOf(store, page);
    const plain = await store.result(document, "decompose", [number, VERSION, layer], () =>
      light.run("decomposePage", ref, job),
    );
    if (plain) return plain;
    pixels ??= prepare();
    const recognise = (): Promise<Decomposition | undefined> => heavy.run("decomposePage", { ...ref, ocr }, job);
    return (await store.result(document, "decompose", [number, VERSION, await pixels], recognise)) as Decomposition;
  }
  return { read, fingerprint: `${VERSION} ${await autoParser(ocr).fingerprint()}` };
}

function judgeOf({ store, signal, onNotice }: Session, name: string, settings: ServedSettings): WeaveTools["judge"] {
  const model = new Model(name, settings, { signal });
  const source = answerSourceOf({ name, kind: "served", settings }, runNumber(store, RUNS));
  return {
    source,
    forIssue:
      ({ pages: [{ page }] }) =>
      async (earlier, later) => {
        const answer = <T>(question: unknown, ask: () => Promise<T>): Promise<T> =>
          store.result(page.document, `link ${name}`, [source, question], ask);
        const reply = await askForJson(model, { answer }, similarityRequest(earlier, later), settings.attempts);
        if (!reply) onNotice?.(`Some of ${name}'s replies could not be read; shared words decided those joins.`);
        return reply?.similarity;
      },
  };
}

/** The input that each document came from. Standard input leaves no path behind, and is known by its source. */
function inputsByDocument({ database }: Store, inputs: readonly Input[]): Map<string, Input> {
  const documentsOf = ({ path }: Input): { id: string }[] =>
    path === "-"
      ? database.all("SELECT id FROM documents WHERE source = 'stdin'")
      : database.all("SELECT document AS id FROM files WHERE path = ?", resolve(path));
  return new Map(
    inputs
      .toReversed()
      .flatMap((input) => documentsOf(input).map(({ id }) => [id, input] as const))
      .reverse(),
  );
}

/**
 * Adds newspapers and magazines to a corpus and takes them apart: words, lines and elements with their boxes, reading
 * order within each article, and articles across pages. Pages that are already woven from the same inputs are skipped.
 *
 * @example
 * await weave(["./issues"], { output: "./corpus" });
 * for (const article of (await openCorpus("./corpus")).articles()) console.log(article.headline);
 */
export async function weave(inputs: readonly string[], given: OptionsOf<typeof weaveOptions>): Promise<Weaved> {
  const options = checked(weaveOptions, given);
  const { output, linker = chatModels(options.parsers)[0] ?? LEXICAL } = options;
  const served = linker === LEXICAL ? undefined : { name: linker, settings: servedModel(linker, options.parsers) };
  const listed = await listInputs(inputs, output);
  return inSession(output, { create: true, lease: true }, { ...given, ...options }, async (session) => {
    const { store, light, job, width, onProgress, onNotice } = session;
    const ingested = await ingestStage(session, listed, options);
    const documents = inputsByDocument(store, listed.inputs);
    const { seed, groupBy } = store.setting<Remembered>("splitting") as Remembered;
    const foldersAreIssues = groupsByFolder(groupBy);
    const editionBeside = editionReader({ publishers: options.publishers, foldersAreIssues, onNotice });
    beginRun(store, RUNS);
    const tools: WeaveTools = {
      width,
      ...(await readerOf(session, options)),
      editionOf: (document) => editionBeside(documents.get(document) as Input),
      weave: (input) => light.run("weavePage", input, job),
      judge: served && judgeOf(session, served.name, served.settings),
      publish: (woven) => writeWovenFiles(session, woven, options),
    };
    const issues = issuesOf(store, [...documents.keys()]);
    const weaving = await weaveIssues(store, issues, tools, { ...options, seed, onProgress, onNotice });
    endRun(store, RUNS);
    return { ingested, weaving, folder: join(output, WOVEN_FOLDER), ...(await reportStage(session)) };
  });
}
