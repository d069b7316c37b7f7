import { boxAround, overlapX } from "../../document/geometry.ts";
import type { Content, List, Span } from "../../document/model.ts";
import { BULLET, MARKER } from "./patterns.ts";
import type { Zone } from "./zones.ts";

/** Markers whose left edges differ by more than this, in ems, are at different depths. */
const DEPTH_EM = 0.8;
/** Items that are indented further still stay at this depth. */
const MAX_DEPTH = 9;

/** A line of tick boxes is a choice to read across, and no item. */
const CHOICES = /^[□☐☑☒].*[□☐☑☒]/;

function markerOf({ kind, text, words, style }: Zone): string | undefined {
  const marker = kind === "paragraph" && !CHOICES.test(text) ? MARKER.exec(text)?.[0] : undefined;
  // An "o" is a word in Spanish and Portuguese, and a bullet only before a tab.
  const isWord = marker === "o" && !(words[1]?.left - words[0].right > 0.7 * style.size);
  return isWord ? undefined : marker;
}

/** Where an item's text starts, after its marker. */
function textLeft(zone: Zone): number {
  const [{ words }] = zone.rows;
  return words[0].text === markerOf(zone) && words[1] ? words[1].left : words[0].left + zone.style.size;
}

function extendsList(items: readonly Zone[], item: Zone, zone: Zone): boolean {
  const last = items[items.length - 1];
  if (zone.kind !== "paragraph" || zone.content || zone.top < last.top || overlapX(zone, last) < -2 * zone.style.size)
    return false;
  if (zone.top - last.bottom > 3 * zone.style.size) return false;
  return markerOf(zone) !== undefined || Math.abs(zone.left - textLeft(item)) < 0.3 * zone.style.size;
}

/** The zones in reading order, with those of one list gathered. A lone numbered paragraph is no list. */
export function gatherLists(zones: readonly Zone[]): Zone[][] {
  const groups: Zone[][] = [];
  for (let at = 0; at < zones.length;) {
    const group = [zones[at++]];
    let item = markerOf(group[0]) && group[0].words.length > 1 ? group[0] : undefined;
    for (; item && at < zones.length && extendsList(group, item, zones[at]); at++) {
      group.push(zones[at]);
      if (markerOf(zones[at])) item = zones[at];
    }
    groups.push(group);
  }
  return groups;
}

export function isList(group: readonly Zone[]): boolean {
  return (
    group.length > 1 || (markerOf(group[0]) !== undefined && BULLET.test(group[0].text) && group[0].text.length > 2)
  );
}

function withoutMarker(spans: readonly Span[], marker: string): Span[] {
  let rest = marker.length;
  const kept: Span[] = [];
  for (const span of spans) {
    const text = kept.length > 0 ? span.text : span.text.slice(rest).trimStart();
    rest = Math.max(0, rest - span.text.length);
    if (text) kept.push({ ...span, text });
  }
  return kept;
}

/** The zones of one list, nested by the indents of their markers. Regions are left in points. */
export function listOf(zones: readonly Zone[], spansOfZone: (zone: Zone) => Span[]): List {
  const root: List = { kind: "list", items: [], region: boxAround(zones) };
  const open = [{ list: root, left: zones[0].rows[0].left, text: textLeft(zones[0]) }];
  for (const zone of zones) {
    const spans = spansOfZone(zone);
    const printed = markerOf(zone);
    const marker =
      printed &&
      spans
        .map((span) => span.text)
        .join("")
        .startsWith(printed) &&
      !spans[0].maths
        ? printed
        : "";
    const [{ left }] = zone.rows;
    const step = DEPTH_EM * zone.style.size;
    while (printed && open.length > 1 && left < open[open.length - 1].left - step) open.pop();
    const outer = open[open.length - 1];
    const blocks: Content[] = [{ kind: "paragraph", spans: withoutMarker(spans, marker) }];
    const parent = outer.list.items.at(-1);
    if (parent && !printed) parent.blocks.push(...blocks);
    else if (parent && open.length < MAX_DEPTH && left > outer.left + step && textLeft(zone) > outer.text + step / 2) {
      const list: List = { kind: "list", items: [{ marker, blocks }] };
      parent.blocks.push(list);
      open.push({ list, left, text: textLeft(zone) });
    } else outer.list.items.push({ marker: /^[\uE000-\uF8FF]$/.test(marker) ? "•" : marker, blocks });
  }
  return root;
}
