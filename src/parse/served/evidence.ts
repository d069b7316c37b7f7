import type { SourcePage } from "../../io/source.ts";
import { inkMapOf } from "../../verify/ink-map.ts";
import type { Evidence } from "../../verify/support.ts";
import { layOut } from "../layout/page.ts";
import { missingFonts, textGaps } from "../text-gaps.ts";

/** What a model's answers about a page are held against. It takes no recogniser. */
export async function evidenceOf(page: SourcePage): Promise<Evidence> {
  const sheet = page.textLayer();
  // A scan's hidden text is another recogniser's guess, and without its font a word is not in the picture.
  if (!sheet || sheet.approximate || missingFonts(sheet).length > 0) return { layer: [], ink: await inkMapOf(page) };
  const layer = layOut(sheet, { pageNumber: page.number, lines: false }).blocks;
  const gaps = await textGaps(page, sheet, { everyPicture: true });
  const isWhole = gaps.length === 0 && layer.some(({ kind }) => kind !== "figure");
  return isWhole ? { layer } : { layer, ink: await inkMapOf(page) };
}
