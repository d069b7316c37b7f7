import {
  areaOf,
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  shareInside,
  widthOf,
} from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import type { Sheet } from "../../../document/sheet.ts";
import { WHITE } from "../drawings.ts";
import type { Zone } from "../zones.ts";

/** A shorter stroke, in ems, is a dash or a part of a drawing. */
const SHORTEST_EM = 5;
/** A frame round more of the page's words than this is its border. */
const LARGEST_FRAME = 0.8;
/** Frames are looked for among so many of the longest rules. */
const MAX_RULES = 200;

/** What is printed to part articles: rules, and the boxes that are ruled round or tinted. */
export interface Walls {
  level: Box[];
  upright: Box[];
  frames: Box[];
}

/** The rectangles that two level rules of one length close with an upright rule at each end. */
function ruledFrames(level: readonly Box[], upright: readonly Box[], em: number): Box[] {
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) < em / 2;
  const closes = (box: Box, x: number): boolean =>
    upright.some((rule) => isNear(centreX(rule), x) && isNear(rule.top, box.top) && isNear(rule.bottom, box.bottom));
  return level.flatMap((head) =>
    level
      .filter((foot) => foot.top > head.bottom + em && isNear(foot.left, head.left) && isNear(foot.right, head.right))
      .map((foot) => boxAround([head, foot]))
      .filter((box) => closes(box, box.left) && closes(box, box.right)),
  );
}

export function wallsOf({ rules, fills, pictures, approximate }: Sheet, zones: readonly Zone[], em: number): Walls {
  const tables = zones.filter((zone) => zone.kind === "table");
  const longest = (lengthOf: (rule: Box) => number, thicknessOf: (rule: Box) => number): Box[] =>
    rules
      .filter((rule) => lengthOf(rule) > Math.max(SHORTEST_EM * em, thicknessOf(rule)))
      .filter((rule) => tables.every((table) => shareInside(rule, table) < 0.5))
      .sort((a, b) => lengthOf(b) - lengthOf(a))
      .slice(0, MAX_RULES);
  const [level, upright] = [longest(widthOf, heightOf), longest(heightOf, widthOf)];
  const wordsIn = (box: Box): number => sum(zones.map((zone) => (holdsCentre(box, zone) ? zone.words.length : 0)));
  const holdsText = (box: Box): boolean => zones.some((zone) => zone.rows.length > 1 && shareInside(zone, box) > 0.95);
  const isRoomy = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) > SHORTEST_EM * em;
  // A box with round corners is a drawing, which only the text in it tells from a figure.
  const outlines = pictures
    .filter((picture) => picture.vector && !approximate && isRoomy(picture))
    .slice(0, MAX_RULES)
    .filter(holdsText);
  const most = LARGEST_FRAME * sum(zones.map(({ words }) => words.length));
  const frames = [...fills.filter((fill) => fill.colour !== WHITE), ...outlines, ...ruledFrames(level, upright, em)]
    .filter(isRoomy)
    .slice(0, MAX_RULES)
    .filter((box) => wordsIn(box) < most)
    .sort((a, b) => areaOf(a) - areaOf(b));
  return { level, upright, frames };
}

/** The smallest frame round a box. */
export function frameOf({ frames }: Walls, box: Box): Box | undefined {
  return frames.find((frame) => shareInside(box, frame) > 0.9);
}

/** The rules that run between two boxes, one over the other, along most of the width that they share. */
export function rulesBetween({ level }: Walls, upper: Box, lower: Box): Box[] {
  const shared = { ...upper, left: Math.max(upper.left, lower.left), right: Math.min(upper.right, lower.right) };
  const slack = Math.min(heightOf(upper), heightOf(lower), 8) / 4;
  return level.filter(
    (rule) =>
      centreY(rule) > upper.bottom - slack &&
      centreY(rule) < lower.top + slack &&
      overlapX(rule, shared) > 0.7 * widthOf(shared),
  );
}

export function isWalledAbove(walls: Walls, upper: Box, lower: Box): boolean {
  return rulesBetween(walls, upper, lower).length > 0 || frameOf(walls, upper) !== frameOf(walls, lower);
}

/** Whether a rule or a frame's edge runs down between two boxes that stand side by side. */
export function isWalledBeside(walls: Walls, a: Box, b: Box): boolean {
  const shared = { ...a, top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom) };
  const [left, right] = [Math.min(centreX(a), centreX(b)), Math.max(centreX(a), centreX(b))];
  const parts = (rule: Box): boolean =>
    rule.left > left && rule.right < right && overlapY(rule, shared) > 0.5 * heightOf(shared);
  return frameOf(walls, a) !== frameOf(walls, b) || walls.upright.some(parts);
}
