import { type Box, heightOf, widthOf } from "../../document/geometry.ts";
import { type Field, linesAcross } from "./field.ts";
import { isWordy, type Tier, tiersOf } from "./pieces.ts";
import { lengthOf, type Stroke, strokesBetween } from "./ruling.ts";
import { isCaption, isNote } from "./wording.ts";

/** What lies between two rules: rows of cells, a title or nothing, or something that no table holds. */
type Filling = "rows" | "title" | "blank" | "other";

/** A table's rules are at least this long, in ems. */
const MIN_RULE_EM = 6;
/** How many later rules are searched for the next one of the same width. */
const LOOKAHEAD = 60;
/** A table has no empty stretch higher than this, in ems, between its lines. */
const MAX_VOID_EM = 5;

/** A tier of several pieces of which the first, or some figure, is too short to be a line of prose. */
function isRow({ pieces }: Tier): boolean {
  return pieces.length > 1 && (!isWordy(pieces[0]) || pieces.some((piece) => piece.value));
}

function hasVoid(tiers: readonly Tier[], box: Box, em: number): boolean {
  const tops = [...tiers.map((tier) => tier.top), box.bottom];
  return tops.some((top, at) => top - (tiers[at - 1]?.bottom ?? box.top) > MAX_VOID_EM * em);
}

function fillingOf(field: Field, box: Box): Filling {
  const { em } = field;
  const lines = linesAcross(field, box);
  if (lines.length === 0) return heightOf(box) < 0.8 * em ? "blank" : "other";
  if (lines.some((line) => line.left < box.left - 1.5 * em || line.right > box.right + 1.5 * em)) return "other";
  const long = lines.filter((line) => line.words.length > 6).length;
  if (long > 12 && long > 0.7 * lines.length) return "other";
  const tiers = tiersOf(field.sheet, lines, field.ruling.vertical);
  if (hasVoid(tiers, box, em)) return "other";
  if (tiers.some(({ pieces }) => isCaption(pieces.map((piece) => piece.text).join(" ")))) return "other";
  if (tiers.some(({ pieces }) => pieces.length === 1 && isNote(pieces[0].text))) return "other";
  const wide = tiers.filter(({ pieces }) =>
    pieces.some((piece) => isWordy(piece) && widthOf(piece) > 0.85 * widthOf(box)),
  );
  const rows = tiers.filter(isRow).length;
  if (wide.length > 1 && wide.length > rows / 3) return "other";
  if (rows === 0) {
    if (tiers.length <= 2 && tiers.every((tier) => tier.pieces.length > 1)) return "rows";
    return tiers.some((tier) => tier.pieces.some(isWordy)) && tiers.length > 2 ? "other" : "title";
  }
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
