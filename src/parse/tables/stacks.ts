import { type Box, boxAround, centreY, heightOf, widthOf } from "../../document/geometry.ts";
import type { TextLine } from "../layout/text.ts";
import { type Field, linesAcross } from "./field.ts";
import { isRunningText, isWordy, type Tier, textOfTier } from "./pieces.ts";
import { isRecord } from "./plan.ts";
import { covers, lengthOf, type Stroke, strokesBetween } from "./ruling.ts";
import { tiersOf } from "./tiers.ts";
import { isCaption, isNote } from "./wording.ts";

/** What lies between two rules: rows of cells, a title or nothing, or something that no table holds. */
type Filling = "rows" | "title" | "blank" | "other";

/** A table's rules are at least this long, in ems. */
const MIN_RULE_EM = 6;
/** How many later rules are searched for the next one of the same width. */
const LOOKAHEAD = 60;
/** A table has no empty stretch higher than this, in ems, between its lines. */
const MAX_VOID_EM = 5;
/** Text that is this much nearer to one rule than to the other, in ems, has nothing to do with the other. */
const MAX_IMBALANCE_EM = 2.4;
/** A title with more room than this above and below it together, in ems, stands between two tables. */
const MAX_PADDING_EM = 2;
/** Larger type, in ems, is the page's own title, between the rule under its running head and the table's first. */
const HEADLINE_EM = 1.3;

/** A tier of several pieces of which the first, or some figure, is too short to be a line of prose. */
function isRow({ pieces, size }: Tier): boolean {
  const hasGutter =
    pieces.length > 3 || pieces.some((piece, at) => at > 0 && piece.left - pieces[at - 1].right > 0.8 * size);
  return hasGutter && (!isWordy(pieces[0]) || pieces.some((piece) => piece.value));
}

function hasVoid(tiers: readonly Tier[], box: Box, em: number): boolean {
  const [above, below] = [tiers[0].top - box.top, box.bottom - tiers[tiers.length - 1].bottom];
  if (Math.abs(above - below) > MAX_IMBALANCE_EM * em || above > MAX_VOID_EM * em) return true;
  return tiers.some((tier, at) => at > 0 && tier.top - tiers[at - 1].bottom > MAX_VOID_EM * em);
}

/** Whether a line runs across the whole band and the next one carries it on, as in a paragraph. */
function hasParagraph(tiers: readonly Tier[], box: Box): boolean {
  const isWide = (tier: Tier): boolean => widthOf(tier) > 0.85 * widthOf(box) && isRunningText(tier, 4);
  return tiers.some((tier, at) => at > 0 && isWide(tiers[at - 1]) && isRunningText(tier, 1));
}

/** Whether a frame's corners close one end of the band, which has no walls of its own. */
function isBetweenFrames({ ruling, em }: Field, box: Box): boolean {
  const [left, right] = [box.left, box.right].map((x) =>
    strokesBetween(ruling.vertical, x - em, x + em).filter((wall) => wall.drawn),
  );
  if ([...left, ...right].some((wall) => covers(wall, centreY(box)))) return false;
  const meets = (walls: Stroke[], y: number): boolean => walls.some((wall) => wall.from < y + 2 && wall.to > y - 2);
  return [box.top, box.bottom].some((y) => meets(left, y) && meets(right, y));
}

/** A band with no row in it belongs to a table only if its text fills it, as a section's title does. */
function rowlessFilling(tiers: readonly Tier[], box: Box, em: number): Filling {
  if (tiers.length <= 2 && tiers.every((tier) => tier.pieces.length > 1)) return "rows";
  if (tiers[0].size > HEADLINE_EM * em) return "other";
  if (tiers.length > 2 && tiers.some((tier) => tier.pieces.some(isWordy))) return "other";
  if (tiers.some((tier, at) => at > 0 && tier.top - tiers[at - 1].bottom > MAX_PADDING_EM * tier.size)) return "other";
  const padding = heightOf(box) - (tiers[tiers.length - 1].bottom - tiers[0].top);
  return padding < MAX_PADDING_EM * tiers[0].size ? "title" : "other";
}

/** Whether shorter rules in the band run across all its text, which is then a table of its own. */
function holdsRuledTable({ ruling }: Field, box: Box, lines: readonly TextLine[]): boolean {
  const text = boxAround(lines);
  const inner = strokesBetween(ruling.horizontal, box.top + 3, box.bottom - 3);
  return (
    inner.filter((rule) => rule.drawn && rule.from < text.left + 1 && rule.to > text.right - 1 && rule.from > box.left)
      .length > 2
  );
}

function fillingOf(field: Field, box: Box): Filling {
  const { em } = field;
  const lines = linesAcross(field, box);
  if (lines.length === 0) return heightOf(box) < 0.8 * em ? "blank" : "other";
  if (heightOf(box) > 1.7 * em && isBetweenFrames(field, box)) return "other";
  if (lines.some((line) => line.left < box.left - 1.5 * em || line.right > box.right + 1.5 * em)) return "other";
  if (holdsRuledTable(field, box, lines)) return "other";
  const long = lines.filter((line) => line.words.length > 6).length;
  if (long > 12 && long > 0.7 * lines.length) return "other";
  const tiers = tiersOf(field.sheet, lines, field.ruling.vertical);
  if (tiers.length === 0 || hasVoid(tiers, box, em) || hasParagraph(tiers, box)) return "other";
  if (
    tiers.some(
      (tier) =>
        (tier.pieces.length < 3 && !isRecord(tier) && isCaption(textOfTier(tier))) ||
        (tier.pieces.length === 1 && isNote(textOfTier(tier))),
    )
  )
    return "other";
  if (!tiers.some(isRow)) return rowlessFilling(tiers, box, em);
  const wordy = tiers.filter((tier) => tier.pieces.every(isWordy)).length;
  return wordy > 0.6 * tiers.length && !isRow(tiers[0]) ? "other" : "rows";
}

function nextOfSameWidth(rules: readonly Stroke[], index: number, em: number): Stroke | undefined {
  const { from, to } = rules[index];
  const slack = Math.max(0.8 * em, 0.015 * (to - from));
  return rules
    .slice(index + 1, index + LOOKAHEAD)
    .find((rule) => Math.abs(rule.from - from) < slack && Math.abs(rule.to - to) < slack);
}

/** The empty room between two rules is a row of a form when the same walls close it on both sides. */
function isWalledIn(field: Field, box: Box): boolean {
  const walls = strokesBetween(field.ruling.vertical, box.left - 2, box.right + 2);
  return heightOf(box) < 4 * field.em && walls.some((wall) => wall.from < box.top + 2 && wall.to > box.bottom - 2);
}

/** The boxes of runs of horizontal rules of one width, with nothing but a table's text between them. */
export function findStacks(field: Field): Box[] {
  const rules = field.ruling.horizontal.filter((rule) => lengthOf(rule) > MIN_RULE_EM * field.em);
  const endingAt = new Map<Stroke, { box: Box; filled: number }>();
  const stacks = [];
  for (const [index, rule] of rules.entries()) {
    const next = nextOfSameWidth(rules, index, field.em);
    if (!next) continue;
    const band = {
      left: Math.min(rule.from, next.from),
      top: rule.at,
      right: Math.max(rule.to, next.to),
      bottom: next.at,
    };
    const filling = fillingOf(field, band);
    if (filling === "other" && !(linesAcross(field, band).length === 0 && isWalledIn(field, band))) continue;
    let stack = endingAt.get(rule);
    if (!stack) {
      stack = { box: band, filled: 0 };
      stacks.push(stack);
    }
    stack.box.bottom = band.bottom;
    stack.filled += filling === "rows" ? 2 : filling === "title" ? 1 : 0;
    endingAt.set(next, stack);
  }
  return stacks.filter((stack) => stack.filled > 1).map((stack) => stack.box);
}
