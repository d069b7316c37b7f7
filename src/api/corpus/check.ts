import { type Checked, checkBlobs, checkDatabase } from "../../corpus/integrity.ts";
import type { Listeners } from "../../run/progress.ts";
import { inSession, runningOptions } from "./session.ts";

/**
 * Verifies a corpus's database, and each stored document against its hash. A damaged database throws `corrupt-file`;
 * damaged documents are listed, and ingesting their files again restores them. It can run beside other commands.
 *
 * @example
 * const { damaged } = await check("./corpus");
 * await ingest(damaged.flatMap(({ paths }) => paths), { output: "./corpus" });
 */
export async function check(corpus: string, listeners: Listeners = {}): Promise<Checked> {
  return inSession(corpus, { lease: false }, { ...runningOptions.parse({}), ...listeners }, async (session) => {
    checkDatabase(session.store);
    return checkBlobs(session.store, session);
  });
}
