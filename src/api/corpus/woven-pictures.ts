import { existsSync } from "node:fs";
import { join } from "node:path";
import { refOf, type StoredPage } from "../../corpus/pages.ts";
import type { Store } from "../../corpus/store.ts";
import type { Resolution, Woven } from "../../corpus/woven.ts";
import type { Size } from "../../document/geometry.ts";
import { writeAtomically } from "../../io/files.ts";
import type { PageRef } from "../../io/open-sources.ts";
import type { Session } from "./session.ts";

export const WOVEN_FOLDER = "woven";

export type Studio = Pick<Session, "store" | "light" | "job">;

export interface WovenPicture extends Size {
  /** A JPEG file in the corpus. */
  path: string;
}

/** The folder of a document's woven pages: the start of its id, since its name can change. */
export function wovenFolderName(document: string): string {
  return document.slice(0, 12);
}

export function wovenPath(store: Store, { document, number }: StoredPage, ending: string): string {
  return join(store.path, WOVEN_FOLDER, wovenFolderName(document), `p${number}.${ending}`);
}

/** How a worker finds the page without its annotations. */
export function bareRefOf(store: Store, page: StoredPage): PageRef {
  const { source, number } = refOf(store, page);
  return { source: { ...source, bare: true }, number };
}

/** A woven page's picture, without annotations. It is drawn now if it is not there. */
export async function wovenPicture(
  { store, light, job }: Studio,
  { page, scales }: Woven,
  resolution: Resolution,
): Promise<WovenPicture> {
  const scale = scales[resolution];
  const [width, height] = [page.width, page.height].map((side) => Math.max(1, Math.round(side * scale)));
  const path = wovenPath(store, page, `${resolution}-${width}x${height}.jpg`);
  if (!existsSync(path)) {
    const request = { regions: [undefined], dpi: 72 * scale, longestSide: scale * Math.max(page.width, page.height) };
    const [bytes] = await light.run("draw", { ...bareRefOf(store, page), ...request, encoding: "jpg" }, job);
    await writeAtomically(path, bytes);
  }
  return { path, width, height };
}
