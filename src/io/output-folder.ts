import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { appendFile, open, rm } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { PageloomError } from "../document/errors.ts";
import { DiskMap } from "./disk-map.ts";
import { hashOf, makeFolder, sha256, writeAtomically } from "./files.ts";

const RECORD = ".pageloom-written";

/** Starts the name of each series of training records. */
export const RECORDS_SERIES = "jsonl";

type Data = string | Uint8Array;

/** A line of the record. One with a hash comes before a file is written, and one with a key after. */
interface Entry {
  name: string;
  hash?: string;
  key?: string;
  series?: string;
}

/** A line at a time, since a large export's record is longer than a string can be. */
async function* entriesIn(folder: string, flags: string): AsyncGenerator<Entry> {
  const file = await open(join(folder, RECORD), flags);
  // A line that a crash cut short is skipped: its file was not yet written.
  for await (const line of file.readLines()) if (/^\{"name":".*"\}$/.test(line)) yield JSON.parse(line);
}

/** The paths of the training records and pictures that were exported to a folder. */
export async function* exportedTo(folder: string): AsyncGenerator<string> {
  if (!existsSync(join(folder, RECORD))) return;
  for await (const { name, series } of entriesIn(folder, "r"))
    if (series?.startsWith(RECORDS_SERIES)) yield join(folder, name);
}

/**
 * A folder that results are written to. It keeps a record of what it wrote, and replaces or removes a file only while
 * that is still as it was written: a user's own file, or one that they edited since, is never touched.
 */
export class OutputFolder {
  readonly path: string;
  readonly #written = new DiskMap();
  /** Each file's last entry, as JSON. */
  readonly #latest = new DiskMap();

  private constructor(path: string) {
    this.path = path;
  }

  static async open(path: string): Promise<OutputFolder> {
    await makeFolder(path);
    const folder = new OutputFolder(path);
    for await (const entry of entriesIn(path, "a+")) folder.#note(entry);
    return folder;
  }

  /** Whether `name`, a path inside the folder, is free or holds what an earlier run wrote. */
  async mayWrite(name: string): Promise<boolean> {
    return this.#isOurs(name, await hashOf(join(this.path, name)));
  }

  /** Writes a whole file or nothing, and returns its path. */
  async write(name: string, data: Data | AsyncIterable<Data>): Promise<string> {
    const path = join(this.path, name);
    const present = await hashOf(path);
    const whole = typeof data === "string" || data instanceof Uint8Array;
    if (whole && present === sha256(data)) return path;
    if (!this.#isOurs(name, present)) {
      throw new PageloomError("would-overwrite", `${path} was not written by Pageloom, or was changed since.`, {
        hint: "Move it away, or choose another output folder.",
      });
    }
    await writeAtomically(path, this.#recorded(name, whole ? [data] : data));
    return path;
  }

  /** Whether the file is there, as `writeFor` made it for this key. */
  isCurrent(name: string, key: string): boolean {
    const latest: Partial<Entry> = JSON.parse(this.#latest.get(name) ?? "{}");
    return latest.key === key && existsSync(join(this.path, name));
  }

  /** Writes a file of a series, such as one export. `key` stands for all that its content depends on. */
  async writeFor(series: string, key: string, name: string, data: Data | AsyncIterable<Data>): Promise<void> {
    await this.write(name, data);
    await this.#append({ name, key, series });
  }

  /** Removes the files of a series that are no longer wanted. */
  async prune(series: string, wanted: Pick<DiskMap, "has">): Promise<void> {
    for (const latest of this.#latest.values()) {
      const { name, series: own }: Entry = JSON.parse(latest);
      if (own !== series || wanted.has(name) || isAbsolute(name) || name.split(/[\\/]/).includes("..")) continue;
      if (await this.mayWrite(name)) await rm(join(this.path, name), { force: true });
      await this.#append({ name });
    }
  }

  #isOurs(name: string, hash: string | undefined): boolean {
    return hash === undefined || this.#written.has(`${hash} ${name}`);
  }

  /** The data, recorded once it has all passed and so before its file takes its name. */
  async *#recorded(name: string, chunks: Iterable<Data> | AsyncIterable<Data>): AsyncGenerator<Data> {
    const hash = createHash("sha256");
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
    await this.#append({ name, hash: hash.digest("hex") });
  }

  async #append(entry: Entry): Promise<void> {
    await appendFile(join(this.path, RECORD), `\n${JSON.stringify(entry)}`);
    this.#note(entry);
  }

  #note(entry: Entry): void {
    if (entry.hash) this.#written.set(`${entry.hash} ${entry.name}`);
    this.#latest.set(entry.name, JSON.stringify(entry));
  }
}
