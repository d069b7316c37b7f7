import { type Box, boxAround, centreX, grown, overlapX, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { columnAt, headingsOf } from "./columns.ts";
import { type Field, linesAcross } from "./field.ts";
import { isRunningText, isWordy, type Piece, type Tier, textOfTier } from "./pieces.ts";
import { isData, type Plan } from "./plan.ts";
import { type Stroke, strokesBetween } from "./ruling.ts";
import { tiersOf } from "./tiers.ts";
import { isCaption, isListMarker, isNote, startsInLowerCase } from "./wording.ts";

/** A search for more rows, in one direction. */
interface Search {
  plan: Plan;
  upwards: boolean;
  /** The usual distance between the table's baselines. */
  pitch: number;
}

/** How far beyond a table's last line the next is looked for, in ems. */
const SEARCH_EM = 5;
/** How many lines of one piece, such as wrapped labels and section titles, may come between two rows. */
const MAX_LONE_TIERS = 3;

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

/** The nearest tier above or below a box. */
function tierBeyond(field: Field, { plan: { em }, upwards }: Search, box: Box): Tier | undefined {
  const strip = upwards
    ? { top: box.top - SEARCH_EM * em, bottom: box.top }
    : { top: box.bottom, bottom: box.bottom + SEARCH_EM * em };
  const lines = linesAcross(field, { ...box, ...strip });
  const nearest = lines.at(upwards ? -1 : 0)?.baseline ?? 0;
  const near = lines.filter((line) => Math.abs(line.baseline - nearest) < 0.8 * em);
  return tiersOf(field.sheet, near, field.ruling.vertical).at(upwards ? -1 : 0);
}

/** A rule nearly as wide as the table that lies between two heights. */
function ruleBetween({ ruling }: Field, box: Box, low: number, high: number): Stroke | undefined {
  return strokesBetween(ruling.horizontal, low, high).find(
    (rule) => Math.min(rule.to, box.right) - Math.max(rule.from, box.left) > 0.7 * widthOf(box),
  );
}

/** Whether a tier is too far from the one at the table's edge, or is set off from it. */
function isCutOff({ plan, upwards, pitch }: Search, edge: Tier, tier: Tier, rule: Stroke | undefined): boolean {
  const { em, extents } = plan;
  const step = Math.abs(tier.baseline - edge.baseline);
  const isHeader = upwards && edge.pieces.length > 0.7 * extents.length && !isData(edge);
  if (!isHeader) {
    const sparse =
      !upwards && rule !== undefined && (tier.pieces.length === 1 || 2 * tier.pieces.length < extents.length);
    return sparse || step > Math.max(2.7 * em, 1.6 * pitch);
  }
  const unlike = rule !== undefined || (edge.pieces[0].bold && !tier.pieces[0].bold);
  const isTitle =
    tier.pieces.length === 1 &&
    rule !== undefined &&
    rule.from < extents[0].left + em &&
    edge.pieces[0].first === 0 &&
    plan.levels.length > 2;
  return step > Math.max(2 * em, 1.2 * pitch) || isTitle || (unlike && tier.left < extents[0].right);
}

/** Whether a line of one piece is a heading over the columns, or the rest of a cell in the last row. */
function isAttached({ plan, upwards }: Search, tier: Tier): boolean {
  return upwards ? tier.left > plan.extents[0].right : startsInLowerCase(tier.pieces[0].text);
}

/** The box with the rows that carry on above or below it. */
export function extended(field: Field, plan: Plan, start: Box, upwards: boolean): Box {
  const { tiers, em } = plan;
  const pitch = median(tiers.slice(1).map((tier, at) => tier.baseline - tiers[at].baseline)) || 1.5 * em;
  const search = { plan, upwards, pitch };
  let [box, searched, parts] = [start, start, 0];
  let edge = tiers[upwards ? 0 : tiers.length - 1];
  for (let tier = tierBeyond(field, search, start); tier; tier = tierBeyond(field, search, searched)) {
    const rule = ruleBetween(field, start, Math.min(tier.baseline, edge.baseline), Math.max(tier.top, edge.top));
    const fit = isCutOff(search, edge, tier, rule) ? "other" : fitOf(plan, tier, upwards);
    if (fit === "other") break;
    searched = boxAround([searched, grown(tier, 1, 0.1 * em), ...tier.pieces.flatMap((piece) => piece.words)]);
    const close = parts === 0 && !rule && Math.abs(tier.baseline - edge.baseline) < (upwards ? 1.9 : 1.45) * em;
    if (fit === "row" || (close && isAttached(search, tier))) [box, parts] = [searched, 0];
    else if ((rule && !isAttached(search, tier)) || ++parts > MAX_LONE_TIERS) break;
    for (const piece of tier.pieces) piece.first = piece.last = columnAt(plan.borders, centreX(piece));
    edge = tier;
  }
  return box;
}
