import type { RecordTask } from "../curate/export/records.ts";
import { mean } from "../document/numbers.ts";
import { Random } from "../document/random.ts";

export interface Stage {
  /**
   * `broad` is the Stage I mix, and `targeted` the Stage II mix after a diagnosis of the weights so far. `hard` is the
   * Hard samples with replay. `middling` is those of them that the weights half get right, and is trained by GRPO.
   */
  data: "broad" | "targeted" | "hard" | "middling";
  /** Its learning rate, as a multiple of the run's. */
  rate: number;
  /** The vision tower's, as a multiple of the stage's. 0 freezes it. */
  vision: number;
}

/** MinerU2.5-Pro's vision rates are the paper's. The papers' own rates are for pre-training, so the rest are ours. */
export const RECIPES = {
  wevisdoc: [
    { data: "broad", rate: 1, vision: 0.1 },
    { data: "targeted", rate: 0.5, vision: 0 },
  ],
  "mineru2.5-pro": [
    { data: "broad", rate: 1, vision: 0.1 },
    { data: "hard", rate: 0.5, vision: 0.1 },
    { data: "middling", rate: 0.1, vision: 0.01 },
  ],
} as const satisfies Record<string, readonly Stage[]>;

export type RecipeName = keyof typeof RECIPES;

/** Peak learning rates for fine-tuning. */
export const RATES = { lora: 2e-4, full: 2e-5 };

/** DAPO's bounds on a token's change of probability, the upper one the wider. */
export const CLIP = [0.2, 0.28] as const;

/** Replayed records for each Hard one, from MinerU2.5-Pro. It trains on no whole pages, which count as text here. */
const REPLAY: Record<RecordTask, number> = { layout: 1 / 6, page: 50, region: 50, formula: 25, table: 10, figure: 4 };

export interface Sample {
  id: string;
  task: RecordTask;
}

/** Every Hard sample, and for each task its ratio of others from Stage I, as far as those go without repeating. */
export function withReplay(hard: readonly Sample[], broad: readonly Sample[], seed: number): Sample[] {
  const random = new Random(seed, "replay");
  const isHard = new Set(hard.map(({ id }) => id));
  const others = Map.groupBy(
    broad.filter(({ id }) => !isHard.has(id)),
    ({ task }) => task,
  );
  return [...Map.groupBy(hard, ({ task }) => task)].flatMap(([task, own]) => [
    ...own,
    ...random.shuffled(others.get(task) ?? []).slice(0, Math.round(own.length * REPLAY[task])),
  ]);
}

/** Whether a sample's rollouts can teach: they differ, and the model has neither mastered it nor no idea. */
export function isMiddling(rewards: readonly number[], [least, most]: readonly number[]): boolean {
  const average = mean(rewards);
  return new Set(rewards).size > 1 && average >= least && average <= most;
}
