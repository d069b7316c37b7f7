import type { Sheet } from "../../document/sheet.ts";

/** Tags give the order when they cover this share of the glyphs. */
const TAGGED_SHARE = 0.9;

/** The indices of a page's glyphs as its author ordered them: by the PDF's tags or, without those, its content stream. */
export function sourceOrderOf({ glyphs }: Sheet): number[] {
  const all = Array.from({ length: glyphs.count }, (_, index) => index);
  const byTag = Map.groupBy(all, (index) => glyphs.tag[index]);
  const tagged = (byTag.get(-1)?.length ?? 0) <= (1 - TAGGED_SHARE) * glyphs.count;
  return tagged ? [...byTag].sort(([a], [b]) => a - b).flatMap(([, indices]) => indices) : all;
}

/** A page's characters in that order. */
export function inSourceOrder(sheet: Sheet): string {
  return sourceOrderOf(sheet)
    .map((index) => String.fromCodePoint(sheet.glyphs.code[index]))
    .join("");
}
