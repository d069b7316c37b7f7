import { access } from "node:fs/promises";
import type { z } from "zod";
import { sharedNameOf, shelfIn } from "../../corpus/shared-copies.ts";
import type { Store } from "../../corpus/store.ts";
import { PageloomError, toProblem } from "../../document/errors.ts";
import type { SourceRef } from "../../io/open-sources.ts";
import { openSharedStore, type SharedStore } from "../../io/shared/store.ts";
import type { Executor, InputOf, JobOptions, OutputOf } from "../../run/pool.ts";
import type { Listeners } from "../../run/progress.ts";
import { Coordinator } from "../../run/queue/coordinator.ts";
import { Link } from "../../run/queue/link.ts";
import type { Lane } from "../../run/queue/protocol.ts";
import type { steps } from "../steps.ts";
import type { queueOptions } from "./options.ts";
import {
  equipmentFor,
  laneOf,
  type Need,
  needOf,
  onMachine,
  ownEdition,
  type SharedSource,
  type StepInput,
} from "./routes.ts";

type Steps = typeof steps;

type Options = z.output<typeof queueOptions> & { queue: string } & Listeners;

/** This many documents are remembered as being in the shared store. An older one is looked for there again. */
const MOST_REMEMBERED = 20_000;

/** A session's way to the workers of a queue. */
export class Fleet {
  readonly #coordinator: Coordinator;
  readonly #shared: SharedStore | undefined;
  readonly #size: number;
  readonly #lanes = new Map<string, Promise<Lane>>();
  readonly #offered = new Map<string, Promise<SharedSource>>();

  private constructor(link: Link, shared: SharedStore | undefined, options: Options) {
    this.#coordinator = new Coordinator(link, options);
    this.#shared = shared;
    this.#size = options.inFlight;
  }

  static async open(options: Options): Promise<Fleet> {
    const shared = options.blobs === undefined ? undefined : await openSharedStore(options.blobs);
    return new Fleet(await Link.open(options.queue, await ownEdition()), shared, options);
  }

  /** It leaves to `local` the steps that do not travel, and any on a document that is not the corpus's own. */
  executorFor(store: Store, local: Executor<Steps>): Executor<Steps> {
    const run = async <Name extends keyof Steps>(
      step: Name,
      input: InputOf<Steps, Name>,
      options?: JobOptions,
    ): Promise<OutputOf<Steps, Name>> => {
      const given = (input ?? {}) as StepInput;
      const [need, { source }] = [needOf(step, given), given];
      if (!need || (source && !isBlob(store, source))) return local.run(step, input, options);
      const lane = await this.#laneFor(need, given);
      const queued = { ...onMachine(given), shared: source && (await this.#offer(store, source.key)) };
      return this.#coordinator.executorFor<Steps>(lane).run(step, queued as never, options);
    };
    return { size: this.#size, run };
  }

  close(): Promise<void> {
    return this.#coordinator.close();
  }

  #laneFor(need: Need, input: StepInput): Promise<Lane> {
    const equipment = equipmentFor(input);
    const key = JSON.stringify([need, equipment]);
    return this.#lanes.getOrInsertComputed(key, () => laneOf(need, equipment));
  }

  #offer(store: Store, hash: string): Promise<SharedSource> {
    const offer = this.#offered.getOrInsertComputed(hash, () => this.#share(store, hash));
    if (this.#offered.size > MOST_REMEMBERED) this.#offered.delete(this.#offered.keys().next().value as string);
    return offer;
  }

  async #share(store: Store, hash: string): Promise<SharedSource> {
    const [shared, file] = [this.#shared, store.blobs.pathOf(hash)];
    // A document that the corpus has lost is its pages' failure, and not the workers'.
    await access(file);
    if (!shared) return { store: store.blobs.folder, name: sharedNameOf(hash) };
    const name = sharedNameOf(hash, shelfIn(store, shared));
    await shared.add(name, file).catch((cause) => {
      const { message, hint } = toProblem(cause);
      throw new PageloomError("queue-failed", `Cannot share the documents: ${message}`, { hint, cause });
    });
    return { store: shared.address, name };
  }
}

function isBlob({ blobs }: Store, { key, path, password }: SourceRef): boolean {
  return password === undefined && path === blobs.pathOf(key);
}
