import { type Box, centreX, centreY, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine } from "../layout/text.ts";
import { type Border, bordersOf, columnAt, extentsOf, placePieces } from "./columns.ts";
import type { Piece, Tier } from "./pieces.ts";
import { covers, firstFrom, lengthOf, levelsOf, type Ruling, rulingIn, type Stroke, strokesBetween } from "./ruling.ts";
import { tiersOf } from "./tiers.ts";

/** Horizontal rules at one height. */
export interface Level {
  y: number;
  strokes: Stroke[];
  /** For each column, whether a rule crosses it. */
  closes: boolean[];
}

/** A table whose columns are known and whose rows are not. */
export interface Plan {
  box: Box;
  /** The usual size of its text. */
  em: number;
  /** Whether it has a wall on both sides. */
  framed: boolean;
  /** Whether its words were recognised from pixels. */
  approximate: boolean;
  tiers: Tier[];
  borders: Border[];
  /** How far each column's text reaches. */
  extents: Box[];
  /** From the top edge to the bottom one, which close every column whether or not they are drawn. */
  levels: Level[];
}

/** Rules closer than this, in ems, have no room for a row between them. */
const MIN_ROW_EM = 0.6;

/** A line just under a piece and no longer than it marks its words, not the edge of its cell. */
function isUnderline(stroke: Stroke, tiers: readonly Tier[], vertical: readonly Stroke[]): boolean {
  const tier = tiers[firstFrom(tiers, stroke.at + 0.5, (each) => each.baseline) - 1];
  if (!tier || stroke.at - tier.baseline > 0.32 * tier.size) return false;
  const slack = 0.3 * tier.size;
  if (vertical.some((wall) => Math.abs(wall.at - stroke.from) < 1 && covers(wall, stroke.at))) return false;
  return tier.pieces.some((piece) => stroke.from > piece.left - slack && stroke.to < piece.right + slack);
}

function levelsIn(plan: Omit<Plan, "levels">, { horizontal, vertical }: Ruling): Level[] {
  const { box, em, tiers, extents } = plan;
  const room = MIN_ROW_EM * em;
  const edge = (y: number): Level => ({ y, strokes: [], closes: extents.map(() => true) });
  const rules = horizontal.filter(
    (stroke) =>
      stroke.at > box.top + room &&
      stroke.at < box.bottom - room &&
      (lengthOf(stroke) > 0.9 * widthOf(box) || !isUnderline(stroke, tiers, vertical)),
  );
  const inner = levelsOf(rules, room).map((strokes) => ({
    y: strokes[0].at,
    strokes,
    closes: extents.map((extent) =>
      strokes.some(
        (stroke) =>
          covers(stroke, centreX(extent)) &&
          Math.min(stroke.to, extent.right) - Math.max(stroke.from, extent.left) >= 0.7 * widthOf(extent),
      ),
    ),
  }));
  return [edge(box.top - 1), ...inner.filter((level) => level.closes.includes(true)), edge(box.bottom + 1)];
}

/** Drops the ruled columns that hold no text and are too narrow to be meant for any: spacers and padding. */
function withoutSpacers(borders: Border[], tiers: readonly Tier[], box: Box, em: number, framed: boolean): Border[] {
  const used = new Set(
    tiers.flatMap((tier) =>
      tier.pieces
        .filter(
          (piece) =>
            tiers.length < 4 || columnAt(borders, piece.left + em / 2) >= columnAt(borders, piece.right - em / 2),
        )
        .map((piece) => columnAt(borders, centreX(piece))),
    ),
  );
  const isDrawn = (border?: Border): boolean => (border ? border.walls.some((wall) => wall.drawn) : framed);
  const isSpacer = (column: number): boolean => {
    const [before, after] = [borders[column - 1], borders[column]];
    const meant = (after?.x ?? box.right) - (before?.x ?? box.left) > 1.6 * em && isDrawn(before) && isDrawn(after);
    return !used.has(column) && !meant;
  };
  const kept: Border[] = [];
  for (const [at, border] of borders.entries()) {
    if (!isSpacer(at)) kept.push(border);
    else kept.at(-1)?.walls.push(...border.walls);
  }
  return isSpacer(borders.length) ? kept.slice(0, -1) : kept;
}

export function planOf(sheet: Sheet, lines: readonly TextLine[], pageRuling: Ruling, box: Box): Plan {
  const ruling = rulingIn(pageRuling, box);
  const em = median(lines.map((line) => line.size));
  const tiers = tiersOf(sheet, lines, ruling.vertical);
  const framed = [box.left, box.right].every((x) => strokesBetween(ruling.vertical, x - em / 2, x + em / 2).length > 0);
  const borders = withoutSpacers(bordersOf(tiers, ruling.vertical, box, em), tiers, box, em, framed);
  placePieces(sheet, tiers, borders, box);
  const columns = {
    box,
    em,
    framed,
    approximate: sheet.approximate,
    tiers,
    borders,
    extents: extentsOf(tiers, borders, box),
  };
  return { ...columns, levels: levelsIn(columns, ruling) };
}

/** The band that holds `y`: band n lies between levels n and n + 1. */
export function bandAt({ levels }: Plan, y: number): number {
  return Math.min(levels.length - 2, Math.max(0, firstFrom(levels, y, (level) => level.y) - 1));
}

/** The levels above and below `y` that close a column. */
export function compartmentAt(plan: Plan, column: number, y: number): [above: number, below: number] {
  let above = bandAt(plan, y);
  let below = above + 1;
  while (!plan.levels[above].closes[column]) above--;
  while (!plan.levels[below].closes[column]) below++;
  return [above, below];
}

export function compartmentOf(plan: Plan, piece: Piece): [above: number, below: number] {
  return compartmentAt(plan, (piece.first + piece.last) >> 1, centreY(piece));
}

/** Whether a tier has figures beside a label, or several figures: the mark of a row of data. */
export function isRecord({ pieces }: Pick<Tier, "pieces">): boolean {
  return pieces.some((piece, at) => at > 0 && piece.value);
}

const YEAR = /^\(?(?:19|20)\d\d\b/;

/** Whether half a tier's pieces are figures other than years, which a header often has. */
export function hasFigures({ pieces }: Tier): boolean {
  const figures = pieces.filter((piece) => piece.first > 0 && piece.value && !YEAR.test(piece.text));
  return figures.length > 0 && 2 * figures.length >= pieces.length - 1;
}

/** A label followed by figures. */
export const isData = (tier: Tier): boolean => tier.pieces[0].first === 0 && hasFigures(tier);
