import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { OutputFolder } from "../io/output-folder.ts";
import type { Rejected, RejectionReason } from "./compile/rejection.ts";
import { MANIFEST, type Outcome, readManifest, type Sample } from "./dataset.ts";
import { TRACKS } from "./specification.ts";

const REJECTS = "rejected.jsonl";

export interface DatasetSummary {
  output: string;
  /** How many images were written. */
  images: number;
  /** How many pages were turned away, by reason. `rejected.jsonl` has the details. */
  rejected: Partial<Record<RejectionReason, number>>;
}

/** Writes outcomes to a folder as they come, and the manifest last: a folder with one is complete. */
export class DatasetWriter {
  readonly summary: DatasetSummary;
  readonly #folder: OutputFolder;
  /** By id, starting with what earlier runs left in the folder. */
  readonly #samples: Map<string, Sample>;
  readonly #rejects: Rejected[] = [];

  private constructor(folder: OutputFolder, earlier: readonly Sample[]) {
    this.#folder = folder;
    this.#samples = new Map(earlier.map((sample) => [sample.id, sample]));
    this.summary = { output: folder.path, images: 0, rejected: {} };
  }

  static async open(path: string, tracks: boolean): Promise<DatasetWriter> {
    const folder = await OutputFolder.open(path);
    if (tracks)
      await folder.write(
        "labels/tracks.json",
        `${JSON.stringify({ tracks: TRACKS.map(({ name, captures }) => ({ name, simulated: captures.length > 0 })) }, null, 2)}\n`,
      );
    return new DatasetWriter(folder, existsSync(join(path, MANIFEST)) ? await readManifest(path) : []);
  }

  async add(outcome: Outcome, pages = 1): Promise<void> {
    if ("rejected" in outcome) {
      const { reason } = outcome.rejected;
      this.summary.rejected[reason] = (this.summary.rejected[reason] ?? 0) + pages;
      this.#rejects.push(outcome.rejected);
      return;
    }
    await Promise.all(outcome.files.map(([path, data]) => this.#folder.write(path, data)));
    for (const sample of outcome.samples) await this.#replace(sample);
    this.summary.images += outcome.samples.length;
  }

  /** An earlier image of this id in another format would be left beside a label that is no longer its own. */
  async #replace(sample: Sample): Promise<void> {
    const stale = this.#samples.get(sample.id)?.image;
    this.#samples.set(sample.id, sample);
    if (stale && stale !== sample.image && (await this.#folder.mayWrite(stale)))
      await rm(join(this.#folder.path, stale), { force: true });
  }

  async close(): Promise<DatasetSummary> {
    await this.#folder.write(REJECTS, jsonLines(this.#rejects));
    await this.#folder.write(MANIFEST, jsonLines([...this.#samples.values()]));
    return this.summary;
  }
}

function jsonLines(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}
