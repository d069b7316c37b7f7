import { readFile } from "node:fs/promises";
import type { Split } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { wovenPages } from "../../corpus/woven.ts";
import type { Exported } from "../../curate/export/export.ts";
import { type PairWriter, writeBenchmark, writeQuestions } from "../../curate/qa/export/write.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Session } from "./session.ts";
import { wovenPicture } from "./woven-pictures.ts";

type WovenFormat = "benchmark" | "qa";

/** The setting that lists the formats in which pages of the train split have been exported. */
const TRAIN_USES = "woven train pages exported as";

/** The formats that are made from woven pages and their pairs. */
export const isWoven = (format: string): format is WovenFormat => format === "benchmark" || format === "qa";

const hasWoven = (store: Store, split: Split | "all"): boolean => !wovenPages(store, split).next().done;

export function requireWoven(store: Store, split: Split | "all"): void {
  if (hasWoven(store, split)) return;
  if (!hasWoven(store, "all"))
    throw new PageloomError("not-found", `${store.path} has no woven pages.`, {
      hint: `Add some with: pageloom weave <publications> -o ${store.path}`,
    });
  throw new PageloomError("not-found", `No woven page of ${store.path} is in its ${split} split.`, {
    hint: "Name another with --split. A corpus that is woven with --splits 1,0,0 is all for training.",
  });
}

/**
 * The split to export when none is named. An issue is in one split, so a corpus of a few may have no test page, and its
 * benchmark then takes every page. No default puts a page both in a benchmark and in training data.
 */
export function defaultSplit({ store, onNotice }: Session, format: WovenFormat): Split | "all" {
  const uses = store.setting<WovenFormat[]>(TRAIN_USES) ?? [];
  if (format === "qa") {
    if (!uses.includes("benchmark")) return "train";
    throw new PageloomError("usage", `A benchmark has been exported with pages of ${store.path}'s train split.`, {
      hint: "It could not measure a model that had learnt them. To export them all the same, add --split train.",
    });
  }
  if (hasWoven(store, "test")) return "test";
  requireWoven(store, "all");
  if (uses.includes("qa"))
    throw new PageloomError("usage", `${store.path} has no woven test page, and has been exported as training data.`, {
      hint: "Weave more issues, of which a tenth are for testing. To export every page all the same, add --split all.",
    });
  onNotice?.("No issue is in the test split, so the benchmark takes every page. Train no model on them.");
  return "all";
}

export function writeWoven(
  session: Session,
  format: WovenFormat,
  { folder, split, resolution }: Pick<PairWriter, "folder" | "split" | "resolution">,
): Promise<Exported> {
  const { store, width, onProgress } = session;
  if ((split === "train" || split === "all") && hasWoven(store, "train"))
    store.remember(TRAIN_USES, [...new Set(store.setting<WovenFormat[]>(TRAIN_USES)).add(format)]);
  const draw: PairWriter["draw"] = async (woven) => readFile((await wovenPicture(session, woven, resolution)).path);
  return (format === "benchmark" ? writeBenchmark : writeQuestions)({
    store,
    folder,
    split,
    resolution,
    width,
    onProgress,
    draw,
  });
}
