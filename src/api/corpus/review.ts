import { join, resolve } from "node:path";
import { z } from "zod";
import { refOf, type StoredPage } from "../../corpus/pages.ts";
import { drawAudit } from "../../curate/review/audit.ts";
import { queueDisputes } from "../../curate/review/disputes.ts";
import { drawGold } from "../../curate/review/gold.ts";
import { setDoubleShare } from "../../curate/review/items.ts";
import {
  type Imported,
  importTasks,
  itemsToSend,
  LABELLING_CONFIG,
  taskOfItem,
} from "../../curate/review/label-studio.ts";
import { type ReviewSummary, summaryOf } from "../../curate/review/summary.ts";
import { viewOf } from "../../curate/review/view.ts";
import { readIfPresent, readText, writeAtomically } from "../../io/files.ts";
import { OutputFolder } from "../../io/output-folder.ts";
import { checked, type OptionsOf, seedOption } from "../options.ts";
import { inSession, runningOptions, type Session } from "./session.ts";

export const reviewOptions = z.object({
  audit: z.int().min(1).max(100_000).optional().describe("queue a random sample of this many auto-accepted labels"),
  gold: z
    .int()
    .min(1)
    .max(100_000)
    .optional()
    .describe("queue this many pages of the test split, and freeze the choice"),
  double: z.number().min(0).max(1).optional().describe("the share of items that two reviewers label, from 0 to 1"),
  toLabelStudio: z.string().min(1).optional().describe("write the open items into this folder as Label Studio tasks"),
  imageUrl: z
    .string()
    .default("/data/local-files/?d=images/")
    .describe("where Label Studio finds that folder's images"),
  fromLabelStudio: z.string().min(1).optional().describe("read the annotations in this Label Studio JSON export"),
  seed: seedOption,
  ...runningOptions.shape,
});

export interface Reviewed extends ReviewSummary {
  imported?: Imported;
  exported?: { tasks: number; folder: string };
}

/** The longest side in pixels. A full picture shows a footnote's subscripts. */
const PICTURE_SIDES = { full: 2600, thumbnail: 360 };

/** A page as a JPEG, drawn once and then kept in the corpus's cache. */
export async function pagePicture(
  { store, light, job }: Session,
  page: StoredPage,
  size: keyof typeof PICTURE_SIDES,
): Promise<Uint8Array> {
  const path = join(store.path, "cache", "review", `${page.blob}-${page.number}-${size}.jpg`);
  const cached = await readIfPresent(path);
  if (cached) return cached;
  const [picture] = await light.run(
    "draw",
    { ...refOf(store, page), regions: [undefined], dpi: 220, longestSide: PICTURE_SIDES[size], encoding: "jpg" },
    job,
  );
  await writeAtomically(path, picture);
  return picture;
}

async function writeTasks(session: Session, path: string, imageUrl: string): Promise<Reviewed["exported"]> {
  const { store } = session;
  const folder = await OutputFolder.open(path);
  const tasks: string[] = [];
  const pictures = new Set<string>();
  for (const item of itemsToSend(store)) {
    const name = `${item.page.document.slice(0, 16)}-p${item.page.number}.jpg`;
    const file = `images/${name}`;
    if (!folder.isCurrent(file, name))
      await folder.writeFor("label-studio", name, file, await pagePicture(session, item.page, "full"));
    pictures.add(file);
    tasks.push(JSON.stringify(taskOfItem(viewOf(store, item), imageUrl + name)));
  }
  await folder.write("config.xml", LABELLING_CONFIG);
  await folder.write("tasks.json", `[\n${tasks.join(",\n")}\n]\n`);
  await folder.prune("label-studio", pictures);
  return { tasks: tasks.length, folder: resolve(path) };
}

/**
 * Brings the review queue up to date and reports on it. It also draws the audit sample and the gold set, and exchanges
 * items with Label Studio.
 *
 * @example
 * const { audit } = await review("./corpus", { audit: 200 });
 */
export async function review(corpus: string, given: OptionsOf<typeof reviewOptions> = {}): Promise<Reviewed> {
  const options = checked(reviewOptions, given);
  const { audit, gold, double, seed, fromLabelStudio: from, toLabelStudio: to } = options;
  return inSession(corpus, { lease: false }, { ...given, ...options }, async (session) => {
    const { store } = session;
    await queueDisputes(store);
    const imported = from === undefined ? undefined : importTasks(store, await readText(from), from);
    if (gold) drawGold(store, gold, seed);
    if (audit) drawAudit(store, audit, seed);
    if (double !== undefined) setDoubleShare(store, double);
    const exported = to === undefined ? undefined : await writeTasks(session, to, options.imageUrl);
    return { ...summaryOf(store), imported, exported };
  });
}
