import { isFurniture } from "../document/blocks.ts";
import { type Box, centreX, centreY, heightOf, type Size, scaled, widthOf } from "../document/geometry.ts";
import type { Block, Kind, Page } from "../document/model.ts";
import { rasterPipeline } from "../io/images/codec.ts";
import type { SourcePage } from "../io/source.ts";

/** The longer side of an overlay, in pixels: small print stays legible and the file stays small. */
const LONG_SIDE = 1400;
const LABEL_HEIGHT = 12;
const LABEL_CHARACTER_WIDTH = 6.2;
const FURNITURE_COLOUR = "#777777";

const COLOURS: Record<Kind, string> = {
  paragraph: "#1565c0",
  heading: "#c62828",
  list: "#00838f",
  table: "#2e7d32",
  figure: "#ef6c00",
  caption: "#8d6e00",
  formula: "#8e24aa",
  code: "#4e342e",
  footnote: "#ad1457",
  header: FURNITURE_COLOUR,
  footer: FURNITURE_COLOUR,
  pageNumber: FURNITURE_COLOUR,
  margin: FURNITURE_COLOUR,
};

/** A PNG of the page with its blocks outlined, named and numbered, and a line through them in reading order. */
export function drawOverlay(source: SourcePage, page: Pick<Page, "blocks">): Promise<Uint8Array> {
  return drawnOver(source, LONG_SIDE, (size) => shapesOf(page.blocks, size));
}

/** A PNG of a page under SVG shapes, which are in its pixels. */
export async function drawnOver(
  source: SourcePage,
  longSide: number,
  shapes: (size: Size) => string[],
): Promise<Uint8Array> {
  const raster = await source.render({ scale: longSide / Math.max(source.width, source.height) });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${raster.width}" height="${raster.height}">${shapes(raster).join("")}</svg>`;
  return (await rasterPipeline(raster))
    .composite([{ input: Buffer.from(svg) }])
    .png()
    .toBuffer();
}

function shapesOf(blocks: readonly Block[], size: Size): string[] {
  const placed = blocks.flatMap((block, index) =>
    block.region ? [{ block, number: index + 1, box: scaled(block.region, size.width, size.height) }] : [],
  );
  const route = placed.filter(({ block }) => !isFurniture(block)).map(({ box }) => `${centreX(box)},${centreY(box)}`);
  return [
    ...placed.map(({ block, box }) => outline(block, box, size)),
    `<polyline points="${route.join(" ")}" fill="none" stroke="#e91e63" stroke-opacity="0.45" stroke-width="1.5"/>`,
    ...placed.map(({ block, box, number }) => label(block, box, number)),
  ];
}

export function rectangle(box: Box, style: string): string {
  return `<rect x="${box.left}" y="${box.top}" width="${widthOf(box)}" height="${heightOf(box)}" ${style}/>`;
}

function outline(block: Block, box: Box, size: Size): string {
  const colour = COLOURS[block.kind];
  const cells = block.kind === "table" ? block.cells.flatMap(({ region }) => region ?? []) : [];
  return [
    rectangle(box, `fill="${colour}" fill-opacity="0.08" stroke="${colour}" stroke-width="1.5"`),
    ...cells.map((cell) => rectangle(scaled(cell, size.width, size.height), `fill="none" stroke="${colour}"`)),
  ].join("");
}

function label(block: Block, box: Box, number: number): string {
  const name = block.kind === "heading" ? ` h${block.level}` : block.kind === "paragraph" ? "" : ` ${block.kind}`;
  return tab(`${number}${name}`, box, COLOURS[block.kind]);
}

/** A few words on a coloured tab, at a box's top left corner: to its left or, with `above`, over it. */
export function tab(text: string, { left, top }: Box, colour: string, above = false): string {
  const width = (text.length + 1) * LABEL_CHARACTER_WIDTH;
  const start = above ? left : Math.max(0, left - width);
  const bottom = above ? Math.max(top, LABEL_HEIGHT) : top + LABEL_HEIGHT;
  const box = { left: start, top: bottom - LABEL_HEIGHT, right: start + width, bottom };
  const font = 'font-family="monospace" font-size="10" fill="white"';
  return `${rectangle(box, `fill="${colour}" fill-opacity="0.85"`)}<text x="${start + 3}" y="${box.bottom - 2.5}" ${font}>${text}</text>`;
}
