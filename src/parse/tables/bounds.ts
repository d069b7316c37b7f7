import { type Box, boxAround, centreX, centreY, grown, overlapX, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { columnAt, headingsOf } from "./columns.ts";
import { type Field, linesAcross } from "./field.ts";
import { isRunningText, isWordy, type Piece, type Tier, textOfTier } from "./pieces.ts";
import { bandAt, isData, isRecord, isWalled, type Plan } from "./plan.ts";
import { lengthOf, strokesBetween } from "./ruling.ts";
import { share } from "./suspect.ts";
import { tiersOf } from "./tiers.ts";
import { isCaption, isListMarker, isNote, startsInLowerCase } from "./wording.ts";

/** How far beyond a table's last line the next is looked for, in ems. */
const SEARCH_EM = 5;
/** How many lines of one piece, such as wrapped labels and section titles, may come between two rows. */
const MAX_LONE_TIERS = 3;
/** How far to the left of a table's figures its labels can end, in ems. */
const MAX_STUB_EM = 30;

/** How many columns' text a piece reaches into. */
function reachOf(plan: Plan, piece: Piece): number {
  return plan.extents.filter((extent) => overlapX(piece, extent) > 0).length;
}

/** Whether a tier outside the table is one of its rows, may be a part of one, or is something else. */
function fitOf(plan: Plan, tier: Tier, upwards: boolean): "row" | "part" | "other" {
  const { box, em, borders } = plan;
  const { pieces } = tier;
  const text = textOfTier(tier);
  if (isCaption(text) || isNote(text) || tier.size > 1.3 * em || tier.size < 0.7 * em) return "other";
  if (upwards && headingsOf(tier, plan.extents)) return "row";
  const slack = pieces.length > 1 ? 5 * em : 2.5 * em;
  if (tier.left < box.left - slack || tier.right > box.right + slack) return "other";

  const crossing = pieces.filter((piece) => reachOf(plan, piece) > 1);
  const columns = new Set(pieces.map((piece) => columnAt(borders, centreX(piece))));
  const indented = tier.left > plan.extents[0].right;
  if (columns.size > 1 && !(pieces.length === 2 && isListMarker(pieces[0].text) && isWordy(pieces[1]))) {
    if (isRunningText(tier, 4) || pieces.filter(isWordy).length > plan.tiers[0].pieces.filter(isWordy).length + 1)
      return "other";
    if (crossing.length === 0) return "row";
    return upwards && (indented || crossing[0] !== pieces[0]) && !pieces.some(isWordy) ? "row" : "other";
  }
  return crossing.length === 0 || (indented && !isWordy(pieces[0])) ? "part" : "other";
}

/** The nearest tiers above or below a box, nearest first. */
function tiersBeyond(field: Field, box: Box, upwards: boolean, reach: number): Tier[] {
  const strip = upwards ? { top: box.top - reach, bottom: box.top } : { top: box.bottom, bottom: box.bottom + reach };
  const tiers = tiersOf(field.sheet, linesAcross(field, { ...box, ...strip }), field.ruling.vertical);
  return upwards ? tiers.reverse() : tiers;
}

/** Whether a rule as wide as the table lies between two heights. */
function isRuledOff({ ruling }: Field, box: Box, low: number, high: number): boolean {
  return strokesBetween(ruling.horizontal, low, high).some(
    (rule) => Math.min(rule.to, box.right) - Math.max(rule.from, box.left) > 0.7 * widthOf(box),
  );
}

/** The box with the rows that carry on above or below it. */
function extended(field: Field, plan: Plan, start: Box, upwards: boolean): Box {
  const { tiers, em } = plan;
  const pitch = median(tiers.slice(1).map((tier, at) => tier.baseline - tiers[at].baseline)) || 1.5 * em;
  let [box, searched] = [start, start];
  let edge = upwards ? tiers[0] : tiers[tiers.length - 1];
  let parts = 0;
  for (;;) {
    const [tier] = tiersBeyond(field, searched, upwards, SEARCH_EM * em);
    if (!tier) return box;
    const step = Math.abs(tier.baseline - edge.baseline);
    const ruled = isRuledOff(field, start, Math.min(tier.baseline, edge.baseline), Math.max(tier.top, edge.top));
    const fit = fitOf(plan, tier, upwards);
    if (fit === "other" || step > Math.max(2.7 * em, 1.6 * pitch)) return box;
    if (ruled && fit === "row" && 2 * tier.pieces.length <= plan.borders.length && !upwards) return box;
    searched = boxAround([searched, grown(tier, 1, 0.1 * em), ...tier.pieces.flatMap((piece) => piece.words)]);
    const close = parts === 0 && !ruled && step < (upwards ? 1.9 : 1.45) * em;
    const wraps = upwards ? tier.left > plan.extents[0].right : startsInLowerCase(tier.pieces[0].text);
    if (fit === "row" || (close && wraps)) [box, parts] = [searched, 0];
    else if ((ruled && !(upwards && wraps)) || ++parts > MAX_LONE_TIERS) return box;
    edge = tier;
  }
}

/** The box with the column of labels that stands to the left of its figures, row for row. */
function withStub(field: Field, { tiers, em, box }: Plan): Box {
  const figures = tiers.filter((tier) => tier.pieces[0].value);
  if (figures.length < 0.6 * tiers.length) return box;
  const strip = { ...box, left: box.left - MAX_STUB_EM * em, right: box.left - 1 };
  const beside = tiersOf(field.sheet, linesAcross(field, strip), []).map((tier) => tier.pieces[tier.pieces.length - 1]);
  const labels = beside.filter((piece) => figures.some((tier) => Math.abs(tier.baseline - piece.baseline) < 0.2 * em));
  if (labels.length < Math.max(2, 0.7 * figures.length, 0.6 * beside.length)) return box;
  if (share(labels, (piece) => piece.value || startsInLowerCase(piece.text)) > 0.35) return box;
  return { ...box, left: boxAround(labels).left - 1 };
}

/** The box without a caption or notes that its frame encloses. */
function withoutCaptions(plan: Plan): Box {
  const { tiers, levels, box, borders } = plan;
  const isPlain = (tier: Tier): boolean => !borders.some((border) => isWalled(border, centreY(tier)));
  const bandOf = (tier: Tier): number => bandAt(plan, centreY(tier));
  const bounds = { ...box };
  const [first, last] = [bandOf(tiers[0]), bandOf(tiers[tiers.length - 1])];
  if (first === last) return bounds;
  const head = tiers.filter((tier) => bandOf(tier) === first);
  if (head.every(isPlain) && isCaption(textOfTier(head[0]))) bounds.top = levels[first + 1].y;
  const foot = tiers.filter((tier) => bandOf(tier) === last);
  const isText = foot.every(isPlain) && foot[0].pieces.length <= 2 && !foot.some(isRecord);
  const small = foot[0].size < 0.92 * plan.em || foot.length > 1 || /^[*†‡]/.test(textOfTier(foot[0]));
  if (isText && (isNote(textOfTier(foot[0])) || (small && isWordy(foot[0].pieces[0])))) bounds.bottom = levels[last].y;
  return bounds;
}

/** Takes in the rules just above and below a box that was found from its text. */
function withOuterRules({ ruling }: Field, box: Box, em: number): Box {
  const near = strokesBetween(ruling.horizontal, box.top - em, box.bottom + em).filter(
    (rule) => rule.from < box.left + em && rule.to > box.right - em && lengthOf(rule) < widthOf(box) + 8 * em,
  );
  return boxAround([box, ...near.map(({ at, from, to }) => ({ left: from, top: at, right: to, bottom: at }))]);
}

/** Where the table really ends, which its rules or its best-aligned rows only suggest. */
export function boundsOf(field: Field, plan: Plan, closed: boolean): Box {
  const { box, em } = plan;
  if (plan.borders.length === 0) return box;
  let bounds = closed ? box : withStub(field, plan);
  if (bounds !== box) return bounds;
  bounds = withoutCaptions(plan);
  if (bounds.top === box.top && (!closed || isData(plan.tiers[0]))) bounds = extended(field, plan, bounds, true);
  if (bounds.bottom === box.bottom && !closed) bounds = extended(field, plan, bounds, false);
  return bounds.top < box.top || bounds.bottom > box.bottom ? withOuterRules(field, bounds, em) : bounds;
}
