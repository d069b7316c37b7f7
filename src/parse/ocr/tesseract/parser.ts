import { blockId, ownLineage, pageOf } from "../../../document/blocks.ts";
import { type Box, boxAround, scaled } from "../../../document/geometry.ts";
import type { Block, Content, Line, Page, Span } from "../../../document/model.ts";
import { mean } from "../../../document/numbers.ts";
import { joinSpans } from "../../../document/spans.ts";
import type { SourcePage } from "../../../io/source.ts";
import { evenedOut } from "../../../raster/ink.ts";
import { toGrey } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";
import type { PageRequest } from "../../parser.ts";
import { graphicsOf } from "../graphics.ts";
import { bodySizeOf, type ReadLine, textOfLine } from "../lines.ts";
import type { OcrOptions } from "../options.ts";
import { finishedPage, laidOut } from "../page.ts";
import type { RegionReader } from "../regions.ts";
import { emOf, type Scan, scanOf } from "../scan.ts";
import { bestTrial, prepared, sampleOf } from "./prepare.ts";
import { readWithTesseract } from "./read.ts";

const WITNESS = "tesseract";
/** Tesseract is less sure of itself than PP-OCR: a line below this probably has a wrong character. */
const DOUBTFUL = 0.6;
/** A single line within this share of the page's height from its top or foot is furniture. */
const MARGIN = 0.075;
const HEADING_SIZE = 1.3;

/** A page read by Tesseract, in its own paragraphs and order, or else laid out by our geometry. */
export async function parseWithTesseract(
  source: SourcePage,
  request: PageRequest,
  options: OcrOptions,
  layout: "own" | "geometry",
): Promise<Page> {
  const drawing = await prepared(source, options.languages);
  const blank = { ...pageOf(source.number, [], WITNESS), width: source.width, height: source.height };
  if (!drawing) return blank;
  const { image } = drawing;
  let reading = await readWithTesseract(image, drawing.languages, "page");
  // Its search for columns finds nothing in a crop of a line or two.
  if (reading.lines.length === 0) reading = await readWithTesseract(image, drawing.languages, "block");
  const graphics = layout === "own" ? undefined : graphicsOf(image, image, reading.lines, emOf(reading.lines, image));
  const scan = scanOf(source, drawing, reading, { graphics, witness: WITNESS, doubtful: DOUBTFUL });
  if (layout === "geometry") return finishedPage(laidOut(scan, source, request), scan, source, [WITNESS]);
  const body = bodySizeOf(reading.lines);
  const blocks = reading.paragraphs.map((lines, at) => blockOf(lines, blockId(source.number, at), scan, body, request));
  return finishedPage({ ...blank, blocks, excluded: scan.sheet.excluded }, scan, source, [WITNESS]);
}

function blockOf(lines: readonly ReadLine[], id: string, scan: Scan, body: number, request: PageRequest): Block {
  const regionOf = (glyphs: readonly Box[]): Box =>
    scaled(boxAround(glyphs), 1 / scan.image.width, 1 / scan.image.height);
  const region = regionOf(lines.flatMap((line) => line.glyphs));
  const spans = lines.reduce((joined: Span[], line) => joinSpans(joined, [{ text: textOfLine(line) }]), []);
  const { text, order } = ownLineage(WITNESS);
  const confidence = Math.round(1000 * mean(lines.map((line) => line.confidence))) / 1000;
  const printed = (line: ReadLine): Line => ({
    text: textOfLine(line),
    region: regionOf(line.glyphs),
    words: wordsOfLine(line).map((word) => ({
      text: word.map((glyph) => glyph.text).join(""),
      region: regionOf(word),
    })),
  });
  const block = { id, ...contentOf(lines, spans, region, body), region, lineage: { text, order }, confidence };
  return request.lines ? { ...block, lines: lines.map(printed) } : block;
}

function wordsOfLine({ glyphs }: ReadLine): ReadLine["glyphs"][] {
  const starts = glyphs.flatMap((glyph, at) => (at === 0 || glyph.spaceBefore ? [at] : []));
  return starts.map((start, at) => glyphs.slice(start, starts[at + 1]));
}

function contentOf(lines: readonly ReadLine[], spans: Span[], region: Box, body: number): Content {
  if (lines.length <= 3 && lines.every((line) => line.size > HEADING_SIZE * body && line.confidence > DOUBTFUL)) {
    return { kind: "heading", level: 1, spans };
  }
  // In a crop, a line fills much of the height and the edge is no margin.
  const inMargin = region.bottom < MARGIN || region.top > 1 - MARGIN;
  if (lines.length > 1 || !inMargin || region.bottom - region.top > MARGIN / 3) return { kind: "paragraph", spans };
  return { kind: /^\d+$/.test(spans[0].text) ? "pageNumber" : region.top < MARGIN ? "header" : "footer", spans };
}

/** Reads crops of one page, in the language that suits the page. */
export async function tesseractRegionReader(page: Raster, options: OcrOptions): Promise<RegionReader> {
  const { languages } = await bestTrial(sampleOf(evenedOut(page)), options.languages, [0]);
  return async (crop) => (await readWithTesseract(toGrey(crop), languages, "block")).lines;
}
