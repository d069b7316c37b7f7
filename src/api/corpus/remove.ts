import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { findDocument, removeDocument } from "../../corpus/documents.ts";
import { refreshMix } from "../loop/mix.ts";
import { checked, type OptionsOf } from "../options.ts";
import { refreshExports } from "./export.ts";
import { type Reported, reportStage } from "./report.ts";
import { inSession, runningOptions } from "./session.ts";

/**
 * Withdraws documents, each named by its path, its name in the corpus or its id, with all that came from them: pages,
 * labels, worn copies, and their part of the corpus's own exports and report.
 */
export async function remove(
  corpus: string,
  documents: readonly string[],
  given: OptionsOf<typeof runningOptions> = {},
): Promise<Reported & { removed: string[] }> {
  return inSession(corpus, { lease: true }, { ...given, ...checked(runningOptions, given) }, async (session) => {
    const { store } = session;
    const removed: string[] = [];
    for (const { id } of documents.map((name) => findDocument(store, name, resolve(name))))
      removed.push(...(await removeDocument(store, id)));
    await rm(join(store.path, "cache"), { recursive: true, force: true });
    await refreshExports(session);
    await refreshMix(session);
    return { removed, ...(await reportStage(session)) };
  });
}
