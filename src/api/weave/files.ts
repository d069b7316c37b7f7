import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { nameOf, pageById, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import { joinsWhere, RESOLUTIONS, type Woven } from "../../corpus/woven.ts";
import { readIfPresent, writeAtomically } from "../../io/files.ts";
import {
  bareRefOf,
  type Studio,
  WOVEN_FOLDER,
  wovenFolderName,
  wovenPath,
  wovenPicture,
} from "../corpus/woven-pictures.ts";

interface Crossing {
  element: string;
  /** The other page's name, and its number in its document. */
  page: string;
  number: number;
  otherElement: string;
  evidence: string;
}

/** Where a page's articles go on, and where those that arrive on it come from. */
export function crossingsOf(store: Store, { id }: StoredPage): Record<"continuedOn" | "continuedFrom", Crossing[]> {
  function crossing(element: string, other: number, otherElement: string, evidence: string): Crossing {
    const page = pageById(store, other) as StoredPage;
    return { element, page: nameOf(page), number: page.number, otherElement, evidence };
  }
  return {
    continuedOn: joinsWhere(store, "page", id).map((to) =>
      crossing(to.element, to.nextPage, to.nextElement, to.evidence),
    ),
    continuedFrom: joinsWhere(store, "next_page", id).map((from) =>
      crossing(from.nextElement, from.page, from.element, from.evidence),
    ),
  };
}

/**
 * Brings a page's files in the corpus up to date: its JSON and, where asked for, its two pictures and its overlay.
 * An overlay that no longer matches the page is deleted.
 */
export async function writeWovenFiles(
  studio: Studio,
  woven: Woven,
  { pictures = false, overlay = false },
): Promise<void> {
  const { store, light, job } = studio;
  const { page, key: _, ...content } = woven;
  const { continuedOn, continuedFrom } = crossingsOf(store, page);
  const [path, overlayPath] = [wovenPath(store, page, "json"), wovenPath(store, page, "overlay.png")];
  const { split, width, height } = page;
  const json = JSON.stringify({ name: nameOf(page), split, width, height, continuedOn, continuedFrom, ...content });
  if ((await readIfPresent(path))?.toString() !== json) {
    await rm(overlayPath, { force: true });
    await writeAtomically(path, json);
  }
  if (pictures) for (const resolution of RESOLUTIONS) await wovenPicture(studio, woven, resolution);
  if (!overlay || existsSync(overlayPath)) return;
  const notes = Object.fromEntries([
    ...continuedOn.map(({ element, number }) => [element, `goes on to p${number}`]),
    ...continuedFrom.map(({ element, number }) => [element, `comes from p${number}`]),
  ]);
  await writeAtomically(
    overlayPath,
    await light.run("drawArticles", { ...bareRefOf(store, page), woven: content, notes }, job),
  );
}

/** Deletes the files of documents that are no longer in the corpus. */
export async function pruneWovenFiles({ path, database }: Store): Promise<void> {
  const root = join(path, WOVEN_FOLDER);
  if (!existsSync(root)) return;
  const gone = new Set(database.all<{ id: string }>("SELECT id FROM withdrawn").map(({ id }) => wovenFolderName(id)));
  for (const name of await readdir(root)) if (gone.has(name)) await rm(join(root, name), { recursive: true });
}
