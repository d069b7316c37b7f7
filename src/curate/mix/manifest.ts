import type { Store } from "../../corpus/store.ts";
import type { Speech } from "../../parse/served/settings.ts";
import type { Trainer } from "../export/trainer-names.ts";
import type { BroadSettings, TargetedSettings } from "./plan.ts";
import type { Account } from "./shares.ts";

export interface MixSettings extends BroadSettings, TargetedSettings {
  /** Stage I's budget. By default, the pool's own tokens with duplicates counted once. */
  tokens?: number;
  /** Stage II's. By default, a part of Stage I's. */
  stage2Tokens?: number;
  /** The corpus keeps a copy, as a blob. Without one, tokens are estimated. */
  tokenizer?: { name: string; blob: string };
  speech?: Speech;
  format?: "jsonl" | Trainer;
  seed: number;
}

export interface MixedStage extends Account {
  /** What was asked for. `plannedTokens` is less where the cap left no room. */
  budget: number;
  /** Relative to the corpus. */
  file: string;
}

/** How the mixes were made, and what they came to. */
export interface Manifest {
  settings: MixSettings;
  /** In the pool, with duplicates counted once. */
  poolTokens: number;
  stage1: MixedStage;
  /** Only after a diagnosis. */
  stage2?: MixedStage & { target: string; hardShare: number };
}

/** `clustering` is the id of the clusters that its numbers mean. */
export function lastMix(store: Store): { key: string; manifest: Manifest; clustering?: string } | undefined {
  return store.setting("mix");
}
