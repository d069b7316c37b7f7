import { existsSync } from "node:fs";
import { join } from "node:path";
import { nameOf, refOf } from "../../corpus/pages.ts";
import type { Resolution, Woven } from "../../corpus/woven.ts";
import type { Size } from "../../document/geometry.ts";
import { writeAtomically } from "../../io/files.ts";
import type { Session } from "./session.ts";

export interface WovenPicture extends Size {
  /** A JPEG file in the corpus. */
  path: string;
}

/** A woven page's picture, without annotations. It is drawn now if it is not there. */
export async function wovenPicture(
  { store, light, job }: Pick<Session, "store" | "light" | "job">,
  { page, scales }: Woven,
  resolution: Resolution,
): Promise<WovenPicture> {
  const path = join(store.path, "woven", `${nameOf(page)}.${resolution}.jpg`);
  const [width, height] = [page.width, page.height].map((side) => Math.round(side * scales[resolution]));
  if (!existsSync(path)) {
    const request = { regions: [undefined], dpi: 72 * scales[resolution], longestSide: Math.max(width, height) };
    const [bytes] = await light.run("draw", { ...refOf(store, page), ...request, encoding: "jpg" }, job);
    await writeAtomically(path, bytes);
  }
  return { path, width, height };
}
