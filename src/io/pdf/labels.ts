/** Finds the printed label of a form field, among the first `printed` glyphs. */
import { type Box, centreY, overlapX, overlapY } from "../../document/geometry.ts";
import { type Glyphs, glyphBox } from "../../document/sheet.ts";

export interface Label {
  /** The label's glyph that is nearest the field. */
  glyph: number;
  side: "left" | "right" | "above";
}

export interface Form {
  glyphs: Glyphs;
  printed: number;
  /** The usual size of its text. */
  size: number;
  /** All its fields, empty ones too. */
  fields: readonly Box[];
  rules: readonly Box[];
}

/** From the middle of a line to its baseline, in ems. */
export const HALF_CAPITAL = 0.35;
/** A tick box's label follows within this many ems, and a label over a field is no higher. */
const REACH = 2.5;

/** A tick's label usually follows it, and a value's goes before it or above it. */
export function labelOf(form: Form, field: Box, tick: boolean): Label | undefined {
  const { glyphs, size } = form;
  const baseline = centreY(field) + HALF_CAPITAL * size;
  const isLevel = (n: number): boolean => Math.abs(glyphs.y[n] - baseline) < 0.6 * size;
  const right = tick ? nearest(form, (n) => (isLevel(n) ? glyphs.x[n] - field.right + size / 3 : -1)) : -1;
  if (right >= 0 && glyphs.x[right] - field.right < REACH * size) return { glyph: right, side: "right" };
  const left = nearest(form, (n) => (isLevel(n) ? field.left + size / 2 - glyphs.right[n] : -1));
  if (left >= 0 && isClear(form, field, glyphs.right[left])) return { glyph: left, side: "left" };
  const above = nearest(form, (n) =>
    overlapX(glyphBox(glyphs, n), field) > 0 ? field.top + size / 2 - glyphs.y[n] : -1,
  );
  return above >= 0 && field.top - glyphs.y[above] < REACH * size
    ? { glyph: endOfLine(form, above), side: "above" }
    : undefined;
}

/** The glyph with the least distance that is not negative, or -1. */
function nearest({ printed }: Form, distanceOf: (glyph: number) => number): number {
  let best = -1;
  let least = Infinity;
  for (let glyph = 0; glyph < printed; glyph++) {
    const distance = distanceOf(glyph);
    if (distance >= 0 && distance < least) {
      best = glyph;
      least = distance;
    }
  }
  return best;
}

/** Whether no other field and no column's border stands between a field and the text that ends at `x`. */
function isClear({ fields, rules }: Form, field: Box, x: number): boolean {
  const middle = centreY(field);
  const between = { left: x, right: field.left - 2, top: middle - 1, bottom: middle + 1 };
  const blocks = (box: Box): boolean => overlapX(box, between) > 0 && overlapY(box, between) > 1;
  return !fields.some(blocks) && !rules.some(blocks);
}

function endOfLine({ glyphs: { x, y }, printed, size }: Form, glyph: number): number {
  let last = glyph;
  while (last + 1 < printed && Math.abs(y[last + 1] - y[last]) < size / 2 && Math.abs(x[last + 1] - x[last]) < 2 * size)
    last++;
  return last;
}
