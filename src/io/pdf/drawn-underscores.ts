/** TeX's usual fonts have no underscore, so it draws one as a rule. These are made glyphs, or `file_name` is two words. */
import { type Box, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import { GlyphFlag } from "../../document/sheet.ts";
import { appendDrawn } from "./drawn-bullets.ts";
import type { PlacedRun } from "./place.ts";
import type { Sieve } from "./sieve.ts";

const UNDERSCORE = 0x5f;
/** In points. More short rules than `MOST_DASHES` are a dashed line or a chart's ticks. */
const LONGEST = 8;
const THICKEST = 1;
const MOST_DASHES = 200;
/** In ems: how far an underscore may be from the baseline and from the letter on either side, and its least width. */
const OFF_BASELINE = 0.1;
const GAP = 0.2;
const NARROWEST = 0.25;

/** The rules that are small enough to be underscores. */
export function dashesAmong(rules: readonly Box[]): Box[] {
  const dashes = rules.filter((rule) => widthOf(rule) < LONGEST && heightOf(rule) < THICKEST);
  return dashes.length <= MOST_DASHES ? dashes : [];
}

/** Makes a glyph of each dash that lies on the baseline and fills the gap between two runs. */
export function placeUnderscores(dashes: readonly Box[], runs: readonly PlacedRun[], sieve: Sieve): void {
  const { glyphs } = sieve;
  const free = [...dashes];
  for (let at = 1; at < runs.length && free.length > 0; at++) {
    const [last, next] = [runs[at - 1].end - 1, runs[at].start];
    const [size, baseline] = [glyphs.size[next], glyphs.y[next]];
    if (Math.abs(glyphs.y[last] - baseline) > OFF_BASELINE * size || glyphs.turn[next] !== 0) continue;
    const fillsGap = (dash: Box): boolean =>
      Math.abs(centreY(dash) - baseline) < OFF_BASELINE * size &&
      widthOf(dash) > NARROWEST * size &&
      Math.abs(dash.left - glyphs.x[last] - glyphs.advance[last]) < GAP * size &&
      Math.abs(glyphs.x[next] - dash.right) < GAP * size;
    const found = free.findIndex(fillsGap);
    if (found < 0 || !sieve.keeps(last) || !sieve.keeps(next)) continue;
    appendDrawn(sieve, UNDERSCORE, free.splice(found, 1)[0], next);
    glyphs.flags[next] &= ~GlyphFlag.spaceBefore;
  }
}
