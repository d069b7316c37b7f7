import { type Box, centreY } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { headerTiersOf, widenSpanners } from "./header.ts";
import type { Piece } from "./pieces.ts";
import { compartmentAt, compartmentOf, isRecord, type Plan } from "./plan.ts";
import { holdsAny, type Wrapping, wrappingOf } from "./wrapping.ts";

/** A cell: its lines, the heights that it claims, and its first and last column and row. */
export interface Slot {
  pieces: Piece[];
  top: number;
  bottom: number;
  first: number;
  last: number;
  firstRow: number;
  lastRow: number;
}

export interface Grid {
  plan: Plan;
  /** The y of each row's top, then of the last one's bottom. */
  rowEdges: number[];
  headerRows: number;
  /** The cells with text, which do not overlap. */
  slots: Slot[];
}

function slotOf(pieces: Piece[], top: number, bottom: number, first: number, last: number): Slot {
  return { pieces, top, bottom, first, last, firstRow: 0, lastRow: 0 };
}

function slotsOf(plan: Plan, { upperOf }: Wrapping): Slot[] {
  const slots: Slot[] = [];
  const holder = new Map<Piece | undefined, Slot>();
  for (const piece of plan.tiers.flatMap((tier) => tier.pieces)) {
    let slot = holder.get(upperOf.get(piece));
    if (!slot) {
      slot = slotOf([], piece.top, piece.bottom, piece.first, piece.last);
      slots.push(slot);
    }
    slot.pieces.push(piece);
    slot.top = Math.min(slot.top, piece.top);
    slot.bottom = piece.bottom;
    holder.set(piece, slot);
  }
  return slots;
}

const sharesColumn = (a: Piece | Slot, b: Piece | Slot): boolean => a.first <= b.last && b.first <= a.last;

/** A label set half-way between two rows, which leave its column empty, belongs to both. */
function reachNeighbours(plan: Plan, slots: readonly Slot[]): void {
  const { tiers, em } = plan;
  const records = tiers.filter(isRecord);
  const pitch = median(records.slice(1).map((tier, at) => tier.baseline - records[at].baseline)) || 0;
  const lone = new Map(slots.filter((slot) => slot.pieces.length === 1).map((slot) => [slot.pieces[0], slot]));
  for (let at = 1; at + 1 < tiers.length; at++) {
    const [above, tier, below] = [tiers[at - 1], tiers[at], tiers[at + 1]];
    if (below.baseline - above.baseline > Math.max(2.1 * em, 1.45 * Math.min(pitch, 2.2 * em))) continue;
    if (!above.pieces.some((piece) => below.pieces.some((other) => sharesColumn(piece, other)))) continue;
    const others = [...above.pieces, ...below.pieces];
    if (tier.pieces.some((piece) => others.some((other) => sharesColumn(piece, other)))) continue;
    for (const piece of tier.pieces) {
      const slot = lone.get(piece);
      const [ceiling, floor] = compartmentOf(plan, piece).map((level) => plan.levels[level].y);
      if (slot && centreY(above) > ceiling) slot.top = centreY(above);
      if (slot && centreY(below) < floor) slot.bottom = centreY(below);
    }
  }
}

/** A cell that is alone between two rules reaches them, unless it is only the first of several rows there. */
function reachRules(plan: Plan, slots: readonly Slot[], { crowded }: Wrapping, headerBottom: number): void {
  for (const sharers of Map.groupBy(slots, (slot) => compartmentOf(plan, slot.pieces[0])[0]).values()) {
    const load = new Uint16Array(plan.extents.length);
    for (const slot of sharers) for (let column = slot.first; column <= slot.last; column++) load[column]++;
    for (const slot of sharers) {
      if (load.subarray(slot.first, slot.last + 1).some((count) => count > 1)) continue;
      const [above, below] = compartmentOf(plan, slot.pieces[0]);
      const [top, bottom] = [plan.levels[above].y, plan.levels[below].y];
      const centred =
        Math.abs(slot.top + slot.bottom - top - bottom) / 2 < Math.max(0.6 * plan.em, 0.1 * (bottom - top));
      const shaded = below > above + 1 && plan.levels[above + 1].strokes.every((stroke) => !stroke.drawn);
      const several = shaded || holdsAny(crowded, above, below);
      const isRow = sharers.some((other) => other !== slot) || !several;
      const label =
        centred && slot.first === slot.last && (!slot.pieces[0].value || 2 * slot.first < plan.extents.length - 1);
      if (isRow && (!several || label || bottom < headerBottom)) [slot.top, slot.bottom] = [top + 0.1, bottom - 0.1];
    }
  }
}

/** Stand-ins for ruled rows with no text, such as a form's. */
function blankRows(plan: Plan, slots: readonly Slot[]): Slot[] {
  const { levels, em, borders } = plan;
  if (!borders.some((border) => border.walls.length > 0)) return [];
  return levels.slice(1).flatMap(({ y: bottom }, band) => {
    const top = levels[band].y;
    if (bottom - top < 1.1 * em || slots.some((slot) => slot.top > top && slot.bottom < bottom)) return [];
    const y = (top + bottom) / 2;
    const tight = plan.extents.filter((_, column) => compartmentAt(plan, column, y).join() === `${band},${band + 1}`);
    const walled = borders.some((border) => border.walls.some((wall) => wall.from < y && wall.to > y));
    return walled && 2 * tight.length > plan.extents.length ? [slotOf([], top + 0.1, bottom - 0.1, 0, 0)] : [];
  });
}

/** Numbers the rows: a row is a height at which cells stand side by side, and ends when one of them does. */
function rowEdgesOf(slots: readonly Slot[], box: Box): number[] {
  const ends = slots.flatMap((slot) => [
    { y: slot.top, slot, opens: true },
    { y: Math.max(slot.bottom, slot.top + 0.01), slot, opens: false },
  ]);
  const edges = [box.top];
  let closedAt: number | undefined;
  for (const { y, slot, opens } of ends.sort((a, b) => a.y - b.y)) {
    if (opens && closedAt !== undefined) edges.push((closedAt + y) / 2);
    closedAt = opens ? undefined : y;
    if (opens) slot.firstRow = edges.length - 1;
    else slot.lastRow = edges.length - 1;
  }
  return [...edges, box.bottom];
}

/** Makes the cells disjoint: one that runs into another gives up rows, or joins it. */
function disjoint(slots: readonly Slot[], columns: number): Slot[] {
  const taken: (Slot | undefined)[] = [];
  const holderIn = (slot: Slot, row: number): Slot | undefined =>
    taken.slice(row * columns + slot.first, row * columns + slot.last + 1).find(Boolean);
  const kept: Slot[] = [];
  for (const slot of slots.toSorted((a, b) => a.lastRow - a.firstRow - (b.lastRow - b.firstRow))) {
    while (slot.firstRow < slot.lastRow && holderIn(slot, slot.firstRow)) slot.firstRow++;
    const holder = holderIn(slot, slot.firstRow);
    if (holder) {
      holder.pieces.push(...slot.pieces);
      continue;
    }
    let row = slot.firstRow;
    for (; row <= slot.lastRow && !holderIn(slot, row); row++) {
      for (let column = slot.first; column <= slot.last; column++) taken[row * columns + column] = slot;
    }
    slot.lastRow = row - 1;
    kept.push(slot);
  }
  return kept;
}

/** Where each label of a column stands in the middle of its rows, and together they cover the body, they span them. */
function spanCentredLabels(slots: readonly Slot[], column: number, firstRow: number, rows: number): void {
  const labels = slots.filter((slot) => slot.first <= column && column <= slot.last && slot.lastRow >= firstRow);
  const starts = [firstRow];
  for (const label of labels.sort((a, b) => a.firstRow - b.firstRow)) {
    const start = starts[starts.length - 1];
    if (label.firstRow < start) return;
    starts.push(label.firstRow + label.lastRow - start + 1);
  }
  if (starts[starts.length - 1] !== rows || (labels.length === 1 && labels[0].pieces[0].value)) return;
  for (const [at, label] of labels.entries()) [label.firstRow, label.lastRow] = [starts[at], starts[at + 1] - 1];
}

/** The rows and cells of a table whose columns are known. */
export function gridOf(plan: Plan): Grid {
  const headerTiers = headerTiersOf(plan);
  widenSpanners(plan, headerTiers);
  const wrapping = wrappingOf(plan, headerTiers);
  const slots = slotsOf(plan, wrapping);
  const headerBottom = plan.tiers[headerTiers]?.baseline ?? plan.box.bottom;
  reachNeighbours(plan, slots);
  reachRules(plan, slots, wrapping, headerBottom);
  const rowEdges = rowEdgesOf([...slots, ...blankRows(plan, slots)], plan.box);
  const headings = new Set(plan.tiers[headerTiers - 1].pieces);
  const lastHeading = slots.find((slot) => slot.pieces.some((piece) => headings.has(piece)));
  const headerRows = (lastHeading?.lastRow ?? 0) + 1;
  if (plan.levels.length < rowEdges.length) spanCentredLabels(slots, 0, headerRows, rowEdges.length - 1);
  return { plan, rowEdges, headerRows, slots: disjoint(slots, plan.extents.length) };
}
