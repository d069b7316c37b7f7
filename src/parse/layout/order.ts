import { maxBy } from "../../document/collections.ts";
import { areaOf, type Box, boxAround, centreX, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { findInsets, withInset } from "./insets.ts";
import { withSideHeads } from "./side-heads.ts";
import { isFloat, type Zone, zoneAt } from "./zones.ts";

/** What the order depends on besides the zones. */
export interface Flow {
  rightToLeft: boolean;
  /** The em of the running text. */
  size: number;
  /** Horizontal rules. */
  rules: readonly Box[];
  /** The boxes by which titles are ordered, where those are wider than their own. */
  territories: ReadonlyMap<Zone, Box>;
  /** Whether the source's order may settle what the geometry leaves open. */
  trustsSource: boolean;
  /** Set once it has. */
  usedSource: boolean;
}

/** Zones that overlap by less than this, in points, can still be cut apart. */
const OVERLAP = 1.5;
/** Layouts nest a few levels deep; past this, zones are simply read from the top down. */
const MAX_DEPTH = 40;
/** A gutter may be crossed by one line for this many on either side of it. */
const ROUGH_GUTTER = 2.5;
const MAX_GUTTERS_TRIED = 16;

/** The zones in groups that have clear room between them along one axis. */
function cut(zones: readonly Zone[], from: "left" | "top", to: "right" | "bottom"): Zone[][] {
  const groups: Zone[][] = [];
  let reach = -Infinity;
  for (const zone of zones.toSorted((a, b) => a[from] - b[from])) {
    if (zone[from] >= reach - OVERLAP) groups.push([]);
    groups[groups.length - 1].push(zone);
    reach = Math.max(reach, zone[to]);
  }
  return groups;
}

export const columnsOf = (zones: readonly Zone[]): Zone[][] => cut(zones, "left", "right");

/** Stretches from left to right that are taken, merged where they meet. */
function withTaken(taken: readonly Box[], band: readonly Box[]): Box[] {
  const merged: Box[] = [];
  for (const box of [...taken, ...band].sort((a, b) => a.left - b.left)) {
    const last = merged.at(-1);
    if (last && box.left < last.right - OVERLAP) merged[merged.length - 1] = boxAround([last, box]);
    else merged.push(box);
  }
  return merged;
}

function standSideBySide(columns: readonly Box[]): boolean {
  return columns.some((column, at) => at > 0 && overlapY(column, columns[at - 1]) > 0);
}

/** For each band, whether the source has finished with all the bands above before it starts on any from there down. */
function sourceBreaks(bands: readonly Zone[][]): boolean[] {
  const firsts = new Array<number>(bands.length + 1).fill(Infinity);
  for (let at = bands.length - 1; at >= 0; at--) {
    firsts[at] = bands[at].reduce((first, zone) => Math.min(first, zone.first), firsts[at + 1]);
  }
  let last = -Infinity;
  return bands.map((band, at) => {
    const isBreak = last < firsts[at] && last > -Infinity && firsts[at] < Infinity;
    last = band.reduce((most, zone) => Math.max(most, zone.last), last);
    return isBreak;
  });
}

/** Whether a band starts afresh although it keeps to the columns above it. */
function startsSection(taken: readonly Box[], band: readonly Zone[], sourceBreak: boolean, flow: Flow): boolean {
  const [above, below] = [boxAround(taken), boxAround(band)];
  const gap = (below.top - above.bottom) / flow.size;
  if (!standSideBySide(taken)) return false;
  const divides = (rule: Box): boolean =>
    rule.top > above.bottom && rule.bottom < below.top && overlapX(rule, above) > 0.9 * widthOf(above);
  if (flow.rules.some(divides)) return true;
  if (!flow.trustsSource) return gap > 3 && taken.every((column) => above.bottom - column.bottom < 3 * flow.size);
  const settles = sourceBreak && (gap > 0.9 || band[0].style.bold);
  flow.usedSource ||= settles;
  return settles;
}

/** Bands of zones, merged for as long as the same gutter runs down through them. */
function sectionsOf(zones: readonly Zone[], flow: Flow): Zone[][] {
  const bands = cut(zones, "top", "bottom");
  const breaks = sourceBreaks(bands);
  const sections: Zone[][] = [];
  let taken: Box[] = [];
  bands.forEach((band, at) => {
    const joint = withTaken(taken, band);
    const keepsColumns =
      at > 0 && joint.length > 1 && (taken.length > 1 || leadsColumn(sections[sections.length - 1], band, flow));
    if (keepsColumns && !startsSection(taken, band, breaks[at], flow)) {
      for (const zone of band) sections[sections.length - 1].push(zone);
      taken = joint;
    } else {
      const lifted = at > 0 ? headsOfColumns(sections, band, flow) : [];
      sections.push([...lifted, ...band]);
      taken = withTaken([], sections[sections.length - 1]);
    }
  });
  return sections;
}

/** Whether what stands alone above a band is the top of one of its columns, rather than a title over them all. */
function leadsColumn(section: readonly Zone[], band: readonly Zone[], flow: Flow): boolean {
  if (section.some((zone) => zone.rows.length > 0 && zone.style.size > 1.3 * flow.size)) return false;
  const [above, columns] = [boxAround(section), withTaken([], band)];
  return (
    columns.length > 1 &&
    columns.filter((column) => overlapX(column, above) > 0).length === 1 &&
    boxAround(band).top - above.bottom < 2.5 * flow.size
  );
}

/** Takes from the end of the sections above all that belongs to the top of a later column of the band. */
function headsOfColumns(sections: Zone[][], band: readonly Zone[], flow: Flow): Zone[] {
  const lifted: Zone[] = [];
  const columns = withTaken([], band);
  const opening = columns[flow.rightToLeft ? columns.length - 1 : 0];
  const isAside = (zone: Zone): boolean =>
    zone.style.size < 1.3 * flow.size &&
    overlapX(zone, opening) < 0 &&
    columns.some((column) => overlapX(zone, column) > 0.5 * widthOf(zone));
  while (columns.length > 1 && sections.at(-1)?.length === 1 && isAside(sections[sections.length - 1][0]))
    lifted.push(...(sections.pop() ?? []));
  return lifted;
}

/** How much of a zone lies left of `x`, across it and right of it, in lines. A figure is no great obstacle. */
function weightsAt(zone: Zone, x: number): [number, number, number] {
  const weights: [number, number, number] = [0, 0, 0];
  const parts: readonly Box[] = zone.rows.length > 0 && zone.left < x && zone.right > x ? zone.rows : [zone];
  const weight = parts[0] === zone ? Math.max(1, zone.rows.length) : isFloat(zone) ? 0.3 : 1;
  for (const part of parts) weights[part.right <= x ? 0 : part.left >= x ? 2 : 1] += weight;
  return weights;
}

/** Two columns parted by a gutter that a few lines cross, as a pull quote or a wrapped picture's caption does. */
function roughColumnsOf(zones: readonly Zone[]): Zone[][] | undefined {
  const edges = zones
    .toSorted((a, b) => b.rows.length - a.rows.length)
    .slice(0, MAX_GUTTERS_TRIED)
    .map((zone) => zone.left - OVERLAP);
  const clearness = (x: number): number => {
    const total = [0, 0, 0];
    for (const zone of zones) for (const [side, weight] of weightsAt(zone, x).entries()) total[side] += weight;
    return Math.min(total[0], total[2]) / (total[1] + 0.1);
  };
  const gutter = maxBy(edges, clearness) ?? 0;
  const isLeft = (zone: Zone): boolean => {
    const [left, , right] = weightsAt(zone, gutter);
    return left === right ? centreX(zone) < gutter : left > right;
  };
  const columns = [zones.filter(isLeft), zones.filter((zone) => !isLeft(zone))];
  return clearness(gutter) > ROUGH_GUTTER && columns.every((column) => column.length > 0) ? columns : undefined;
}

/** The order of zones that no straight cut divides: text wraps round something, or the boxes interlock. */
function untangled(zones: readonly Zone[], flow: Flow, depth: number): Zone[] {
  const figure = maxBy(
    zones.filter((zone) => zone.kind === "figure"),
    areaOf,
  );
  if (figure)
    return withInset(
      inOrder(
        zones.filter((zone) => zone !== figure),
        flow,
        depth + 1,
      ),
      figure,
    );
  const columns = roughColumnsOf(zones);
  if (columns) return columnByColumn(columns, flow, depth);
  const direction = flow.rightToLeft ? -1 : 1;
  return zones.toSorted((a, b) =>
    Math.abs(a.top - b.top) > flow.size ? a.top - b.top : (a.left - b.left) * direction,
  );
}

/** Whether every line is a label that ends in a colon, and what it introduces beside it, however long that is. */
function isLabelledLineByLine(zones: readonly Zone[]): boolean {
  if (!zones.every(({ rows }) => rows.length === 1)) return false;
  const bands = cut(zones, "top", "bottom");
  const isLabelled = (band: readonly Zone[]): boolean => band.length > 1 && /[:：]$/.test(columnsOf(band)[0][0].text);
  return bands.length > 1 && bands.every(isLabelled);
}

/** Whether the zones are short labels and values that read across, and not two short lists that read down. */
function isForm(zones: readonly Zone[]): boolean {
  if (isLabelledLineByLine(zones)) return true;
  if (!zones.every(({ rows, words }) => rows.length > 0 && rows.length < 3 && words.length < 7)) return false;
  const bands = cut(zones, "top", "bottom");
  const asksForValues = zones.some(({ text, rows }) => rows[0].isFilled || /[:：]$|[☐☑]/.test(text));
  return bands.length > 1 && (asksForValues || sourceBreaks(bands).slice(1).every(Boolean));
}

function columnByColumn(columns: Zone[][], flow: Flow, depth: number): Zone[] {
  const ordered: Zone[][] = [];
  for (const column of flow.rightToLeft ? columns.reverse() : columns) {
    const own = inOrder(column, flow, depth + 1);
    const led = ordered.length > 0 ? withSideHeads(ordered[ordered.length - 1], own) : undefined;
    if (led) ordered.pop();
    ordered.push(led ?? own);
  }
  return ordered.flat();
}

function inOrder(zones: readonly Zone[], flow: Flow, depth: number): Zone[] {
  if (zones.length < 2 || depth > MAX_DEPTH) return zones.toSorted((a, b) => a.top - b.top);
  const sections = sectionsOf(zones, flow);
  const columns = sections.length === 1 && !isForm(zones) ? columnsOf(zones) : [];
  if (columns.length > 1) return columnByColumn(columns, flow, depth);
  const bands = sections.length > 1 ? sections : cut(zones, "top", "bottom");
  return bands.length > 1 ? bands.flatMap((band) => inOrder(band, flow, depth + 1)) : untangled(zones, flow, depth);
}

/** A recursive XY cut that keeps columns whole: a gap across the page parts them only where a new section starts. */
export function inReadingOrder(zones: readonly Zone[], flow: Flow): Zone[] {
  const insets = findInsets(zones);
  const originals = new Map<Zone, Zone>();
  const widened = (zone: Zone): Zone => {
    const territory = flow.territories.get(zone);
    const standIn = territory ? zoneAt(zone, territory) : zone;
    if (territory) originals.set(standIn, zone);
    return standIn;
  };
  const ordered = inOrder(zones.filter((zone) => !insets.has(zone)).map(widened), flow, 0);
  return Array.from(insets).reduce(
    withInset,
    ordered.map((zone) => originals.get(zone) ?? zone),
  );
}
