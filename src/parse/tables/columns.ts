import { type Box, centreX, centreY, overlapX } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextWord } from "../layout/text.ts";
import { type Piece, pieceOf, type Tier } from "./pieces.ts";
import { covers, firstFrom, lengthOf, levelsOf, type Stroke } from "./ruling.ts";
import { startsInLowerCase } from "./wording.ts";

/** Where one column ends and the next begins. */
export interface Border {
  x: number;
  /** The rules along it; none where only white space parts the columns. */
  walls: Stroke[];
}

/** A stretch of x that speaks for a border (a gap) or against one (a piece, with a negative weight). */
interface Vote {
  from: number;
  to: number;
  weight: number;
}

/** Where a vote starts (1) or stops (-1) counting. */
interface End {
  x: number;
  vote: Vote;
  sign: number;
}

/** Gaps narrower than this, in ems, may be stretched spaces, so one alone makes no column. */
const CLEAR_GAP_EM = 0.9;
/** No column between two rules is narrower than this, in ems. */
const MIN_COLUMN_EM = 0.8;

export function isWalled(border: Border, y: number): boolean {
  return border.walls.some((wall) => covers(wall, y));
}

/** The borders that vertical rules draw inside the table. */
function ruledBorders(vertical: readonly Stroke[], tiers: readonly Tier[], box: Box, em: number): Border[] {
  const room = MIN_COLUMN_EM * em;
  const inner = vertical.filter((wall) => wall.at > box.left + room && wall.at < box.right - room);
  const borders = levelsOf(inner, room).map((walls) => ({
    x: walls.reduce((a, b) => (lengthOf(b) > lengthOf(a) ? b : a)).at,
    walls,
  }));
  return borders.filter(({ x, walls }) => {
    const beside = tiers.filter((tier) => walls.some((wall) => covers(wall, centreY(tier))));
    if (beside.length === 0) return false;
    if (walls.some((wall) => wall.drawn)) return true;
    const crossed = tiers.filter((tier) => tier.pieces.some((piece) => piece.left < x && piece.right > x));
    return crossed.length <= beside.length;
  });
}

/** Headings span columns and section titles run across them, so these count for less than a row's own cells. */
function objection(tier: Tier, index: number): number {
  return index < 2 ? 0.45 : tier.pieces.length === 1 ? 0.6 : 1;
}

function votesOf(tiers: readonly Tier[]): Vote[] {
  const votes: Vote[] = [];
  for (const [index, tier] of tiers.entries()) {
    for (const [at, piece] of tier.pieces.entries()) {
      votes.push({ from: piece.left, to: piece.right, weight: -objection(tier, index) });
      const before = tier.pieces[at - 1];
      if (!before || piece.left <= before.right) continue;
      if (piece.tag >= 0 && piece.tag === before.tag) continue;
      const clear =
        piece.left - before.right > CLEAR_GAP_EM * piece.size || (piece.value && before.value) || piece.tag >= 0;
      const midSentence = !before.value && startsInLowerCase(piece.text) && piece.tag < 0;
      votes.push({ from: before.right, to: piece.left, weight: midSentence ? 0.3 : clear ? 1 : 0.5 });
    }
  }
  return votes;
}

/** The widest stretch with the greatest sum of votes. */
function bestStretch(ends: readonly End[]): Vote {
  let best = { from: 0, to: 0, weight: 0 };
  let weight = 0;
  for (let at = 0; at + 1 < ends.length; at++) {
    weight += ends[at].sign * ends[at].vote.weight;
    const [from, to] = [ends[at].x, ends[at + 1].x];
    if (to - from < 0.1 || weight < best.weight - 1e-6) continue;
    if (weight > best.weight + 1e-6 || to - from > best.to - best.from) best = { from, to, weight };
  }
  return best;
}

/**
 * In a ruled column, white space makes a further border only where it runs beside most of the column's lines:
 * rules often part groups of columns, but a cell's own gaps, as in justified text, never line up so well.
 */
function partsRuledColumn(x: number, ruled: readonly Border[], tiers: readonly Tier[]): boolean {
  const next = firstFrom(ruled, x, (border) => border.x);
  const [left, right] = [ruled[next - 1]?.x ?? -Infinity, ruled[next]?.x ?? Infinity];
  let [filled, parted, figures, crossed] = [0, 0, 0, 0];
  for (const tier of tiers) {
    const inside = tier.pieces.filter((piece) => piece.left > left - 1 && piece.right < right + 1);
    if (inside.length > 0) filled++;
    if (
      inside.some(
        (piece) =>
          piece.left < x && piece.right > x && piece.words.length > 1 && startsInLowerCase(piece.words[1].text),
      )
    )
      crossed++;
    const after = inside.findIndex((piece) => piece.left >= x);
    if (after < 1 || inside[after - 1].right > x || /^\(\w\)$/.test(inside[after].text)) continue;
    parted++;
    if (inside[after].value) figures++;
  }
  if (parted < 2 || figures > 0.4 * filled) return parted >= 2;
  return crossed <= parted / 5 && (parted > 0.6 * filled || (parted >= 3 && ruled.length < 3));
}

/** The fewest borders that part the pieces of each tier: rules first, then the gaps that most tiers share. */
export function bordersOf(tiers: readonly Tier[], vertical: readonly Stroke[], box: Box, em: number): Border[] {
  const ruled = ruledBorders(vertical, tiers, box, em);
  const borders = [...ruled];
  const votes = votesOf(tiers);
  const settle = (x: number): void => {
    for (const vote of votes) if (vote.weight > 0 && vote.from - 1 <= x && x <= vote.to + 1) vote.weight = 0;
  };
  for (const { x } of ruled) settle(x);
  if (!votes.some((vote) => vote.weight > 0)) return borders;
  const ends: End[] = [];
  for (const vote of votes) ends.push({ x: vote.from, vote, sign: 1 }, { x: vote.to, vote, sign: -1 });
  ends.sort((a, b) => a.x - b.x);
  for (let best = bestStretch(ends); best.weight > 0.52; best = bestStretch(ends)) {
    const x = (best.from + best.to) / 2;
    if (ruled.length === 0 || partsRuledColumn(x, ruled, tiers)) borders.push({ x, walls: [] });
    settle(x);
  }
  return borders.sort((a, b) => a.x - b.x);
}

export const columnAt = (borders: readonly Border[], x: number): number => firstFrom(borders, x, (border) => border.x);

/** How far the text of each column reaches, leaving out what crosses a border. An empty column has no width. */
export function extentsOf(tiers: readonly Tier[], borders: readonly Border[], box: Box): Box[] {
  const extents = Array.from({ length: borders.length + 1 }, () => ({
    left: Infinity,
    top: box.top,
    right: -Infinity,
    bottom: box.bottom,
  }));
  for (const tier of tiers)
    for (const piece of tier.pieces) {
      const column = columnAt(borders, piece.left);
      if (column !== columnAt(borders, piece.right)) continue;
      extents[column].left = Math.min(extents[column].left, piece.left);
      extents[column].right = Math.max(extents[column].right, piece.right);
    }
  for (const [column, extent] of extents.entries()) {
    if (extent.left < extent.right) continue;
    extent.left = extent.right = ((borders[column - 1]?.x ?? box.left) + (borders[column]?.x ?? box.right)) / 2;
  }
  return extents;
}

/** Cuts a piece that holds the cells of several columns only a space apart. */
function cutAtBorders(sheet: Sheet, piece: Piece, borders: readonly Border[], extents: readonly Box[]): Piece[] {
  const column = columnAt(borders, piece.left);
  if (column === columnAt(borders, piece.right)) return [piece];
  const [own, next] = [extents[column], extents[column + 1]];
  const slack = 0.6 * piece.size;
  const cut = piece.words.findIndex((word) => centreX(word) > borders[column].x);
  if (cut < 1) return [piece];
  const [before, after] = [pieceOf(sheet, piece.words.slice(0, cut)), pieceOf(sheet, piece.words.slice(cut))];
  if (before.right > next.left + slack || after.left < own.right - slack) return [piece];
  const rest = cutAtBorders(sheet, after, borders, extents);
  const fits = Math.abs(rest[0].right - next.right) < slack || Math.abs(after.left - next.left) < slack;
  const labelled = column === 0 && Math.abs(before.left - own.left) < 2 * slack;
  const figures = rest[0].value && (before.value || labelled);
  const wide = after.left - before.right > 0.4 * piece.size && !sheet.approximate;
  return (fits && figures) || (wide && before.value && rest[0].value) ? [before, ...rest] : [piece];
}

/** The words of a line above the columns, parted among them, when a heading starts just where each column does. */
export function headingsOf({ pieces }: Tier, extents: readonly Box[]): TextWord[][] | undefined {
  if (pieces.length > 1 || extents.length < 3) return undefined;
  const { words, size } = pieces[0];
  const starts = extents.map((extent) => words.findIndex((word) => Math.abs(word.left - extent.left) < 0.2 * size));
  if (starts[0] !== 0 || starts.includes(-1)) return undefined;
  return starts.map((start, column) => words.slice(start, starts[column + 1]));
}

function place(piece: Piece, borders: readonly Border[], extents: readonly Box[]): void {
  let [first, last] = [columnAt(borders, piece.left), columnAt(borders, piece.right)];
  const home = columnAt(borders, centreX(piece));
  const reaches = (column: number, border: Border): boolean =>
    border.walls.length > 0
      ? Math.min(border.x - piece.left, piece.right - border.x) > 0.4 * piece.size
      : overlapX(piece, extents[column]) > 0;
  if (first < home && !reaches(first, borders[first])) first++;
  if (last > home && !reaches(last, borders[last - 1])) last--;
  [piece.first, piece.last] = [first, last];
}

/** Whether two pieces stand close together, where the rule that parts their columns elsewhere leaves off. */
function sharesRuledCell(before: Piece, piece: Piece, borders: readonly Border[]): boolean {
  const y = centreY(piece);
  const isOpen = (border: Border): boolean => border.walls.length > 0 && !isWalled(border, y);
  const close = piece.left - before.right < 1.5 * piece.size && !(before.value && piece.value) && before.first > 0;
  return close && borders.slice(before.last, piece.first).every(isOpen) && isWalled(borders[before.first - 1], y);
}

/** Gives every piece its columns, and leaves each tier with at most one piece in a column. */
export function placePieces(sheet: Sheet, tiers: readonly Tier[], borders: readonly Border[], box: Box): void {
  const extents = extentsOf(tiers, borders, box);
  for (const tier of tiers) {
    const headings =
      tier === tiers[0] && borders.every((border) => border.walls.length === 0) && headingsOf(tier, extents);
    if (headings) {
      tier.pieces = headings.map((words, column) => ({ ...pieceOf(sheet, words), first: column, last: column }));
      continue;
    }
    const placed: Piece[] = [];
    for (const piece of tier.pieces.flatMap((each) => cutAtBorders(sheet, each, borders, extents))) {
      place(piece, borders, extents);
      const before = placed.at(-1);
      if (before && before.last >= piece.first) {
        if (before.first < piece.first) before.last = piece.first - 1;
        else if (piece.last > before.last) piece.first = before.last + 1;
      }
      if (before && (before.last >= piece.first || sharesRuledCell(before, piece, borders))) {
        const whole = pieceOf(sheet, [...before.words, ...piece.words]);
        placed[placed.length - 1] = { ...whole, first: before.first, last: Math.max(before.last, piece.last) };
      } else placed.push(piece);
    }
    tier.pieces = placed;
  }
}
