import { readdir, stat } from "node:fs/promises";
import { basename, dirname, extname, join, posix, sep } from "node:path";
import type { TruthPage } from "../../score/protocol.ts";

/** One of several runs on a page, as olmOCR-bench names them. */
const REPEAT = /_repeat\d+(?=\.\w+$)/;

/** macOS stores accents decomposed, and Windows tools write `.MD`. */
function keyOf(name: string): string {
  return name
    .replaceAll(sep, "/")
    .normalize("NFC")
    .replace(/\.\w+$/, (extension) => extension.toLowerCase());
}

export interface PredictionFiles {
  /** For each page of the truth, the file of each run; none for a missing page. */
  byPage: string[][];
  /** Files of the expected kind that belong to no page. */
  unused: string[];
}

/**
 * Finds each page's prediction by its path in the folder or, failing that, by its file name at any depth, provided
 * that no other page and no other file has that name.
 */
export async function findPredictions(
  path: string,
  truth: readonly TruthPage[],
  extension: string,
): Promise<PredictionFiles> {
  const isFolder = (await stat(path)).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const names = (isFolder ? await readdir(path, { recursive: true }) : [basename(path)]).sort();
  const exact = Map.groupBy(names, keyOf);
  const repeats = Map.groupBy(
    names.filter((name) => REPEAT.test(name)),
    (name) => keyOf(name).replace(REPEAT, ""),
  );
  const keysByFileName = Map.groupBy(new Set([...exact.keys(), ...repeats.keys()]), (key) => posix.basename(key));
  const wanted = truth.map(({ id, otherNames = [] }) => [...new Set([id + extension, ...otherNames].map(keyOf))]);
  const claimants = Map.groupBy(wanted.flat(), (key) => posix.basename(key));

  const elsewhere = (key: string): string[] => {
    const found = keysByFileName.get(posix.basename(key)) ?? [];
    return found.length === 1 && claimants.get(posix.basename(key))?.length === 1 ? found : [];
  };
  const byPage = wanted.map((keys) => {
    const key = [...keys, ...keys.flatMap(elsewhere)].find((one) => exact.has(one) || repeats.has(one)) ?? "";
    return [...(exact.get(key) ?? []), ...(repeats.get(key) ?? [])];
  });
  const used = new Set(byPage.flat());
  return {
    byPage: byPage.map((own) => own.map((name) => join(folder, name))),
    unused: names.filter((name) => !used.has(name) && extname(name).toLowerCase() === extension),
  };
}
