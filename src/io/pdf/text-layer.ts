import { areaOf, holdsCentre } from "../../document/geometry.ts";
import { allocateGlyphs, type Sheet } from "../../document/sheet.ts";
import { joinAccents } from "./accents.ts";
import { applyActualText } from "./actual-text.ts";
import { readAnnotations } from "./annotations.ts";
import { MOST_DOTS, placeBullets } from "./drawn-bullets.ts";
import { dashesAmong, placeUnderscores } from "./drawn-underscores.ts";
import { dropDuplicates } from "./duplicates.ts";
import { entryLetterCount, placeEntries } from "./entries.ts";
import { readGraphics } from "./graphics.ts";
import { runsSwitchedOff } from "./layers.ts";
import { ObjectType, readObjects } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { MIXED, Paints } from "./paints.ts";
import { letterCount, Placer } from "./place.ts";
import { readRun } from "./runs.ts";
import { SheetFonts } from "./sheet-fonts.ts";
import { Sieve } from "./sieve.ts";
import { PageTags } from "./tags.ts";
import { dropUnread } from "./unread.ts";
import { dropHidden } from "./visibility.ts";
import { inVisualOrder } from "./visual-order.ts";

/** All that a page says of itself: what it draws, less what a reader cannot see or we cannot believe. */
export function readTextLayer(page: PdfPage): Sheet {
  const { pdfium, file, width, height } = page;
  file.fonts.trim();
  const objects = readObjects(page);
  const paints = new Paints(page);
  const { rules, fills, pictures, dots: allDots } = readGraphics(pdfium, objects, paints);
  const dots = allDots.length <= MOST_DOTS ? allDots : [];
  const dashes = dashesAmong(rules);
  const { links, covers, entries: fields } = readAnnotations(page);
  for (const cover of covers) paints.add(cover, objects.length, MIXED, "shape");
  const whole = { left: 0, top: 0, right: width, bottom: height };
  const entries = fields.filter((entry) => areaOf(entry) > 0 && holdsCentre(whole, entry));

  const drawn = objects
    .filter(({ type }) => type === ObjectType.text)
    .map((object) => readRun(pdfium, object, file.fonts));
  applyActualText(drawn);
  const runs = inVisualOrder(drawn);
  const fonts = new SheetFonts(runs);
  const tags = new PageTags(page);
  const glyphs = allocateGlyphs(letterCount(runs) + entryLetterCount(entries) + dots.length + dashes.length);
  const placer = new Placer(glyphs);
  const placed = runs
    .map((run) => placer.place(run, fonts.indexOf(run), tags.indexOf(run.object.marks)))
    .filter(({ start, end }) => end > start);

  const sieve = new Sieve(glyphs);
  for (const { start, end } of runsSwitchedOff(page, objects, placed)) {
    for (let index = start; index < end; index++) sieve.drop(index, "invisible");
  }
  const recognised = dropHidden(page, placed, paints, sieve);
  for (const index of recognised) glyphs.font[index] = fonts.asHiddenOcr(glyphs.font[index]);
  const unread = dropUnread(sieve, fonts.list);
  if (entries.length > 0) placeEntries(entries, rules, sieve, fonts.forEntries());
  placeBullets(dots, placed, sieve);
  placeUnderscores(dashes, placed, sieve);
  dropDuplicates(sieve);
  joinAccents(sieve, fonts.list);
  const excluded = sieve.finish();
  if (recognised.length > 0) fonts.prune(glyphs);

  return {
    width,
    height,
    approximate: recognised.length > 0,
    glyphs,
    fonts: fonts.list,
    rules,
    fills,
    pictures,
    links,
    tags: tags.tags,
    outline: file.outline.get(page.number) ?? [],
    excluded,
    unread,
  };
}
