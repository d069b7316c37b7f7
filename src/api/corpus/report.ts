import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { labelOf, verdictOf } from "../../corpus/labels.ts";
import { nameOf, pageById, refOf, revisionOf, type StoredPage } from "../../corpus/pages.ts";
import { type Status, statusOf } from "../../corpus/status.ts";
import type { Store } from "../../corpus/store.ts";
import type { ElementVerdict, Tier, Verdict } from "../../corpus/verdict.ts";
import { sha256, writeAtomically } from "../../io/files.ts";
import type { Disagreement } from "../../report/corpus/disagreements.ts";
import { loopReportOf, loopRevision } from "../loop/report.ts";
import type { Session } from "./session.ts";

export interface Reported {
  status: Status;
  /** The path of `report.html`. */
  report: string;
}

const PAGES_SHOWN = { hard: 16, medium: 8 };

/** They are the worst among the first so many of their tier, which in a large corpus are bad enough. */
const PAGES_RANKED = 20_000;

/** A page's verdict without the disputes that a judge or a person has settled since. */
function stillOpen(store: Store, page: StoredPage): Verdict | undefined {
  const verdict = verdictOf(store, page);
  const open = labelOf(store, page).elements.filter(({ standing }) => standing === "hard");
  const isOpen = ({ block }: ElementVerdict): boolean =>
    open.some((other) => isDeepStrictEqual(other.block.region, block.region));
  return (
    verdict && {
      ...verdict,
      elements: verdict.elements.filter((element) => element.tier !== "hard" || isOpen(element)),
    }
  );
}

async function worstPages(
  { store, light, job }: Session,
  tier: Tier & keyof typeof PAGES_SHOWN,
): Promise<Disagreement[]> {
  const worst = store.database.all<{ page: number }>(
    `SELECT page FROM elements WHERE elements.standing = ?1
     AND page IN (SELECT id FROM pages WHERE standing = ?1 LIMIT ${PAGES_RANKED})
     GROUP BY page ORDER BY sum(reason IS NOT 'one-witness') DESC, page LIMIT ?2`,
    ...[tier, PAGES_SHOWN[tier]],
  );
  const shown = worst.map(async ({ page: id }): Promise<Disagreement> => {
    const page = pageById(store, id) as StoredPage;
    const [picture] = await light.run(
      "draw",
      { ...refOf(store, page), regions: [undefined], dpi: 100, longestSide: 900, encoding: "jpg" },
      job,
    );
    return { name: nameOf(page), picture, verdict: stillOpen(store, page) as Verdict };
  });
  return (await Promise.all(shown)).filter(({ verdict }) => verdict);
}

/** Writes `report.html`, unless nothing has changed since it was written. */
export async function reportStage(session: Session): Promise<Reported> {
  const { store } = session;
  const [status, report] = [statusOf(store), join(store.path, "report.html")];
  const key = sha256(JSON.stringify([revisionOf(store), loopRevision(store), status]));
  if (store.setting("reported") === key && existsSync(report)) return { status, report };
  const { corpusReportHtml } = await import("../../report/corpus/page.ts");
  const [hard, medium] = await Promise.all([worstPages(session, "hard"), worstPages(session, "medium")]);
  await writeAtomically(
    report,
    corpusReportHtml({ name: basename(resolve(store.path)), status, loop: await loopReportOf(session), hard, medium }),
  );
  store.remember("reported", key);
  return { status, report };
}
