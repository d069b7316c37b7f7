import { type Box, boxAround, overlapX, widthOf } from "../../../document/geometry.ts";
import { withInset } from "../insets.ts";
import { columnsOf, type Flow, inReadingOrder } from "../order.ts";
import { type Zone, zoneAt, zoneOfRows } from "../zones.ts";
import { isAside, type Story, zonesOf } from "./stories.ts";

/** Column by column, unless a rule across them all parts the text into sections. */
function textInOrder(text: readonly Zone[], flow: Flow): Zone[] {
  const box = boxAround(text);
  const divides = (rule: Box): boolean =>
    rule.top > box.top && rule.bottom < box.bottom && overlapX(rule, box) > 0.9 * widthOf(box);
  const columns = flow.rules.some(divides) ? [text] : columnsOf(text);
  return (flow.rightToLeft ? columns.reverse() : columns).flatMap((column) => inReadingOrder(column, flow));
}

/** A story's head, and the byline if that stands over the text, wherever across the page. */
function openingOf({ head, zones }: Story): Zone[] {
  const top = Math.min(...zones.map((zone) => (isAside(zone) ? Infinity : zone.top)));
  const byline = zones.find((zone) => zone.role === "byline" && zone.top < top + zone.style.size);
  return [...(head?.zones ?? []), ...(byline ? [byline] : [])];
}

/** A story's opening, then its text with each aside where it stands. */
export function zonesInOrder(story: Story, flow: Flow): Zone[] {
  const opening = openingOf(story);
  const text = story.zones.filter((zone) => !isAside(zone) && !opening.includes(zone));
  // Each caption is put straight after its subject, so the lowest goes in first.
  const captions = story.zones.filter((zone) => zone.kind === "caption").sort((a, b) => b.top - a.top);
  const others = story.zones.filter((zone) => isAside(zone) && zone.kind !== "caption");
  return [...opening, ...[...others, ...captions].reduce(withInset, textInOrder(text, flow))];
}

/** The zones in the order that they have, but for each story's opening, which is put before the first of its text. */
export function withOpeningsFirst(zones: readonly Zone[], stories: readonly Story[]): Zone[] {
  return stories.reduce(
    (ordered, story) => {
      const [opening, own] = [openingOf(story), new Set(zonesOf(story))];
      const first = ordered.findIndex(
        (zone) => own.has(zone) && (zone.rows.length > 2 || opening.includes(zone)) && !isAside(zone),
      );
      return first < 0
        ? ordered
        : [...ordered.slice(0, first), ...opening, ...ordered.slice(first).filter((zone) => !opening.includes(zone))];
    },
    [...zones],
  );
}

/** A story as one zone. Columns that rise above its head do not move it up the page. */
function standInFor(story: Story): Zone {
  const [{ head }, all] = [story, zonesOf(story)];
  const rows = all.flatMap((zone) => zone.rows);
  const box = boxAround(
    all.filter((zone) => !head || isAside(zone) || zone.top > head.top - 2 * head.headline.style.size),
  );
  return zoneAt(rows.length > 0 ? zoneOfRows(rows) : all[0], box);
}

/** The stories that the zones belong to, once for each time that the reading comes to one. Asides interrupt none. */
function visitsTo(stories: readonly Story[], zones: readonly Zone[]): Story[] {
  const storyOf = new Map(
    stories.flatMap((story) => {
      const all = zonesOf(story);
      return (all.every(isAside) ? all : all.filter((zone) => !isAside(zone))).map((zone) => [zone, story] as const);
    }),
  );
  const read = zones.flatMap((zone) => storyOf.get(zone) ?? []);
  return read.filter((story, at) => story !== read[at - 1]);
}

/** Whether an order finishes each story before it starts on the next. */
export const keepsWhole = (zones: readonly Zone[], stories: readonly Story[]): boolean =>
  visitsTo(stories, zones).length === stories.length;

/** The stories in the order of the zones where that keeps each whole, and otherwise in that of their outlines. */
export function storiesInOrder(stories: readonly Story[], zones: readonly Zone[], flow: Flow): Story[] {
  if (keepsWhole(zones, stories)) return visitsTo(stories, zones);
  const standIns = new Map(stories.map((story) => [standInFor(story), story]));
  return inReadingOrder([...standIns.keys()], { ...flow, trustsSource: false }).flatMap(
    (zone) => standIns.get(zone) ?? [],
  );
}
