import {
  type Box,
  boxAround,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  type Size,
  widthOf,
} from "../../document/geometry.ts";
import { median, sum } from "../../document/numbers.ts";

/** Writing paper has at least this many evenly spaced lines, which cover this share of its height. */
const FEWEST_LINES = 16;
const RULED_SHARE = 0.6;

/** A page's rules without the printed lines of writing paper, except where a table was drawn along them. */
export function withoutWritingLines(rules: Box[], page: Size): Box[] {
  const level = rules.filter((rule) => widthOf(rule) > heightOf(rule));
  const upright = rules.filter((rule) => widthOf(rule) <= heightOf(rule));
  const rows = level
    .filter((rule) => widthOf(rule) > page.width / 2)
    .map(centreY)
    .sort((a, b) => a - b);
  const steps = rows.slice(1).map((y, at) => y - rows[at]);
  const pitch = median(steps);
  // Writing may hide a line, which leaves a double step.
  const regular = sum(steps.map((step) => [1, 2].find((lines) => Math.abs(step - lines * pitch) < 0.12 * pitch) ?? 0));
  if (regular < FEWEST_LINES || regular * pitch < RULED_SHARE * page.height) return rules;
  const isPageHigh = (rule: Box): boolean => heightOf(rule) >= RULED_SHARE * page.height;
  // More than a margin line or two makes it a table that fills the page.
  if (upright.filter(isPageHigh).length > 2) return rules;
  const walls = upright.filter((rule) => heightOf(rule) > 1.8 * pitch && !isPageHigh(rule));
  const inTables = level.flatMap((rule) => {
    const crossing = walls.filter((wall) => overlapY(wall, rule) > -pitch / 3 && overlapX(wall, rule) > -pitch / 3);
    if (crossing.length <= 2) return crossing.length === 2 ? [rule] : [];
    const { left, right } = boxAround(crossing);
    return [{ ...rule, left: Math.max(left, rule.left), right: Math.min(right, rule.right) }];
  });
  return [...inTables, ...walls];
}
