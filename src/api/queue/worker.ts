import { availableParallelism } from "node:os";
import { basename, isAbsolute } from "node:path";
import { z } from "zod";
import { SHARED_NAME } from "../../corpus/shared-copies.ts";
import { PageloomError, toPageloomError } from "../../document/errors.ts";
import { SharedFolder } from "../../io/shared/folder.ts";
import { isBucket, openSharedStore, type SharedStore } from "../../io/shared/store.ts";
import { prepareOcr } from "../../parse/ocr/parsers.ts";
import { Pool } from "../../run/pool.ts";
import type { Listeners } from "../../run/progress.ts";
import { Link } from "../../run/queue/link.ts";
import { type StepRunner, workOnQueue } from "../../run/queue/worker.ts";
import { DEFAULT_ENCODER, encoderWeights } from "../loop/features.ts";
import { checked, jobsOption } from "../options.ts";
import { parserOptions } from "../parsers.ts";
import type { steps } from "../steps.ts";
import { ENTRY } from "../workers.ts";
import { blobsOption, queueOption } from "./options.ts";
import { type Equipment, laneOf, type Need, needOf, onMachine, ownEdition, type QueuedInput, ROLES } from "./routes.ts";

export const workerOptions = z.object({
  queue: queueOption.describe("the Redis to take steps from: redis://host:6379"),
  blobs: blobsOption.describe(
    "the shared folder as this machine mounts it, or s3://bucket/prefix (default: the folder at the coordinator's path)",
  ),
  roles: z
    .array(z.enum(ROLES))
    .min(1)
    .default([...ROLES])
    .describe("models takes OCR and embedding, and pages all the rest"),
  jobs: jobsOption,
  ...parserOptions.pick({ device: true, recogniser: true }).shape,
  encoder: z
    .string()
    .min(1)
    .default(DEFAULT_ENCODER)
    .describe("the ONNX file that a corpus is clustered with, or none"),
});

type Options = z.output<typeof workerOptions>;

/** It works until `signal` is aborted, and then finishes the steps that it has begun. */
export type WorkerOptions = z.input<typeof workerOptions> & Listeners & { signal: AbortSignal };

async function equipmentOf({ roles, device, recogniser, encoder }: Options, listeners: Listeners): Promise<Equipment> {
  if (!roles.includes("models")) return {};
  const missing = await prepareOcr(listeners);
  if (missing) listeners.onNotice?.(`${missing} Until then, this worker takes no OCR.`);
  return { ocr: { device, recogniser }, encoder: await encoderWeights(encoder, listeners) };
}

function storeFor(own: SharedStore | undefined, address: string): SharedStore {
  if (own) return own;
  if (isAbsolute(address)) return new SharedFolder(address);
  throw new PageloomError("forbidden", "The documents are in a bucket, and this worker was not told to use one.", {
    hint: `Start it with --blobs ${isBucket(address) ? address : "s3://bucket/prefix"}.`,
  });
}

/** Runs the steps of one need. It takes no path from a job but a folder, and there opens only a file named as a blob. */
function runnerOf(need: Need, pool: Pool<typeof steps>, own: Equipment, blobs: SharedStore | undefined): StepRunner {
  return async (step, { input, deadline }) => {
    const { shared, ...rest } = input as QueuedInput;
    if (needOf(step, rest) !== need || (shared && !SHARED_NAME.test(shared.name)))
      throw new PageloomError("forbidden", `It does not run such a job of ${step} for a queue.`);
    const run = (path?: string): Promise<unknown> => {
      const source = shared && { ...rest.source, key: basename(shared.name), path };
      return pool.run(step as keyof typeof steps, { ...onMachine(rest, own), source } as never, { deadline });
    };
    if (!shared) return run();
    const store = storeFor(blobs, shared.store);
    return store.lend(shared.name, run).catch((cause) => {
      const { code } = toPageloomError(cause);
      if (code !== "not-found" && code !== "unreadable") throw cause;
      throw new PageloomError(code, `It cannot read the documents in ${store.address}.`, {
        hint: "Mount that folder, or give the command and its workers a --blobs that they all reach.",
      });
    });
  };
}

/**
 * Takes steps from a queue, for any corpus whose command was given that queue. It never opens a corpus's database.
 *
 * @example
 * const { steps } = await work({ queue: "redis://head:6379", roles: ["models"], device: "cuda", signal });
 */
export async function work(given: WorkerOptions): Promise<{ steps: number }> {
  const options = checked(workerOptions, given);
  const { jobs = availableParallelism(), roles } = options;
  // In processes, so that no page can take the worker itself down.
  const [light, heavy] = [0, 1].map(() => new Pool<typeof steps>(ENTRY, "process", jobs));
  let blobs: SharedStore | undefined;
  try {
    blobs = options.blobs === undefined ? undefined : await openSharedStore(options.blobs);
    const own = await equipmentOf(options, given);
    const lanes = new Map<string, StepRunner>();
    for (const need of ["pages", "tesseract", "ocr", ...(own.encoder ? ["encoder"] : [])] as Need[]) {
      const { name, role } = await laneOf(need, own);
      if (roles.some((taken) => taken === role))
        lanes.set(name, runnerOf(need, need === "pages" ? light : heavy, own, blobs));
    }
    const link = await Link.open(options.queue, await ownEdition());
    given.onNotice?.(
      `Pageloom ${link.edition} takes from ${link.address}, ${jobs} at once: ${[...lanes.keys()].join(", ")}.`,
    );
    return { steps: await workOnQueue(link, { lanes, jobs, signal: given.signal, onNotice: given.onNotice }) };
  } catch (error) {
    throw toPageloomError(error);
  } finally {
    light.close();
    heavy.close();
    await blobs?.close();
  }
}
