import { readFile } from "node:fs/promises";
import type { Split } from "../../corpus/splits.ts";
import type { Store } from "../../corpus/store.ts";
import { wovenPages } from "../../corpus/woven.ts";
import type { Exported } from "../../curate/export/export.ts";
import { type PairWriter, writeBenchmark, writeQuestions } from "../../curate/qa/export/write.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Session } from "./session.ts";
import { wovenPicture } from "./woven-pictures.ts";

/** The formats that are made from woven pages and their pairs. */
export const isWoven = (format: string): format is "benchmark" | "qa" => format === "benchmark" || format === "qa";

const hasWoven = (store: Store, split: Split | "all"): boolean => !wovenPages(store, split).next().done;

export function requireWoven(store: Store, split: Split | "all"): void {
  if (hasWoven(store, split)) return;
  if (!hasWoven(store, "all"))
    throw new PageloomError("not-found", `${store.path} has no woven pages.`, {
      hint: `Add some with: pageloom weave <publications> -o ${store.path}`,
    });
  throw new PageloomError("not-found", `No woven page of ${store.path} is in its ${split} split.`, {
    hint: "Name another split. If nothing will be trained on this corpus, a benchmark may take --split all.",
  });
}

export function writeWoven(
  session: Session,
  format: "benchmark" | "qa",
  { folder, split, resolution }: Pick<PairWriter, "folder" | "split" | "resolution">,
): Promise<Exported> {
  const { store, width, onProgress } = session;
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
