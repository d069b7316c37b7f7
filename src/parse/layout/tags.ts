import { overlapX } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { withInset } from "./insets.ts";
import type { Row } from "./rows.ts";
import type { Zone } from "./zones.ts";

/** Every pair of zones is compared, so on a page with more the tags are not checked, and not used. */
const MAX_ZONES = 200;

/** The index of the element that holds a glyph; -1 without one, or for an artifact. */
function elementOf({ glyphs, tags }: Sheet, glyph: number): number {
  const tag = glyphs.tag[glyph] ?? -1;
  return tag >= 0 && tags[tag].role !== "Artifact" ? tag : -1;
}

/** Whether the author's tags put two rows in different paragraphs. */
export function areTaggedApart(sheet: Sheet, before: Row, row: Row): boolean {
  const [first, second] = [before, row].map(({ words }) => elementOf(sheet, words[words.length - 1].start));
  return first >= 0 && second >= 0 && first !== second;
}

/**
 * The zones in the order of the author's tags, if that is another than they have and is sound: all the text is tagged, nothing is read before what
 * stands over it, and neighbours side by side are read in the direction of the writing.
 */
export function inTagOrder(sheet: Sheet, zones: readonly Zone[], rightToLeft: boolean): Zone[] | undefined {
  if (sheet.tags.length === 0 || zones.length > MAX_ZONES) return undefined;
  const text = zones.filter((zone) => zone.kind !== "figure");
  if (text.some((zone) => elementOf(sheet, zone.first) < 0)) return undefined;
  const ordered = text.toSorted((a, b) => elementOf(sheet, a.first) - elementOf(sheet, b.first));
  const comesFirst = (a: Zone, b: Zone): boolean => {
    if (overlapX(a, b) > 0) return a.bottom <= b.top;
    return a.top <= b.top + a.style.size && a.bottom > b.top && a.left < b.left !== rightToLeft;
  };
  if (ordered.some((later, at) => ordered.slice(0, at).some((earlier) => comesFirst(later, earlier)))) return undefined;
  if (ordered.every((zone, at) => zone === text[at])) return undefined;
  return zones.filter((zone) => zone.kind === "figure").reduce(withInset, ordered);
}
