import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Store } from "../corpus/store.ts";
import type { MixSettings } from "../curate/mix/manifest.ts";
import type { Account } from "../curate/mix/shares.ts";
import { PageloomError } from "../document/errors.ts";
import type { Stage } from "./recipes.ts";
import { readRecord, writeRecord } from "./stored.ts";

const RECORD = "run.json";

/** What a stage trains on. */
export interface StageData {
  /** With their repeats. */
  records: number;
  /** For a mix: its planned and realised shares. */
  account?: Account;
  /** For a targeted one: the diagnosis that tilted it, in a sentence. */
  verdict?: string;
  /** For the Hard samples: how many of the records they are, or were chosen from. */
  hard?: number;
}

export interface TrainedStage extends StageData {
  number: number;
  data: Stage["data"];
  steps: number;
  /** The mean reward on the probe records, by step. Step 0 is the weights that the stage began with. */
  probe: Record<number, number>;
  picked: number;
}

/** All that a run has to remember to be resumed. */
export interface Run {
  /** As the user gave them. A run is resumed only with the same. */
  settings: object;
  /** The kind of machine that it began on, whose defaults it keeps wherever it is resumed. */
  defaults?: "gpu" | "cpu";
  mix?: MixSettings;
  /** Of the corpus, when the run ended. */
  finishedAt?: string;
  stages: TrainedStage[];
  /** The stage under way, once its records are drawn. */
  drawn?: StageData & { number: number };
}

const runSchema = z.looseObject({ settings: z.looseObject({}), stages: z.array(z.unknown()) });

async function runIn(folder: string): Promise<Run | undefined> {
  return (await readRecord(join(folder, RECORD), runSchema)) as Run | undefined;
}

export function saveRun(folder: string, run: Run): Promise<void> {
  return writeRecord(join(folder, RECORD), run);
}

/** Remembers that a run learns from the corpus. */
export function noteRun(store: Store, folder: string): void {
  const known = store.setting<string[]>("trained") ?? [];
  store.remember("trained", [...new Set([...known, relative(store.path, folder)])]);
}

/** The folders of the runs that have learnt from the corpus, where they still are. */
export function runsOf(store: Store): string[] {
  return (store.setting<string[]>("trained") ?? []).map((folder) => join(store.path, folder)).filter(existsSync);
}

const namesIn = async (folder: string): Promise<string[]> => (existsSync(folder) ? readdir(folder) : []);

/**
 * The run that these settings mean. With `output` it is that folder's. Otherwise it is the newest in `runs` with the
 * same settings, unless that finished before the corpus last changed, and failing that a new one.
 */
export async function openRun(
  given: object,
  { output, runs, revision }: { output?: string; runs: string; revision: string },
): Promise<{ folder: string; run: Run }> {
  const settings = JSON.parse(JSON.stringify(given));
  const fresh: Run = { settings, stages: [] };
  if (output !== undefined) {
    const [folder, run] = [resolve(output), await runIn(output)];
    if (isDeepStrictEqual(run?.settings, settings)) return { folder, run: run as Run };
    if ((await namesIn(folder)).every((name) => name.startsWith("."))) return { folder, run: fresh };
    const keys = Object.keys({ ...run?.settings, ...settings });
    const changed = keys.filter((key) => !isDeepStrictEqual(Object(run?.settings)[key], settings[key]));
    throw new PageloomError(
      "would-overwrite",
      run ? `${folder} holds a run with another ${changed.join(", ")}.` : `${folder} is not empty, and holds no run.`,
      { hint: `Choose another output folder${run ? `, or resume it with the settings in its ${RECORD}` : ""}.` },
    );
  }
  const numbers = (await namesIn(runs)).filter((name) => /^\d+$/.test(name)).map(Number);
  for (const number of numbers.sort((a, b) => b - a)) {
    const folder = resolve(runs, String(number));
    const run = await runIn(folder);
    if (run && isDeepStrictEqual(run.settings, settings) && (run.finishedAt ?? revision) === revision)
      return { folder, run };
  }
  return { folder: resolve(runs, String((numbers[0] ?? 0) + 1)), run: fresh };
}
