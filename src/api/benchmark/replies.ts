import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { readIfPresent, sha256, writeAtomically } from "../../io/files.ts";

const FOLDER = ".pageloom-replies";
const FINISHED = "finished";

/** One model's raw replies, a file each. Those of a model with no revision last for one run and its resumption. */
export class Replies {
  readonly #folder: string;
  readonly #source: string;

  private constructor(folder: string, source: string) {
    this.#folder = folder;
    this.#source = source;
  }

  /** `source` stands for all that a reply depends on beside its question. */
  static async open(results: string, source: string, { lasting }: { lasting: boolean }): Promise<Replies> {
    const folder = join(results, FOLDER, sha256(source).slice(0, 16));
    if (!lasting && existsSync(join(folder, FINISHED))) await rm(folder, { recursive: true });
    return new Replies(folder, source);
  }

  /** The stored reply to a question, or else a new one. A failure is never stored. */
  async answer<T>(question: unknown, ask: () => Promise<T>): Promise<T> {
    const path = join(this.#folder, `${sha256(JSON.stringify([this.#source, question]))}.reply`);
    const stored = await readIfPresent(path);
    if (stored) return JSON.parse(stored.toString());
    const reply = await ask();
    await writeAtomically(path, JSON.stringify(reply));
    return reply;
  }

  finish(): Promise<void> {
    return writeAtomically(join(this.#folder, FINISHED), "");
  }
}
