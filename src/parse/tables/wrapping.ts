import { centreX, centreY, widthOf } from "../../document/geometry.ts";
import { median } from "../../document/numbers.ts";
import { isUnspaced } from "../layout/characters.ts";
import type { Piece, Tier } from "./pieces.ts";
import { bandAt, compartmentOf, isRecord, type Plan } from "./plan.ts";
import { endsOpen, startsInLowerCase, startsWithBullet } from "./wording.ts";

/** A piece, and the one above it in the same columns with no rule between them. */
interface Pair {
  upper: Piece;
  lower: Piece;
  upperTier: Tier;
  lowerTier: Tier;
}

/** The lines of one cell are no further apart than this, in ems. */
const MAX_LEADING_EM = 1.75;
/** Lines closer than the rows by this much, in ems, are one cell's. */
const PADDING_EM = 0.17;
/** A recogniser's baselines waver by about this much more. */
const WAVER_EM = 0.1;
/** Rows further apart than this, in ems, are padded, and the lines of one cell would be closer. */
const PADDED_ROW_EM = 1.45;

const pitchOf = ({ upper, lower }: Pair): number => lower.baseline - upper.baseline;

function pairsOf(plan: Plan): Pair[] {
  const latest: ({ piece: Piece; tier: Tier } | undefined)[] = [];
  const pairs: Pair[] = [];
  for (const tier of plan.tiers) {
    for (const lower of tier.pieces) {
      const above = latest[lower.first];
      const same = above?.piece.first === lower.first && above.piece.last === lower.last;
      if (above && same && compartmentOf(plan, above.piece)[0] === compartmentOf(plan, lower)[0]) {
        pairs.push({ upper: above.piece, lower, upperTier: above.tier, lowerTier: tier });
      }
      for (let column = lower.first; column <= lower.last; column++) latest[column] = { piece: lower, tier };
    }
  }
  return pairs;
}

/** Whether the first word of the lower piece would not have fitted after the upper one. */
function isFull(plan: Plan, { upper, lower }: Pair): boolean {
  const [first, last] = [plan.extents[upper.first], plan.extents[upper.last]];
  const next = isUnspaced(lower.text.charCodeAt(0)) ? 1.5 * lower.size : widthOf(lower.words[0]) + 0.3 * lower.size;
  const centred = Math.abs(centreX(upper) - centreX(lower)) < 0.3 * upper.size;
  return (centred ? first.left + widthOf(upper) : upper.right) + next > last.right;
}

const isStacked = ({ upper, lower }: Pair): boolean => upper.value && lower.value;

/** What the table as a whole says about where its rows start. */
interface Habits {
  /** The least usual distance between the baselines of two rows; NaN if no two are known. */
  rowPitch: number;
  /** The same for the lines of one cell. */
  leading: number;
  /** For each column, whether its cells start in lower case anyway. */
  lowerCase: boolean[];
  /** The row labels that occur more than once, as under each of several section titles. */
  labels: Set<string>;
}

function habitsOf(plan: Plan, pairs: readonly Pair[], body: readonly Tier[]): Habits {
  const gaps = body.slice(1).flatMap((tier, at) => {
    const sure = tier.pieces.length > 1 && tier.pieces[0].first === 0 && !startsInLowerCase(tier.pieces[0].text);
    return sure && tier.baseline - body[at].baseline > plan.em ? [tier.baseline - body[at].baseline] : [];
  });
  const stacked = pairs.filter((pair) => isStacked(pair) && pair.lowerTier.pieces.length > 1).map(pitchOf);
  const starts = Map.groupBy(
    body.filter((tier) => tier.pieces.length > 1 && tier.pieces[0].first === 0).flatMap((tier) => tier.pieces),
    (piece) => piece.first,
  );
  const lowerCase = plan.extents.map((_, column) => {
    const pieces = starts.get(column) ?? [];
    return pieces.filter((piece) => startsInLowerCase(piece.text)).length > 0.7 * pieces.length;
  });
  const wraps = pairs.filter(
    ({ upper, lower }) => endsOpen(upper.text) || (startsInLowerCase(lower.text) && !lowerCase[lower.first]),
  );
  const stubs = Map.groupBy(starts.get(0) ?? [], (piece) => piece.text);
  const labels = new Set(
    [...stubs.keys()].filter((text) => (stubs.get(text)?.length ?? 0) > 1 && /^\p{Lu}/u.test(text)),
  );
  return { labels, rowPitch: median(gaps.length > 1 ? gaps : stacked), leading: median(wraps.map(pitchOf)), lowerCase };
}

function spacingEvidence(plan: Plan, habits: Habits, pair: Pair): number {
  const [pitch, padding] = [pitchOf(pair), (PADDING_EM + (plan.approximate ? WAVER_EM : 0)) * pair.lower.size];
  let evidence = isFull(plan, pair) ? 0 : -1.5;
  if (pitch < habits.rowPitch - padding) evidence += 2;
  else if (habits.rowPitch > PADDED_ROW_EM * plan.em && Number.isNaN(habits.leading)) evidence -= 1;
  if (pitch > habits.leading + padding) evidence -= 2;
  return evidence;
}

function wordingEvidence(habits: Habits, { upper, lower }: Pair): number {
  let evidence = 0;
  if (upper.bold !== lower.bold) evidence -= 2;
  if (upper.text.endsWith(":")) evidence -= 1;
  if (habits.labels.has(lower.text)) evidence -= 2;
  if (upper.value || lower.value) evidence -= 1;
  if (endsOpen(upper.text)) evidence += 2;
  if (lower.text.startsWith("(")) evidence += 1;
  if (startsInLowerCase(lower.text) && !habits.lowerCase[lower.first]) evidence += 2;
  return evidence;
}

/** A wrapped line leaves the other columns empty. */
function neighbourEvidence({ upper, lower, upperTier, lowerTier }: Pair): number {
  const lone = lowerTier.pieces.length === 1;
  let evidence = 0;
  if (lowerTier.pieces[0].first > 0 && upperTier.pieces.length > lowerTier.pieces.length) {
    evidence += startsWithBullet(lower.text) ? 2.5 : 1;
  }
  if (lone && lower.first === 0 && lower.left > upper.left + 0.3 * lower.size) evidence += 1;
  const long = upper.words.length > 2 || widthOf(upper) > 8 * upper.size;
  const mayBeTitled = upperTier.pieces.length === 1 && /^\p{Lu}/u.test(lower.text);
  return long && (lone || (upperTier.pieces.length === 1 && !mayBeTitled)) ? evidence + 0.5 : evidence;
}

/** Whether one of two row labels is a title, such as `Receipts:`, and the other is indented under it or ends the rows before. */
function partsSections({ upper, lower, upperTier, lowerTier }: Pair): boolean {
  if (lower.first > 0 || !/^\p{Lu}/u.test(lower.text) || endsOpen(upper.text)) return false;
  const isTitle = (piece: Piece, tier: Tier): boolean => tier.pieces.length === 1 && /: ?\d?$/.test(piece.text);
  const indent = (lower.left - upper.left) / lower.size;
  return isTitle(upper, upperTier)
    ? indent > 0.3 && isRecord(lowerTier)
    : isTitle(lower, lowerTier) && indent < 0.3 && isRecord(upperTier);
}

/** Positive when the lower piece reads as the rest of the upper one's cell, and negative when it starts its own. */
function wrapEvidence(plan: Plan, habits: Habits, pair: Pair): number {
  if (pair.lower.tag >= 0 && !isStacked(pair)) return pair.lower.tag === pair.upper.tag ? 5 : -5;
  if (pitchOf(pair) > MAX_LEADING_EM * pair.lower.size) return -3;
  if (partsSections(pair)) return -3;
  if (isStacked(pair)) return endsOpen(pair.upper.text) || /.[-–]$/.test(pair.upper.text) ? 0 : -3;
  return spacingEvidence(plan, habits, pair) + wordingEvidence(habits, pair) + neighbourEvidence(pair);
}

/** The pairs of one tier stand or fall together: a row does not start in one column and carry on in the next. */
function wrapsOfTier(plan: Plan, habits: Habits, pairs: readonly Pair[]): Pair[] {
  const wraps: Pair[] = [];
  for (const group of Map.groupBy(pairs, (pair) => pair.upperTier).values()) {
    const { upperTier, lowerTier } = group[0];
    const evidence = group.map((pair) => wrapEvidence(plan, habits, pair));
    const fresh = lowerTier.pieces.length > group.length || upperTier.pieces.length > group.length;
    const twoRecords = isRecord(upperTier) && isRecord(lowerTier) && group.some((pair) => pair.lower.value);
    const total = evidence.reduce((a, b) => a + b) - (fresh ? 0 : 0.5 * group.length);
    if (total > 0 && !twoRecords) wraps.push(...group);
  }
  return wraps;
}

/** Whether nothing in the wording says that the lower piece carries on the upper one. */
function startsAfresh({ upper, lower }: Pair): boolean {
  const midSentence = startsInLowerCase(lower.text) && !startsInLowerCase(upper.text);
  return !endsOpen(upper.text) && !lower.text.startsWith("(") && !midSentence;
}

/** Whether the pairs of one tier are a new row of figures: under a new label, or under several other figures. */
function startsRecord(group: readonly Pair[], stub: number, wraps: ReadonlySet<Pair>): boolean {
  const [label] = group;
  const stacked = group.filter(isStacked).length;
  const mostlyFigures = 2 * stacked >= group.length;
  if (mostlyFigures && !label.lower.value && !wraps.has(label) && startsAfresh(label)) return true;
  if (!group.every(startsAfresh)) return false;
  const underAmount = group.some(({ upper, lower }) => lower.value && /\d/.test(upper.text));
  return (mostlyFigures && stacked > 1) || (underAmount && group.length > 2 && label.lower.first === stub);
}

/** Whether a band of a table that rules its rows holds several all the same: rows of figures, or regular rows of words. */
function holdsRows(plan: Plan, pairs: readonly Pair[], wraps: ReadonlySet<Pair>): boolean {
  const starts = [...Map.groupBy(pairs, (pair) => pair.lowerTier).values()].filter((group) =>
    group.some((pair) => !wraps.has(pair)),
  );
  const full = starts.filter((group) => group.length > 1);
  const stub = pairs.reduce((least, pair) => Math.min(least, pair.lower.first), Infinity);
  if (full.some((group) => startsRecord(group, stub, wraps))) return true;
  const regular = full.filter((group) => group[0].lower.first === stub && group.every(startsAfresh)).length;
  const walled = plan.borders.every((border) => border.walls.length > 0);
  return regular > 0.7 * starts.length && (!walled || (regular > 2 && wraps.size === 0));
}

/** Whether rules part most of the rows, so that the lines between two of them are one row unless they show otherwise. */
function isRowRuled(plan: Plan, body: readonly Tier[]): boolean {
  const bands = [...Map.groupBy(body, (tier) => bandAt(plan, centreY(tier))).values()];
  const framed = plan.borders.length > 0 && plan.borders.every((border) => border.walls.length > 0);
  if (bands.length < 3 && !framed) return false;
  return bands.filter((tiers) => tiers.filter(isRecord).length > 1).length <= bands.length / 2;
}

const crossesLevel = (plan: Plan, { upper, lower }: Pair): boolean =>
  bandAt(plan, centreY(upper)) !== bandAt(plan, centreY(lower));

/** Whether a column that the rules leave out still has a cell in each of the rows that they make beside it. */
function followsRules(plan: Plan, habits: Habits, pairs: readonly Pair[]): boolean {
  const isShaded = ({ lower }: Pair): boolean =>
    plan.levels[bandAt(plan, centreY(lower))].strokes.every((stroke) => !stroke.drawn);
  const crossing = pairs.filter((pair) => crossesLevel(plan, pair));
  const starts = crossing.filter(
    (pair) =>
      pair.lowerTier.pieces.length > 1 &&
      wrapEvidence(plan, habits, pair) < (crossing.length > 3 || isShaded(pair) ? 1 : -1),
  );
  return starts.length > 0.6 * crossing.length;
}

export interface Wrapping {
  /** For each piece that carries on a cell, the piece above it. */
  upperOf: Map<Piece, Piece>;
  /** The bands that hold more than one row. */
  crowded: Set<number>;
}

/** The bands that hold more than one row. */
function crowdedBands(plan: Plan, pairs: readonly Pair[], wraps: ReadonlySet<Pair>, rowRuled: boolean): Set<number> {
  const bands = Map.groupBy(
    pairs.filter((pair) => !crossesLevel(plan, pair)),
    (pair) => bandAt(plan, centreY(pair.lower)),
  );
  const isCrowded = (inBand: Pair[]): boolean =>
    rowRuled ? holdsRows(plan, inBand, wraps) : inBand.some((pair) => !wraps.has(pair));
  return new Set([...bands].filter(([, inBand]) => isCrowded(inBand)).map(([band]) => band));
}

/** Whether a column's only lines between two rules are a label in the middle of many rows. */
function isGroupLabel(plan: Plan, pairs: readonly Pair[], top: number, bottom: number): boolean {
  const [first, last] = [pairs[0].upper, pairs[pairs.length - 1].lower];
  if (pairs.length > 2 || pairs.some((pair) => isStacked(pair) || pitchOf(pair) > 1.5 * plan.em)) return false;
  return first.top - top > 1.1 * plan.em && Math.abs(first.top - top - (bottom - last.bottom)) < plan.em;
}

/** Decides which pieces are further lines of the cell above them. */
export function wrappingOf(plan: Plan, headerTiers: number): Wrapping {
  const body = plan.tiers.slice(headerTiers);
  const header = new Set(plan.tiers.slice(0, headerTiers));
  const all = pairsOf(plan);
  const pairs = all.filter((pair) => !header.has(pair.upperTier));
  const habits = habitsOf(plan, pairs, body);
  const rowRuled = isRowRuled(plan, body);
  const wraps = new Set(
    [...Map.groupBy(pairs, (pair) => pair.lowerTier).values()].flatMap((group) => wrapsOfTier(plan, habits, group)),
  );
  const crowded = crowdedBands(plan, pairs, wraps, rowRuled);
  const headerBand = bandAt(plan, centreY(plan.tiers[headerTiers - 1]));
  if (body.length > 0 && bandAt(plan, centreY(body[0])) === headerBand) crowded.add(headerBand);
  const linksIn = (inCell: Pair[]): Pair[] => {
    const [above, below] = compartmentOf(plan, inCell[0].lower);
    if (holdsAny(crowded, above, below) || (!rowRuled && below === above + 1)) {
      return isGroupLabel(plan, inCell, plan.levels[above].y, plan.levels[below].y)
        ? inCell
        : inCell.filter((pair) => wraps.has(pair));
    }
    return followsRules(plan, habits, inCell) ? inCell.filter((pair) => !crossesLevel(plan, pair)) : inCell;
  };
  const compartments = Map.groupBy(
    pairs,
    ({ lower }) => compartmentOf(plan, lower)[0] * plan.extents.length + lower.first,
  );
  const links = [...all.filter((pair) => header.has(pair.lowerTier)), ...[...compartments.values()].flatMap(linksIn)];
  return { upperOf: new Map(links.map(({ upper, lower }) => [lower, upper])), crowded };
}

/** Whether any band from level `above` to level `below` is one of `bands`. */
export function holdsAny(bands: ReadonlySet<number>, above: number, below: number): boolean {
  for (let band = above; band < below; band++) if (bands.has(band)) return true;
  return false;
}
