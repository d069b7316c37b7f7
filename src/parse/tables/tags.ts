import { type Box, boxAround, grown } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine, TextWord } from "../layout/text.ts";

function enclosing({ tags }: Sheet, start: number, roles: readonly string[]): number {
  let tag = start;
  while (tag >= 0 && !roles.includes(tags[tag].role)) tag = tags[tag].parent;
  return tag;
}

const CELL_ROLES = ["TD", "TH"];

/** The index of the tag of the cell that a tagged PDF puts a word in, or -1. */
export function cellTagOf(sheet: Sheet, word: TextWord): number {
  return enclosing(sheet, sheet.glyphs.tag[word.start], CELL_ROLES);
}

/** The boxes of the text of each table that a tagged PDF declares. */
export function findTagged(sheet: Sheet, lines: readonly TextLine[]): Box[] {
  if (sheet.tags.length === 0) return [];
  const tables = Map.groupBy(lines, (line) => enclosing(sheet, cellTagOf(sheet, line.words[0]), ["Table"]));
  tables.delete(-1);
  return Array.from(tables.values(), (inTable) => grown(boxAround(inTable), 1));
}
