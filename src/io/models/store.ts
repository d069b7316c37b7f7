import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../files.ts";
import { MODELS, type ModelFile, type ModelId } from "./registry.ts";

/** The folder that the user chose to stand in for the hub, if any. */
export function chosenFolder(): string | undefined {
  return process.env.PAGELOOM_MODELS ? resolve(process.env.PAGELOOM_MODELS) : undefined;
}

export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "pageloom");
}

export function modelsFolder(): string {
  return chosenFolder() ?? join(cacheFolder(), "models");
}

export function modelPath(id: ModelId, name: string, folder: string = modelsFolder()): string {
  return join(folder, basename(MODELS[id].repository), name);
}

/** The file's bytes, if it is there and its checksum is right. */
async function verified(id: ModelId, file: ModelFile, folder?: string): Promise<Uint8Array | undefined> {
  const bytes = await readFile(modelPath(id, file.name, folder)).catch(() => undefined);
  return bytes && file.sha256.includes(sha256(bytes)) ? bytes : undefined;
}

/** Those of a model's files that are absent or damaged. */
export async function lackingFiles(id: ModelId, folder?: string): Promise<ModelFile[]> {
  const { files } = MODELS[id];
  const found = await Promise.all(files.map((file) => verified(id, file, folder)));
  return files.filter((_, index) => !found[index]);
}

export const HOW_TO_ADD_MODELS =
  "Run `pageloom models pull` (HF_ENDPOINT names a mirror of the hub). With no network, run " +
  "`pageloom models pull --to <folder>` on another machine, copy the folder here and set PAGELOOM_MODELS to it.";

/** A verified file of a model that has been fetched already. This never uses the network. */
export async function readModelFile(id: ModelId, name: string): Promise<Uint8Array> {
  const file = MODELS[id].files.find((candidate) => candidate.name === name);
  const bytes = file && (await verified(id, file));
  if (bytes) return bytes;
  throw new PageloomError("missing-model", `The model ${id} is missing or damaged: ${modelPath(id, name)}`, {
    hint: HOW_TO_ADD_MODELS,
  });
}
