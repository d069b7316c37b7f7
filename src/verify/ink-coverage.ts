import { textOf } from "../document/blocks.ts";
import {
  areaOf,
  type Box,
  boxAround,
  centreY,
  grown,
  heightOf,
  holdsCentre,
  shareInside,
  toRegion,
  widthOf,
} from "../document/geometry.ts";
import type { Content } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import type { SourcePage } from "../io/source.ts";
import { printOn } from "./ink-map.ts";

/** Boxes are often drawn tight to the letters, or a little short. As a share of the page. */
const SLACK = 0.005;

/** A picture is text, such as a logo or a pasted formula, when lines of print cover this much of it. */
const MOSTLY_PRINT = 0.2;

/** Such a picture may go unread while its letters are fewer than this share of the page's. */
const NEGLIGIBLE = 0.01;

/** Pictures this near the top or foot, as a share of the page, are a letterhead. */
const MARGIN = 0.08;

/** In points. */
const LETTER = { smallest: 3, largest: 20 };

/** This many letter-sized shapes of different widths, side by side, are a word. */
const FEWEST_SHAPES = 4;

function isInBody(region: Box): boolean {
  return Math.abs(centreY(region) - 0.5) < 0.5 - MARGIN;
}

/** Words and inline formulas that a PDF draws as outlines among its text, as printed web pages often do. */
function outlinedWords(page: SourcePage, blocks: readonly Content[]): Box[] {
  const isLetterSized = (box: Box): boolean =>
    [widthOf(box), heightOf(box)].every((side) => side > LETTER.smallest && side < LETTER.largest);
  const sheet = page.textLayer();
  if (!sheet?.glyphs.count || sheet.approximate) return [];
  const drawn = blocks.flatMap(({ kind, region }) =>
    region && ["figure", "table", "formula"].includes(kind) ? [grown(region, SLACK)] : [],
  );
  const shapes = sheet.pictures.filter(
    (picture) => isLetterSized(picture) && !drawn.some((region) => holdsCentre(region, toRegion(picture, sheet))),
  );
  return [...Map.groupBy(shapes, (shape) => Math.round(centreY(shape) / LETTER.largest)).values()]
    .filter((row) => new Set(row.map((shape) => Math.round(widthOf(shape)))).size >= FEWEST_SHAPES)
    .map((row) => toRegion(boxAround(row), sheet))
    .filter(isInBody);
}

/** The lines of print on a page, as regions, that the given blocks do not account for. */
export async function unexplainedInk(page: SourcePage, blocks: readonly Content[]): Promise<Box[]> {
  const { lines } = await printOn(page);
  const letters = sum(blocks.map((block) => textOf(block).length));
  const isUnreadText = (block: Content): boolean => {
    const { kind, region } = block;
    if (kind !== "figure" || !region || textOf(block) || !isInBody(region)) return false;
    const own = lines.filter((line) => shareInside(line, region) > 0.5);
    return (
      sum(own.map(areaOf)) > MOSTLY_PRINT * areaOf(region) && sum(own.map(({ marks }) => marks)) > NEGLIGIBLE * letters
    );
  };
  const explained = blocks.flatMap((block) =>
    block.region && !isUnreadText(block) ? [grown(block.region, SLACK)] : [],
  );
  return [
    ...lines.filter((line) => sum(explained.map((region) => shareInside(line, region))) < 0.5),
    ...outlinedWords(page, blocks),
  ];
}
