import { createHash } from "node:crypto";
import { toPageloomError } from "../../document/errors.ts";
import { writeAtomically } from "../files.ts";
import { MODELS, type ModelFile, type ModelId } from "./registry.ts";
import { chosenFolder, HOW_TO_ADD_MODELS, lackingFiles, modelPath, modelsFolder } from "./store.ts";

export interface FetchOptions {
  /** Download into this folder, even where PAGELOOM_MODELS would keep the hub out of it. */
  folder?: string;
  onProgress?: (update: { task: string; done: number; total: number; unit: string }) => void;
  signal?: AbortSignal;
}

export interface Fetched {
  missing: ModelId[];
  /** What is missing, why, and how to add it; absent when nothing is. */
  message?: string;
}

/** A download that delivers nothing for this long is given up, so that a closed network does not hang the job. */
const STALL_MS = 15_000;

/**
 * Makes sure of the models, downloading those that are absent or damaged, and says which could not be had.
 * Processes may race: a file takes its name only when it is whole and its checksum is right.
 */
export async function fetchModels(ids: readonly ModelId[], options: FetchOptions = {}): Promise<Fetched> {
  const folder = options.folder ?? modelsFolder();
  const offline = options.folder === undefined && chosenFolder() !== undefined;
  const missing: ModelId[] = [];
  const causes = new Set<string>();
  let hubAnswers = true;
  for (const id of ids) {
    const files = await lackingFiles(id, folder);
    if (files.length === 0) continue;
    if (offline) causes.add(`absent or damaged in PAGELOOM_MODELS, ${folder}`);
    else if (hubAnswers) {
      try {
        for (const file of files) await writeAtomically(modelPath(id, file.name, folder), download(id, file, options));
        continue;
      } catch (error) {
        options.signal?.throwIfAborted();
        hubAnswers = !(error instanceof Unreachable);
        causes.add(toPageloomError(error).message);
      }
    }
    missing.push(id);
  }
  if (missing.length === 0) return { missing };
  return {
    missing,
    message: `Missing models: ${missing.join(", ")} (${[...causes].join("; ")}). ${HOW_TO_ADD_MODELS}`,
  };
}

class Unreachable extends Error {}

/** The file's bytes as they arrive. It throws in place of ending if they are not the expected ones. */
async function* download(id: ModelId, file: ModelFile, options: FetchOptions): AsyncGenerator<Uint8Array> {
  const { repository, revision } = MODELS[id];
  const hub = (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  const { host } = new URL(hub);
  const hash = createHash("sha256");
  let done = 0;
  for await (const chunk of bodyOf(`${hub}/${repository}/resolve/${revision}/${file.name}`, host, options.signal)) {
    done += chunk.length;
    // Exports of one model differ a little in size; a body far larger is not the model, and must not fill the disk.
    if (done > 2 * file.bytes) break;
    hash.update(chunk);
    options.onProgress?.({ task: `Downloading ${id}`, done, total: Math.max(done, file.bytes), unit: "bytes" });
    yield chunk;
  }
  if (!file.sha256.includes(hash.digest("hex"))) throw new Error(`${host} sent a file with the wrong checksum`);
}

async function* bodyOf(url: string, host: string, signal: AbortSignal | undefined): AsyncGenerator<Uint8Array> {
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), STALL_MS);
  let response: Response | undefined;
  try {
    response = await fetch(url, { signal: signal ? AbortSignal.any([signal, stalled.signal]) : stalled.signal });
    if (response.ok && response.body) {
      for await (const chunk of response.body) {
        timer.refresh();
        yield chunk;
      }
      return;
    }
  } catch (cause) {
    throw response
      ? new Error(`the download from ${host} broke off`)
      : new Unreachable(`${host} cannot be reached`, { cause });
  } finally {
    clearTimeout(timer);
    stalled.abort();
  }
  throw new Error(`${host} answered ${response.status}`);
}
