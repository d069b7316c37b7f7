import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { z } from "zod";
import { familyOf, findDocument, removeDocument } from "../../corpus/documents.ts";
import { removeSharedCopies } from "../../corpus/shared-copies.ts";
import { runsOf } from "../../train/run-folder.ts";
import { refreshMix } from "../loop/mix.ts";
import { checked, type OptionsOf } from "../options.ts";
import { pruneWovenFiles } from "../weave/files.ts";
import { refreshExports } from "./export.ts";
import { type Reported, reportStage } from "./report.ts";
import { inSession, localOptions } from "./session.ts";

export const removeOptions = z.object({
  keepShared: z.boolean().default(false).describe("do not look for their copies in shared folders and buckets"),
  ...localOptions.shape,
});

/**
 * Withdraws documents, each named by its path, its name in the corpus or its id, with all that came from them: pages,
 * labels, worn copies, the copies made for workers, and their part of the corpus's own exports and report.
 */
export async function remove(
  corpus: string,
  documents: readonly string[],
  given: OptionsOf<typeof removeOptions> = {},
): Promise<Reported & { removed: string[] }> {
  const options = checked(removeOptions, given);
  return inSession(corpus, { lease: true }, { ...given, ...options }, async (session) => {
    const { store } = session;
    const removed: string[] = [];
    const ids = documents.map((name) => findDocument(store, name, resolve(name)).id);
    // First, so that the command can be run again if a store is out of reach.
    if (!options.keepShared)
      await removeSharedCopies(
        store,
        ids.flatMap((id) => familyOf(store, id)).map(({ blob }) => blob),
      );
    for (const id of ids) removed.push(...(await removeDocument(store, id)));
    await rm(join(store.path, "cache"), { recursive: true, force: true });
    await pruneWovenFiles(store);
    await refreshExports(session);
    await refreshMix(session);
    for (const folder of runsOf(store))
      session.onNotice?.(
        `The weights in ${folder} may have learnt from what was removed. Delete them, and train again.`,
      );
    return { removed, ...(await reportStage(session)) };
  });
}
