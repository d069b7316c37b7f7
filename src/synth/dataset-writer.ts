import { OutputFolder } from "../io/output-folder.ts";
import type { RejectionReason } from "./compile/rejection.ts";
import { MANIFEST, type Outcome } from "./dataset.ts";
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
  readonly #lines: Record<string, string[]> = { [REJECTS]: [], [MANIFEST]: [] };

  private constructor(folder: OutputFolder) {
    this.#folder = folder;
    this.summary = { output: folder.path, images: 0, rejected: {} };
  }

  static async open(path: string, tracks: boolean): Promise<DatasetWriter> {
    const folder = await OutputFolder.open(path);
    if (tracks)
      await folder.write(
        "labels/tracks.json",
        `${JSON.stringify({ tracks: TRACKS.map(({ name, captures }) => ({ name, simulated: captures.length > 0 })) }, null, 2)}\n`,
      );
    return new DatasetWriter(folder);
  }

  async add(outcome: Outcome, pages = 1): Promise<void> {
    if ("rejected" in outcome) {
      const { reason } = outcome.rejected;
      this.summary.rejected[reason] = (this.summary.rejected[reason] ?? 0) + pages;
      this.#lines[REJECTS].push(`${JSON.stringify(outcome.rejected)}\n`);
      return;
    }
    await Promise.all(outcome.files.map(([path, data]) => this.#folder.write(path, data)));
    this.#lines[MANIFEST].push(...outcome.samples.map((sample) => `${JSON.stringify(sample)}\n`));
    this.summary.images += outcome.samples.length;
  }

  async close(): Promise<DatasetSummary> {
    for (const [name, lines] of Object.entries(this.#lines)) await this.#folder.write(name, lines.join(""));
    return this.summary;
  }
}
