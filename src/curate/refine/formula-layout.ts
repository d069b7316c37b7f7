import type { LocatedError } from "../../corpus/refinements.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { assign } from "../../score/match/assignment.ts";
import { doubt, fault } from "./findings.ts";

export interface Sign extends Box {
  text: string;
  size: number;
  baseline: number;
}

/** A formula's signs, and the bars of its fractions, roots and overlines. */
export interface Setting {
  signs: Sign[];
  bars: Box[];
}

/** One sign as the candidate sets it, in ems, and as the page prints it, in the page's unit. */
interface Pair {
  set: Sign;
  printed: Sign;
}

const ACCENT = /[\^~¯˙¨ˇ˘´`]/;

/** Fonts disagree on the baseline and size of what stretches, stands on the axis or is raised by design. */
const FLOATING = /[()[\]{}|‖<>⌊⌋⌈⌉√∑∏∫∮⋃⋂⨁⨂'∘*/^~¯˙¨ˇ˘´`]/;

/** A script is 0.7 of its base, so a sign that is further than this from its size is at another level. */
const SIZE_RATIO = 1.24;

/** In ems: baselines as close as `level` are one, as far as `apart` are two, and typesetters differ by up to `drift`. */
const BASELINES = { level: 0.04, apart: 0.11, drift: 0.45 };

/** Signs further apart than this many ems say nothing of each other. */
const NEAR = 1.3;

/** Pairs equal signs so that they lie most alike in the two settings, which must have the same signs. */
function paired(set: readonly Sign[], printed: readonly Sign[]): Pair[] {
  const [from, to] = [boxAround(set), boxAround(printed)];
  const distance = (a: Sign, b: Sign): number =>
    (((centreX(a) - from.left) / widthOf(from) - (centreX(b) - to.left) / widthOf(to)) * widthOf(from)) ** 2 +
    4 * (((centreY(a) - from.top) / heightOf(from) - (centreY(b) - to.top) / heightOf(to)) * heightOf(from)) ** 2;
  const theirs = Map.groupBy(printed, ({ text }) => text);
  return [...Map.groupBy(set, ({ text }) => text)].flatMap(([text, ours]) => {
    const others = theirs.get(text) ?? [];
    return assign(ours.map((a) => others.map((b) => distance(a, b)))).map(([a, b]) => ({
      set: ours[a],
      printed: others[b],
    }));
  });
}

const floats = ({ set }: Pair): boolean => FLOATING.test(set.text);
const areNear = (a: Box, b: Box, em: number): boolean => overlapX(a, b) > -NEAR * em && overlapY(a, b) > -0.8 * em;

function heightsDiffer(a: Pair, b: Pair, em: number): boolean {
  if (floats(a) || floats(b)) {
    const [set, printed] = [centreY(b.set) - centreY(a.set), (centreY(b.printed) - centreY(a.printed)) / em];
    return Math.abs(set - printed) > BASELINES.drift;
  }
  const [set, printed] = [b.set.baseline - a.set.baseline, (b.printed.baseline - a.printed.baseline) / em];
  const [less, more] = [Math.abs(set), Math.abs(printed)].sort((x, y) => x - y);
  if (more > BASELINES.apart && (less < BASELINES.level || set * printed < 0)) return true;
  return Math.abs(set - printed) > BASELINES.drift * Math.max(1, less);
}

function sidesDiffer(a: Pair, b: Pair, em: number): boolean {
  const [set, printed] = [centreX(b.set) - centreX(a.set), (centreX(b.printed) - centreX(a.printed)) / em];
  const stacked = overlapX(a.set, b.set) > 0.1;
  if (stacked) return ACCENT.test(a.set.text + b.set.text) && Math.abs(set - printed) > 0.3;
  const beside = overlapY(a.set, b.set) > 0 || Math.abs(a.set.baseline - b.set.baseline) < 0.5;
  return beside && set * printed < 0 && Math.min(Math.abs(set), Math.abs(printed)) > 0.15;
}

/** Which signs each bar has directly over and under it, in a form that two settings can be compared by. */
function spansOf(bars: readonly Box[], signs: readonly Sign[], em: number): string {
  const spanOf = (bar: Box): string =>
    signs
      .map((sign) => {
        const spanned = sign.text !== "√" && centreX(sign) > bar.left && centreX(sign) < bar.right;
        return !spanned || overlapY(sign, bar) < -2 * em ? "." : centreY(sign) < centreY(bar) ? "^" : "_";
      })
      .join("");
  return bars.map(spanOf).sort().join();
}

/** Where two settings of the same signs differ in arrangement. Spacing and the sizes of brackets do not count. */
export function layoutErrors(set: Setting, printed: Setting): LocatedError[] {
  const pairs = paired(set.signs, printed.signs);
  const fixed = pairs.filter((pair) => !floats(pair));
  if (fixed.length === 0) return [doubt("structure", "The formula has no sign to measure by.")];
  const em = median(fixed.map((pair) => pair.printed.size / pair.set.size));
  const misplaced = pairs.filter((a) => {
    const ratio = a.printed.size / a.set.size / em;
    if (!floats(a) && Math.max(ratio, 1 / ratio) > SIZE_RATIO) return true;
    return pairs.some(
      (b) =>
        (areNear(a.set, b.set, 1) || areNear(a.printed, b.printed, em)) &&
        (heightsDiffer(a, b, em) || sidesDiffer(a, b, em)),
    );
  });
  const errors = misplaced.map(({ printed: sign }) => fault("structure", `${sign.text} is printed elsewhere.`, sign));
  const [ours, theirs] = [pairs.map((pair) => pair.set), pairs.map((pair) => pair.printed)];
  if (spansOf(set.bars, ours, 1) === spansOf(printed.bars, theirs, em)) return errors;
  return [...errors, fault("structure", "The bars of its fractions and roots span other signs on the page.")];
}
