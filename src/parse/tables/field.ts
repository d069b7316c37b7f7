import { type Box, centreX, centreY, overlapX } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine } from "../layout/text.ts";
import { firstFrom, type Ruling } from "./ruling.ts";

/** The page as it is searched for tables. */
export interface Field {
  sheet: Sheet;
  ruling: Ruling;
  /** The lines that no table has taken yet, sorted by the height of their middle. */
  lines: TextLine[];
  /** The usual size of the page's text. */
  em: number;
}

/** A place that may hold a table, and what suggested it. */
export interface Candidate {
  box: Box;
  evidence: "frame" | "rules" | "tags" | "alignment";
  /** Whether walls on both sides show where it ends. */
  closed?: boolean;
}

/** The lines whose middle is at the box's height, and which reach into it. */
export function linesAcross({ lines }: Field, box: Box): TextLine[] {
  const level = lines.slice(firstFrom(lines, box.top, centreY), firstFrom(lines, box.bottom, centreY));
  return level.filter((line) => overlapX(line, box) > 0);
}

export function linesIn(field: Field, box: Box): TextLine[] {
  return linesAcross(field, box).filter((line) => centreX(line) > box.left && centreX(line) < box.right);
}
