import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { sum } from "../document/numbers.ts";
import { fetchModels } from "../io/models/fetch.ts";
import { MODEL_IDS, MODELS, type ModelId } from "../io/models/registry.ts";
import { lackingFiles, modelsFolder } from "../io/models/store.ts";
import type { Listeners } from "../run/progress.ts";

export const modelsOptions = z.object({
  to: z.string().min(1).optional().describe("use this folder, to carry to a machine with no network"),
});

export interface ModelStatus {
  id: ModelId;
  purpose: string;
  repository: string;
  revision: string;
  licence: string;
  bytes: number;
  /** All of its files are in the folder, with the right checksums. */
  ready: boolean;
}

export interface ModelList {
  folder: string;
  models: ModelStatus[];
}

/** Every model that Pageloom can use, and whether it is at hand. This never uses the network. */
export async function listModels({
  to: folder = modelsFolder(),
}: z.input<typeof modelsOptions> = {}): Promise<ModelList> {
  const models = MODEL_IDS.map(async (id): Promise<ModelStatus> => {
    const { files, ...facts } = MODELS[id];
    const ready = (await lackingFiles(id, folder)).length === 0;
    return { id, ...facts, bytes: sum(files.map((file) => file.bytes)), ready };
  });
  return { folder, models: await Promise.all(models) };
}

/** Downloads the named models, or all of them, unless they are at hand. It throws if any cannot be had. */
export async function pullModels(
  names: readonly string[] = [],
  { to = modelsFolder(), onProgress, signal }: z.input<typeof modelsOptions> & Listeners = {},
): Promise<ModelList> {
  const unknown = names.find((name) => !Object.hasOwn(MODELS, name));
  if (unknown !== undefined) {
    throw new PageloomError("usage", `There is no model "${unknown}".`, {
      hint: `Choose from ${MODEL_IDS.join(", ")}.`,
    });
  }
  const ids = names.length > 0 ? (names as ModelId[]) : MODEL_IDS;
  const { message } = await fetchModels(ids, { folder: to, onProgress, signal });
  if (message) throw new PageloomError("missing-model", message);
  return listModels({ to });
}
