import { centreX, centreY, overlapX, widthOf } from "../../document/geometry.ts";
import { extentsOf, isWalled } from "./columns.ts";
import type { Piece, Tier } from "./pieces.ts";
import { bandAt, hasFigures, isData, isRecord, type Plan } from "./plan.ts";
import { covers, firstFrom } from "./ruling.ts";
import { endsOpen, startsInLowerCase } from "./wording.ts";

/** No header has more lines of text than this. */
const MAX_HEADER_TIERS = 12;

/** How many tiers the header has: those above the first rule across the table, or else above the first data. */
export function headerTiersOf(plan: Plan): number {
  const { tiers, levels } = plan;
  for (const level of levels.slice(1, -1)) {
    const count = tiers.findIndex((tier) => centreY(tier) > level.y);
    if (count > MAX_HEADER_TIERS) break;
    if (count < 1 || level.closes.includes(false)) continue;
    const above = tiers.slice(0, count);
    if (above.filter(isData).length > 1 || above.filter(hasFigures).length > 2) break;
    const named = new Set(above.flatMap((tier) => tier.pieces.map((piece) => piece.first)));
    if (2 * named.size > plan.borders.length || isData(tiers[count])) return count;
  }
  const isBold = (tier: Tier): boolean => tier.pieces.every((piece) => piece.bold);
  // A recogniser only guesses at weight, so figures near the top decide.
  const byWeight = isBold(tiers[0]) && !(plan.approximate && tiers.slice(0, MAX_HEADER_TIERS / 2).some(hasFigures));
  let count = tiers.findIndex((tier) => hasFigures(tier) || (byWeight && tier.pieces.length > 1 && !isBold(tier)));
  if (count < 1 || count > MAX_HEADER_TIERS / 2) return 1;
  while (count > 1 && tiers[count - 1].pieces.length === 1 && tiers[count - 1].pieces[0].first === 0) count--;
  return count;
}

/** The columns that a piece could span: up to the rules beside it, and to other text at about its height. */
function roomOf(plan: Plan, index: number, piece: Piece): [first: number, last: number] {
  const y = centreY(piece);
  const beside = plan.tiers
    .slice(Math.max(0, index - 2), index + 3)
    .flatMap((tier) => tier.pieces)
    .filter((other) => Math.abs(other.baseline - piece.baseline) < 0.9 * piece.size);
  const isFree = (column: number): boolean => !beside.some((other) => other.first <= column && column <= other.last);
  let { first, last } = piece;
  while (first > 0 && isFree(first - 1) && !isWalled(plan.borders[first - 1], y)) first--;
  while (last < plan.borders.length && isFree(last + 1) && !isWalled(plan.borders[last], y)) last++;
  return [first, last];
}

function piecesInBand({ tiers, levels }: Plan, band: number): Piece[] {
  const [first, end] = [band, band + 1].map((level) => firstFrom(tiers, levels[level].y, centreY));
  return tiers.slice(first, end).flatMap((tier) => tier.pieces);
}

/** Where the rule that parts two columns elsewhere is missing, they are one cell. */
function widenToWalls(plan: Plan, tier: Tier): void {
  const { borders, levels } = plan;
  const y = centreY(tier);

  const isOpen = (border: number): boolean =>
    borders[border].walls.some((wall) => wall.drawn) && !isWalled(borders[border], y);
  if (levels.length < 3 || !borders.some((_, border) => isOpen(border))) return;
  const sharers = piecesInBand(plan, bandAt(plan, y));
  const isFree = (column: number, piece: Piece): boolean =>
    !sharers.some(
      (other) =>
        other.first <= column && column <= other.last && (other.last < piece.first || other.first > piece.last),
    );
  const lone = tier.pieces.length === 1;
  if (!lone && !borders.some((border) => isWalled(border, y))) return;
  for (const piece of tier.pieces) {
    while (piece.last < borders.length && isOpen(piece.last) && isFree(piece.last + 1, piece)) piece.last++;
    while (piece.first > 0 && isOpen(piece.first - 1) && isFree(piece.first - 1, piece)) piece.first--;
  }
}

/** The columns of the short rule under a heading, if no other heading stands on it. */
function underlined(plan: Plan, piece: Piece, centres: readonly number[]): number[] | undefined {
  const band = bandAt(plan, centreY(piece));
  const rule = plan.levels[band + 1].strokes.find((stroke) => covers(stroke, centreX(piece)));
  if (!rule || (rule.from < centres[0] && rule.to > centres[centres.length - 1])) return undefined;
  const columns = centres.flatMap((x, column) => (covers(rule, x) ? [column] : []));
  const isRival = (other: Piece): boolean =>
    covers(rule, centreX(other)) &&
    Math.min(
      Math.abs(centreX(other) - centreX(piece)),
      Math.abs(other.left - piece.left),
      Math.abs(other.right - piece.right),
    ) > piece.size;
  return piecesInBand(plan, band).some(isRival) || columns.length === 0 ? undefined : columns;
}

/** The columns that a piece is centred over, among those from `low` to `high`. It keeps its own unless `eager`, or others fit better. */
function centredOver(
  piece: Piece,
  [low, high]: [number, number],
  extents: Plan["extents"],
  eager: boolean,
): [number, number] {
  const own = extents[piece.first];
  const inGutter = overlapX(piece, own) < 0.5 * Math.min(widthOf(piece), widthOf(own));
  const offset = (first: number, last: number): number => {
    const from = (left: number): number => Math.abs((left + extents[last].right) / 2 - centreX(piece));
    const padded = inGutter && first > 0 && last > first ? from(extents[first - 1].right + piece.size) : Infinity;
    return Math.min(from(extents[first].left), padded);
  };
  const flush = Math.min(Math.abs(own.left - piece.left), Math.abs(own.right - piece.right)) < 0.15 * piece.size;
  const single = piece.first === piece.last;
  let best: [number, number] = [piece.first, piece.last];
  if (flush && single && !eager) return best;
  const bonus = (first: number, last: number): number => (eager || !single ? 0.3 : 0.05) * piece.size * (last - first);
  let least = offset(...best) - bonus(...best) - (single && !eager ? 0.5 * piece.size : 0);
  for (let first = piece.first; first >= low; first--) {
    for (let last = piece.last; last <= high; last++) {
      const cost = offset(first, last) - bonus(first, last);
      if (cost < least && offset(first, last) < 2 * piece.size) [best, least] = [[first, last], cost];
    }
  }
  return best;
}

/** Whether a heading is a whole one, and not the first line of the heading below it. */
function standsAlone(plan: Plan, index: number, piece: Piece): boolean {
  const isBelow = (other: Piece): boolean => other.first <= piece.last && piece.first <= other.last;
  const tier = plan.tiers.slice(index + 1, index + 3).find((each) => each.pieces.some(isBelow));
  const below = tier?.pieces.find(isBelow);
  if (!tier || !below || endsOpen(piece.text)) return false;
  if (below.last - below.first > piece.last - piece.first) return true;
  if (
    below.value &&
    !piece.value &&
    !below.text.startsWith("(") &&
    plan.tiers[index].pieces.length < tier.pieces.length
  )
    return true;
  const fewer = 2 * plan.tiers[index].pieces.filter((each) => each.first > 0).length < tier.pieces.length;
  const apart =
    below.baseline - piece.baseline > 1.45 * piece.size || bandAt(plan, centreY(below)) > bandAt(plan, centreY(piece));
  return fewer && !startsInLowerCase(below.text) && (apart || widthOf(piece) > 1.3 * widthOf(below));
}

/** Whether a tier's headings stand over the first of their columns: the first one has room only on its right. */
function startsAtItsColumns(plan: Plan, index: number): boolean {
  const headings = plan.tiers[index].pieces.filter(
    (each) => each.first > 0 && roomOf(plan, index, each)[1] > each.last,
  );
  const [piece] = headings;
  if (!piece || Math.max(1, roomOf(plan, index, piece)[0]) < piece.first || !standsAlone(plan, index, piece))
    return false;
  const isWithin = ({ left, right, first, size }: Piece): boolean =>
    left > plan.extents[first].left && right < plan.extents[first].right + 0.3 * size;
  return (
    Math.abs(piece.left - plan.extents[piece.first].left) < 0.3 * piece.size ||
    (headings.length > 1 && headings.every(isWithin))
  );
}

function widenHeadings(plan: Plan, index: number, extents: Plan["extents"], isTitle: boolean): void {
  const tier = plan.tiers[index];
  const centres = extents.map(centreX);
  const flushLeft = !isTitle && startsAtItsColumns(plan, index);
  for (const piece of tier.pieces) {
    const room = roomOf(plan, index, piece);
    const ruled = underlined(plan, piece, centres);
    if (ruled) {
      piece.first = Math.min(piece.first, Math.max(room[0], ruled[0]));
      piece.last = Math.max(piece.last, Math.min(room[1], ruled[ruled.length - 1]));
      continue;
    }
    if (room[0] === 0 && piece.first > 0 && (tier.pieces.length > 1 || index === 0)) room[0] = 1;
    const eager = piece.first > 0 && (isTitle || standsAlone(plan, index, piece));
    if (flushLeft && eager) piece.last = room[1];
    else [piece.first, piece.last] = centredOver(piece, room, extents, eager);
  }
}

/** A line of its own among the columns of figures, which is not the rest of a cell above it. */
function isSectionTitle({ tiers }: Plan, index: number): boolean {
  const [piece, other] = tiers[index].pieces;
  if (other || piece.value || piece.last === 0 || !isRecord(tiers[index + 1] ?? tiers[index])) return false;
  const below = tiers[index + 1].pieces.find((each) => each.last >= piece.first);
  return piece.first < piece.last || below?.value === true;
}

/** Gives headings and section titles all the columns that they stand for, which their text seldom reaches. */
export function widenSpanners(plan: Plan, headerTiers: number): void {
  const { tiers, borders, box } = plan;
  const dense = tiers.filter((tier, index) => tier.pieces.length > 1 && index >= headerTiers - 1);
  const extents = extentsOf(dense, borders, box).map((extent, at) => (widthOf(extent) > 0 ? extent : plan.extents[at]));
  for (const [index, tier] of [...tiers.entries()].reverse()) {
    widenToWalls(plan, tier);

    const isTitle = index >= headerTiers && isSectionTitle(plan, index);
    if (index < headerTiers - 1 || isTitle) widenHeadings(plan, index, extents, isTitle);
  }
}
