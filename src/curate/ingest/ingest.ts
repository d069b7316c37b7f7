import { basename, dirname, resolve } from "node:path";
import { addDocument, type NewDocument, recordSurvey, type Survey, stemIsTaken } from "../../corpus/documents.ts";
import { pagesWhere, refOf } from "../../corpus/pages.ts";
import type { Splitting } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import { Gate } from "../../io/chat/gate.ts";
import { sha256 } from "../../io/files.ts";
import type { FailedInput, Input } from "../../io/inputs.ts";
import type { PageRef } from "../../io/open-sources.ts";
import type { SourceDocument } from "../../io/source.ts";
import type { Listeners } from "../../run/progress.ts";
import { mapInOrder } from "../../run/streams.ts";
import { type Origin, originFinder } from "./origins.ts";

/** Raise it when a page would be surveyed differently. */
const SURVEY_VERSION = 1;

/** A file is read whole to be hashed and copied, however many pages a queue has under way. */
const MOST_FILES_IN_MEMORY = 8;

export interface Inspection {
  format: SourceDocument["format"];
  pageCount: number;
  /** A locked PDF without its lock, so that the corpus never needs the password again. */
  unlocked?: Uint8Array;
}

/** What ingest needs of the outside. */
export interface IngestTools {
  /** How many files or pages to have under way at once. */
  width: number;
  /** Changes whenever a file may have; undefined for what is no plain file. */
  stampOf(input: Input): Promise<string | undefined>;
  read(input: Input): Promise<Uint8Array>;
  inspect(bytes: Uint8Array, id: string): Promise<Inspection>;
  survey(page: PageRef): Promise<Survey>;
}

export interface IngestSettings extends Listeners {
  splitting: Splitting;
  /** What a document shares its split by, if anything. */
  groupOf(input: Input): string | undefined;
  /** Take back documents that were removed. */
  readmit: boolean;
}

export interface Ingested {
  added: number;
  /** Files whose content the corpus had already, under any name. */
  known: number;
  /** Files that were left out because their document was removed. */
  withdrawn: number;
  failed: FailedInput[];
}

type Arrival = {
  input: Input;
  stamp?: string;
  id: string;
  document?: Omit<NewDocument, "stem" | "source">;
  withdrawn?: true;
};

/** The document that a path held when it was last read. */
interface Version {
  id: string;
  stem: string;
  grouping: string;
}

function markedStem(stem: string, id: string): string {
  return `${stem}-${id.slice(0, 8)}`;
}

class Intake {
  readonly #store: Store;
  readonly #tools: IngestTools;
  readonly #settings: IngestSettings;
  readonly #originOf: (path: string) => Promise<Origin | undefined> = originFinder();
  readonly #reading: Gate;
  readonly #surveying: Gate;
  readonly #handingIn = new Gate(1);

  constructor(store: Store, tools: IngestTools, settings: IngestSettings) {
    this.#store = store;
    this.#tools = tools;
    this.#settings = settings;
    this.#reading = new Gate(Math.min(tools.width, MOST_FILES_IN_MEMORY));
    this.#surveying = new Gate(tools.width);
  }

  /** All the slow work on one file. It adds no document, so files can be prepared side by side. */
  async prepare(input: Input, onPage: (share: number) => void): Promise<Arrival> {
    const { database } = this.#store;
    const [path, stamp] = [resolve(input.path), await this.#tools.stampOf(input)];
    const seen = database.get<{ id: string; blob: string; stamp: string }>(
      "SELECT id, blob, stamp FROM files JOIN documents ON id = document WHERE path = ?",
      path,
    );
    if (stamp && seen && seen.stamp === this.#withBlobStamp(stamp, seen.blob)) return { input, id: seen.id };
    const copied = await this.#reading.pass(() => this.#copyIn(input));
    if (!("blob" in copied)) return { input, stamp: copied.withdrawn ? undefined : stamp, ...copied };
    const { id, blob, format, pageCount } = copied;
    const pages = await this.#surveyAll(id, blob, pageCount, () => onPage(1 / pageCount));
    const { group, parents = [], worn = false } = (await this.#originOf(path)) ?? {};
    return {
      input,
      stamp,
      id,
      document: { id, blob, format, pages, parents, worn, group: this.#settings.groupOf(input) ?? group },
    };
  }

  async #copyIn(
    input: Input,
  ): Promise<Pick<Arrival, "id" | "withdrawn"> | (Inspection & { id: string; blob: string })> {
    const bytes = await this.#tools.read(input);
    const id = sha256(bytes);
    if (this.#has("documents", id)) {
      await this.#repair(input, id, bytes);
      return { id };
    }
    if (this.#has("withdrawn", id) && !this.#settings.readmit) return { id, withdrawn: true };
    const { format, pageCount, unlocked } = await this.#tools.inspect(bytes, id);
    return { id, format, pageCount, blob: await this.#store.blobs.put(unlocked ?? bytes) };
  }

  /** Documents hand in their pages one after another, so that a worker has few open and only `width` are under way. */
  async #surveyAll(id: string, blob: string, pageCount: number, onPage: () => void): Promise<Survey[]> {
    const surveys: Promise<Survey>[] = [];
    await this.#handingIn.pass(async () => {
      for (let number = 1; number <= pageCount; number++) {
        await new Promise<void>((begun) => {
          const survey = this.#surveying.pass(() => {
            begun();
            return this.survey(id, blob, number);
          });
          survey.then(onPage, () => {});
          surveys.push(survey);
        });
      }
    });
    return Promise.all(surveys);
  }

  /** Stores a known document again if the corpus's copy is missing or damaged. */
  async #repair(input: Input, id: string, bytes: Uint8Array): Promise<void> {
    const { database, blobs } = this.#store;
    const stored = this.#blobOf(id);
    if (await blobs.isIntact(stored)) return;
    const blob = await blobs.put((await this.#tools.inspect(bytes, id)).unlocked ?? bytes);
    // A locked PDF need not come out the same twice when it is unlocked.
    if (blob !== stored) {
      database.run("UPDATE documents SET blob = ? WHERE blob = ?", blob, stored);
      await blobs.remove(stored);
    }
    this.#settings.onNotice?.(`The corpus's copy of ${input.path} was missing or damaged, and has been restored.`);
  }

  #blobOf(id: string): string {
    return this.#store.database.all<{ blob: string }>("SELECT blob FROM documents WHERE id = ?", id)[0].blob;
  }

  /** A file is read again when either it or the corpus's copy of it may have changed. */
  #withBlobStamp(stamp: string, blob: string): string {
    return `${stamp} ${this.#store.blobs.stampOf(blob)}`;
  }

  async survey(document: string, blob: string, number: number): Promise<Survey> {
    const store = this.#store;
    try {
      return await store.result(document, "survey", [number, SURVEY_VERSION], () =>
        this.#tools.survey(refOf(store, { blob, number })),
      );
    } catch (error) {
      if (endsTheRun(error)) throw error;
      return { width: 0, height: 0, problem: toProblem(error) };
    }
  }

  /** Files are admitted in the order given, so that splits and links do not depend on which was ready first. */
  admit({ input, stamp, id, document }: Arrival): "added" | "known" {
    const { database } = this.#store;
    const path = resolve(input.path);
    return database.transaction(() => {
      const isNew = document && !this.#has("documents", id);
      const earlier = database.get<Version>(
        "SELECT id, stem, grouping FROM files JOIN documents ON id = document WHERE path = ? AND id != ?",
        path,
        id,
      );
      if (earlier?.stem === input.stem) this.#succeed(earlier, input, id);
      if (isNew) {
        // A revision shares most of its text with the earlier version, however its pages have shifted.
        const group = document.group ?? earlier?.grouping;
        const named = { ...document, group, stem: this.#stemFor(input, document), source: sourceOf(input) };
        addDocument(this.#store, named, this.#settings.splitting);
        database.run("DELETE FROM results WHERE document = ? AND step = 'survey'", id);
      }
      const stamps = stamp && this.#withBlobStamp(stamp, this.#blobOf(id));
      if (stamps) database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?)", path, stamps, id);
      return isNew ? "added" : "known";
    });
  }

  /** A changed file takes over its name, also when it was changed back, and its earlier version stays under another. */
  #succeed(earlier: Version, { path, stem }: Input, id: string): void {
    const { database } = this.#store;
    const marked = markedStem(stem, earlier.id);
    database.run("UPDATE documents SET stem = ? WHERE id = ?", marked, earlier.id);
    database.run("UPDATE documents SET stem = ? WHERE stem = ?", stem, markedStem(stem, id));
    database.run("UPDATE pages SET revision = revision + 1 WHERE document = ?", earlier.id);
    this.#settings.onNotice?.(
      `${path} has changed. Its earlier version stays in the corpus as ${marked}; \`pageloom remove\` withdraws it.`,
    );
  }

  #stemFor({ path, stem }: Input, { id, pages }: Pick<NewDocument, "id" | "pages">): string {
    if (!stemIsTaken(this.#store, stem, pages.length)) return stem;
    const marked = markedStem(stem, id);
    this.#settings.onNotice?.(`Another document or page has the name of ${path}, so this one is ${marked}.`);
    return marked;
  }

  #has(table: "documents" | "withdrawn", id: string): boolean {
    return this.#store.database.get(`SELECT 1 FROM ${table} WHERE id = ?`, id) !== undefined;
  }
}

/** The name of the folder that a file was found under. */
function sourceOf({ path, stem }: Input): string {
  return path === "-" ? "stdin" : basename(resolve(dirname(path), "../".repeat(stem.split("/").length - 1)));
}

/** Adds documents to a corpus. A file that it has seen unchanged costs one look at it and one at its copy. */
export async function ingestInputs(
  store: Store,
  inputs: readonly Input[],
  tools: IngestTools,
  settings: IngestSettings,
): Promise<Ingested> {
  const intake = new Intake(store, tools, settings);
  for (const page of [...pagesWhere(store, "problem NOT NULL AND state = 'failed'")])
    recordSurvey(store, page, await intake.survey(page.document, page.blob, page.number));
  const result: Ingested = { added: 0, known: 0, withdrawn: 0, failed: [] };
  let done = 0;
  const advance = (share: number): void => {
    done += share;
    settings.onProgress?.({ task: "Ingesting", done, total: inputs.length, unit: "documents" });
  };
  const arrivals = mapInOrder(inputs, tools.width, (input) =>
    intake.prepare(input, advance).catch((error): FailedInput => {
      if (endsTheRun(error)) throw error;
      return { path: input.path, problem: toProblem(error) };
    }),
  );
  for await (const arrival of arrivals) {
    if ("problem" in arrival) result.failed.push(arrival);
    else result[arrival.withdrawn ? "withdrawn" : intake.admit(arrival)]++;
    if (!("document" in arrival)) advance(1);
  }
  return result;
}
