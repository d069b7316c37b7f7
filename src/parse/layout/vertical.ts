import { allocateGlyphs, GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";
import { isUnspaced } from "./characters.ts";

/** Fewer characters one under another may be a narrow cell's, set a character to a line. */
const MIN_RUN = 7;
/** Type above this size, in points, is a title's, which may be shorter. */
const TITLE_SIZE = 16;
const MIN_TITLE_RUN = 3;
/** An ideograph's em box reaches this far above its baseline, and its middle this far, in ems. */
const ASCENT_EM = 0.88;
const MIDDLE_EM = 0.38;

function stepsDown({ x, y, size, turn, code }: Glyphs, index: number): boolean {
  if (index < 1 || (!isUnspaced(code[index]) && !isUnspaced(code[index - 1])) || turn[index] + turn[index - 1] > 0)
    return false;
  const drop = (y[index] - y[index - 1]) / size[index];
  return drop > 0.4 && drop < 1.5 && Math.abs(x[index] - x[index - 1]) < 0.35 * size[index];
}

function stepsRight({ x, y, size }: Glyphs, index: number): boolean {
  return (
    index > 0 &&
    Math.abs(y[index] - y[index - 1]) < 0.2 * size[index] &&
    x[index] > x[index - 1] &&
    x[index] < x[index - 1] + 2 * size[index]
  );
}

/**
 * The sheet with Chinese and Japanese that runs down the page marked as vertical. Browsers and word processors set it
 * in a horizontal font, placing each character under the last, so nothing but their places tells it.
 */
export function withVerticalText(sheet: Sheet): Sheet {
  const source = sheet.glyphs;
  const { count } = source;
  const down: number[] = [];
  for (let start = 0, index = 1; index <= count; index++) {
    if (index < count && stepsDown(source, index)) continue;
    if (index - start >= (source.size[start] > TITLE_SIZE ? MIN_TITLE_RUN : MIN_RUN))
      for (let member = start; member < index; member++) down.push(member);
    start = index;
  }
  if (down.length === 0) return sheet;
  const isLoose = (index: number): boolean =>
    source.turn[index] === 0 &&
    (isUnspaced(source.code[index])
      ? !stepsRight(source, index) && !stepsRight(source, index + 1)
      : stepsDown(source, index));
  const members = down.length > count / 3 ? Array.from({ length: count }, (_, index) => index).filter(isLoose) : down;
  const { x, y, advance, turn, flags } = source;
  const glyphs = Object.assign(allocateGlyphs(0), source, {
    x: x.slice(),
    y: y.slice(),
    advance: advance.slice(),
    turn: turn.slice(),
    flags: flags.slice(),
  });
  for (const index of members) {
    const size = source.size[index];
    glyphs.x[index] += advance[index] / 2 - MIDDLE_EM * size;
    glyphs.y[index] -= ASCENT_EM * size;
    glyphs.advance[index] = size;
    glyphs.turn[index] = 1;
    glyphs.flags[index] |= GlyphFlag.vertical;
  }
  return { ...sheet, glyphs };
}
