import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { sha256 } from "../io/files.ts";
import { type ServedSettings, servedSchema, speechSchema } from "../parse/served/settings.ts";
import { readRecord } from "./stored.ts";

/** Lies beside the weights that `train` writes, and says how they were taught to be asked. */
export const CARD = "pageloom.json";

const cardSchema = z.object({
  ...speechSchema.shape,
  maxTokens: servedSchema.shape.maxTokens,
  /** The model that it began as. The two never confirm each other. */
  witness: servedSchema.shape.witness,
});

export type Card = z.output<typeof cardSchema>;

/** Undefined for weights that `train` did not write. */
export function cardIn(folder: string): Promise<Card | undefined> {
  return readRecord(join(folder, CARD), cardSchema);
}

/** Changes whenever a file of the model does. Hashing gigabytes of weights at every command would take too long. */
export async function revisionIn(folder: string): Promise<string> {
  const names = await readdir(folder).catch((): string[] => []);
  if (!names.includes("config.json")) {
    const hint = names.includes("run.json")
      ? "That is a run: name one of its stages, such as its stage1 folder."
      : "Name a folder that pageloom train wrote, or one with a model in the Hugging Face layout.";
    throw new PageloomError("not-found", `There is no model in ${resolve(folder)}: it has no config.json.`, { hint });
  }
  const stamps = names.sort().map(async (name) => {
    const { size, mtimeMs } = await stat(join(folder, name));
    return [name, size, mtimeMs];
  });
  return sha256(JSON.stringify(await Promise.all(stamps)));
}

/** A folder of weights as a served model, which Pageloom runs itself. */
export async function settingsFor(folder: string): Promise<ServedSettings> {
  const revision = await revisionIn(folder);
  const settings = servedSchema.omit({ url: true }).parse({ ...(await cardIn(folder)), revision });
  return { ...settings, url: pathToFileURL(folder).href };
}
