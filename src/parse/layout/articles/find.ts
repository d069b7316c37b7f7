import { widthOf } from "../../../document/geometry.ts";
import { median } from "../../../document/numbers.ts";
import type { Sheet } from "../../../document/sheet.ts";
import type { Flow } from "../order.ts";
import { STOCK_HEADING } from "../patterns.ts";
import type { Style } from "../rows.ts";
import type { Zone } from "../zones.ts";
import { SCALE, withWholeDisplays } from "./display.ts";
import { findHeads, type Head } from "./heads.ts";
import { withSignOffs } from "./legs.ts";
import { markMasthead } from "./masthead.ts";
import { nearestAbove } from "./neighbours.ts";
import { isAdvertisement, markDisplayCaptions, markPlainCaptions, markWordedRoles } from "./roles.ts";
import type { Setting } from "./setting.ts";
import { type Story, storiesOf, zonesOf } from "./stories.ts";
import { keepsWhole, storiesInOrder, withOpeningsFirst, zonesInOrder } from "./story-order.ts";
import { wallsOf } from "./walls.ts";

/** A column of a newspaper or a magazine is narrower than this share of the page. */
const WIDEST_COLUMN = 0.47;
/** Some type on such a page is this many times the size of its text. */
const DISPLAY_SCALE = 1.35;
/** A page wider than this, in ems of its text, is a newspaper's. A4 is about 60. */
const BROADSHEET_EM = 80;
const MANY_HEADLINES = 5;
/** Two columns are wider than this share of the page, and may as well be a report's, with its own ranks of headings. */
const NARROW_COLUMN = 0.32;
const FEWEST_PARAGRAPHS = 4;
/** Every zone is compared with every other. No page of articles has more than this; a directory or a map may. */
const MAX_ZONES = 1200;

/** The width of the page's columns, if it looks like a page of articles and not like a paper's or a report's. */
function measureOf(sheet: Sheet, zones: readonly Zone[], body: Style): number | undefined {
  const isDisplay = (zone: Zone): boolean => zone.style.size > DISPLAY_SCALE * body.size && zone.words.length > 0;
  if (zones.length > MAX_ZONES || !zones.some(isDisplay)) return undefined;
  const prose = zones.filter((zone) => zone.kind === "paragraph" && zone.rows.length > 2);
  const scholarly = zones.filter(
    ({ kind, text }) =>
      kind === "formula" || (kind === "heading" && (STOCK_HEADING.test(text) || /^\d\.\d/.test(text))),
  );
  // A recogniser may find a formula on any page, and a newspaper has an index.
  const isScholarly = scholarly.length > (zones.filter(isDisplay).length > MANY_HEADLINES ? 2 : 0);
  if (prose.length < FEWEST_PARAGRAPHS || isScholarly) return undefined;
  const measure = median(prose.map(widthOf));
  return measure < WIDEST_COLUMN * sheet.width ? measure : undefined;
}

function setKind(zone: Zone, kind: "heading" | "paragraph", level?: number): void {
  zone.kind = kind;
  zone.level = level;
  if (zone.content && "spans" in zone.content) {
    const { spans } = zone.content;
    zone.content = kind === "heading" ? { kind, level: level ?? 1, spans } : { kind, spans };
  }
}

/** Ties a story's zones to its headline, or to the first of them, and gives them their roles. */
function settle(story: Story, ordered: readonly Zone[], isOneOfMany: boolean): void {
  const zones = zonesOf(story);
  const anchor = story.head?.headline ?? ordered.find((zone) => zones.includes(zone));
  const isPaidFor = isOneOfMany && isAdvertisement(story);
  for (const zone of zones) {
    if (zone !== anchor) zone.article = anchor;
    if (zone.role === "quote" || zone.role === "byline") setKind(zone, "paragraph");
    if (story.head?.zones.includes(zone)) zone.role ??= zone === anchor ? "headline" : "subhead";
    if (isPaidFor) zone.role = "advertisement";
  }
}

/** Headlines are all of one rank whatever their size, with their decks under them. A kicker heads nothing. */
function rank({ headline, zones }: Head): void {
  zones.forEach((zone, at) => {
    if (at < zones.indexOf(headline)) setKind(zone, "paragraph");
    else if (zone === headline || zone.kind === "heading") setKind(zone, "heading", zone === headline ? 1 : 2);
  });
}

/** What segmentation has made of a page so far. */
export interface Draft {
  sheet: Sheet;
  body: Style;
  flow: Flow;
  /** The running heads. */
  running: readonly Zone[];
  notes: readonly Zone[];
  /** Whether the PDF's own tags gave the order, which then stands. */
  isTagged: boolean;
}

/**
 * The zones of a newspaper's or a magazine's page article by article, with their roles. Any other page's are returned
 * as they are.
 */
export function inArticles(all: Zone[], { sheet, body, flow, running, notes, isTagged }: Draft): Zone[] {
  const measure = measureOf(sheet, all, body);
  if (!measure) return all;
  const isBroadsheet =
    Math.min(sheet.width, sheet.height) > BROADSHEET_EM * body.size &&
    all.filter((zone) => zone.style.size > SCALE.broadsheet * body.size).length > 3;
  const page: Setting = {
    sheet,
    body,
    measure,
    isBroadsheet,
    walls: wallsOf(sheet, all, body.size),
    rightToLeft: flow.rightToLeft,
    zones: all,
  };
  markMasthead(page, running);
  const [header, footer] = ["header", "footer"].map((kind) => all.filter((zone) => zone.kind === kind));
  const headed = withWholeDisplays({
    ...page,
    zones: all.filter(({ kind }) => kind !== "header" && kind !== "footer"),
  });
  markWordedRoles(headed);
  const zones = withSignOffs({ ...page, zones: headed });
  const setting = { ...page, zones };
  markPlainCaptions(setting);
  markDisplayCaptions(setting);
  const stories = storiesOf(findHeads(setting), setting);
  const heads = stories.flatMap(({ head }) => head ?? []);
  if (heads.length === 0) return [...header, ...zones, ...footer];
  const isNews = heads.length > 1 && (isBroadsheet || measure < NARROW_COLUMN * sheet.width);
  const isOneOfMany =
    stories.filter((story) => story.head || story.zones.some(({ rows }) => rows.length > 2)).length > 1;
  const plain = withOpeningsFirst(zones, stories);
  const keepsOrder = isTagged || !isOneOfMany || (!isNews && keepsWhole(plain, stories));
  const ordered = keepsOrder
    ? plain
    : storiesInOrder(stories, plain, flow).flatMap((story) => zonesInOrder(story, flow));
  for (const story of stories) settle(story, ordered, isOneOfMany);
  if (isNews) heads.forEach(rank);
  for (const note of notes) {
    const above = nearestAbove(note, zones);
    note.article = above?.article ?? above;
  }
  return [...header, ...ordered, ...footer];
}
