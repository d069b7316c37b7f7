import { type Clustering, clusteringOf } from "../../curate/cluster/clustering.ts";
import { isCropTask } from "../../curate/cluster/crop-traits.ts";
import { placer } from "../../curate/cluster/space.ts";
import type { Diagnosed, Diagnosis } from "../../curate/diagnose/diagnosis.ts";
import { RECORD_TASKS, type TrainingRecord } from "../../curate/export/records.ts";
import { candidatesOf } from "../../curate/mix/candidates.ts";
import { drawCopies } from "../../curate/mix/draw.ts";
import type { MixSettings } from "../../curate/mix/manifest.ts";
import { broadPlan, targetedPlan } from "../../curate/mix/plan.ts";
import { type Candidate, type Plan, Pool } from "../../curate/mix/pool.ts";
import { type Account, accountOf } from "../../curate/mix/shares.ts";
import { estimatedTokens, tokenCounter } from "../../curate/mix/tokens.ts";
import { readText } from "../../io/files.ts";
import { type FormatOptions, formatOptions, recordsByPage, writeExport } from "../corpus/export.ts";
import type { Session } from "../corpus/session.ts";
import { cropFeatures } from "./features.ts";

/** How many times each record is to be seen, by its id. Those that are never seen are absent. */
export type Copies = ReadonlyMap<string, number>;

export interface Drawn<More = unknown> {
  copies: Copies;
  account: Account & { budget: number } & More;
}

const STAGE_2_PART = 0.25;

export function exportOptionsFor({ shares, speech }: MixSettings, output?: string): FormatOptions {
  return formatOptions.parse({ output, speech, tasks: RECORD_TASKS.filter((task) => shares[task]) });
}

/** Exports each record as many times as it is to be seen. */
export function writeCopies(session: Session, options: FormatOptions, copies: Copies): ReturnType<typeof writeExport> {
  function* repeated(): Generator<TrainingRecord[]> {
    for (const records of recordsByPage(session, options, "Exporting the mix"))
      yield records.flatMap((record) => new Array(copies.get(record.id) ?? 0).fill(record));
  }
  return writeExport(session, options, repeated());
}

/** Draws either stage from the train split as it now is. */
export class Mixer {
  readonly candidates: ReadonlyMap<string, Candidate>;
  readonly pool: Pool;
  readonly poolTokens: number;
  readonly #settings: MixSettings;

  private constructor(candidates: Map<string, Candidate>, settings: MixSettings) {
    this.candidates = candidates;
    this.pool = new Pool([...candidates.values()]);
    this.poolTokens = Math.round(this.pool.tokensIn());
    this.#settings = settings;
  }

  /** The pages must have their clusters. */
  static async of(session: Session, settings: MixSettings): Promise<Mixer> {
    const { store } = session;
    const { tokenizer } = settings;
    const clustering = clusteringOf(store) as Clustering;
    const placers = new Map(
      Object.entries(clustering.crops).flatMap(([task, crops]) => (crops ? [[task, placer(crops.space)]] : [])),
    );
    const candidates = await candidatesOf(store, recordsByPage(session, exportOptionsFor(settings), "Mixing"), {
      countTokens: tokenizer
        ? await tokenCounter(await readText(store.blobs.pathOf(tokenizer.blob)), tokenizer.name)
        : estimatedTokens,
      cropClusterOf: async (record) =>
        isCropTask(record.task)
          ? placers.get(record.task)?.(await cropFeatures(session, record, clustering)).cluster
          : undefined,
      highError: store.setting<Diagnosed>("diagnosed")?.settings.highError ?? 0,
    });
    return new Mixer(candidates, settings);
  }

  broad(): Drawn {
    const { tokens = this.poolTokens } = this.#settings;
    return this.#drawn("stage1", broadPlan(this.pool, tokens, this.#settings), tokens);
  }

  targeted({ ranked, clusters, target }: Diagnosis): Drawn<{ target: string; hardShare: number }> {
    const { tokens = this.poolTokens, stage2Tokens = Math.ceil(STAGE_2_PART * tokens) } = this.#settings;
    const scores = new Map(ranked ? clusters.map(({ cluster, priority }) => [cluster, priority]) : []);
    const { plan, hardTokens } = targetedPlan(this.pool, stage2Tokens, scores, this.#settings);
    const { copies, account } = this.#drawn("stage2", plan, stage2Tokens);
    return { copies, account: { ...account, target, hardShare: hardTokens / (account.plannedTokens || 1) } };
  }

  #drawn(name: string, plan: Plan, budget: number): Drawn {
    const drawn = drawCopies(this.pool, plan, this.#settings.cap, `${this.#settings.seed} ${name}`);
    const copies = new Map<string, number>();
    for (const [id, candidate] of this.candidates) if (drawn.has(candidate)) copies.set(id, drawn.get(candidate) ?? 0);
    return { copies, account: { budget, ...accountOf(this.pool, plan, drawn) } };
  }
}
