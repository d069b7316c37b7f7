import { appendFile, mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PageloomError } from "../document/errors.ts";
import { readIfPresent, sha256, writeAtomically } from "./files.ts";

const RECORD = ".pageloom-written";

/**
 * A folder that results are written to. It keeps a record of what it wrote, and replaces a file only while that is
 * still as it was written: a user's own file, or one that they edited since, is never overwritten.
 */
export class OutputFolder {
  readonly path: string;
  readonly #written: Set<string>;

  private constructor(path: string, written: Set<string>) {
    this.path = path;
    this.#written = written;
  }

  static async open(path: string): Promise<OutputFolder> {
    await mkdir(path, { recursive: true });
    const record = await readFile(join(path, RECORD), { encoding: "utf8", flag: "a+" });
    return new OutputFolder(path, new Set(record.split("\n")));
  }

  /** Whether `name`, a path inside the folder, is free or holds what an earlier run wrote. */
  async mayWrite(name: string): Promise<boolean> {
    const present = await readIfPresent(join(this.path, name));
    return !present || this.#written.has(entry(name, present));
  }

  /** Writes a whole file or nothing, and returns its path. */
  async write(name: string, data: string | Uint8Array): Promise<string> {
    const path = join(this.path, name);
    const wanted = entry(name, data);
    const present = await readIfPresent(path);
    if (present && entry(name, present) === wanted) return path;
    if (present && !this.#written.has(entry(name, present))) {
      throw new PageloomError("would-overwrite", `${path} was not written by Pageloom, or was changed since.`, {
        hint: "Move it away, or choose another output folder.",
      });
    }
    // Recorded first, so that a file is never there without its record.
    if (!this.#written.has(wanted)) await appendFile(join(this.path, RECORD), `${wanted}\n`);
    this.#written.add(wanted);
    await writeAtomically(path, data);
    return path;
  }
}

function entry(name: string, data: string | Uint8Array): string {
  return `${sha256(data).slice(0, 32)} ${JSON.stringify(name)}`;
}
