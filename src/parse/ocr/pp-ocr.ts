import { boxAround, grown, holdsCentre } from "../../document/geometry.ts";
import type { Page } from "../../document/model.ts";
import type { SourcePage } from "../../io/source.ts";
import { evenedOut } from "../../raster/ink.ts";
import { toGrey } from "../../raster/pixels.ts";
import { isOneBlock, pageOfFormula } from "../maths/pixels/pictures.ts";
import type { PageRequest } from "../parser.ts";
import { detectTracks } from "./detect.ts";
import { type Engines, enginesFor } from "./engines.ts";
import { withFractionsJoined } from "./fractions.ts";
import { graphicsOf, withoutScenery } from "./graphics.ts";
import { withInitials } from "./initials.ts";
import type { OcrOptions } from "./options.ts";
import { finishedPage, laidOut } from "./page.ts";
import { readTracks } from "./read.ts";
import type { RegionReader } from "./regions.ts";
import { emOf, type Scan, scanOf } from "./scan.ts";
import { isLoneBar, strayLines } from "./strays.ts";
import { withSlanetTables } from "./tables.ts";
import { detectionScale, PDF_LOOK, smallLineHeight, viewOf } from "./view.ts";
import { withoutWritingLines } from "./writing-paper.ts";

const DOUBTFUL = 0.85;

/** A picture of up to this many pixels in height may be one formula, which needs no recogniser. */
const FORMULA_HEIGHT = 300;

/** All the stages of the `ocr` parser, in order. */
export async function parseWithPpOcr(source: SourcePage, request: PageRequest, options: OcrOptions): Promise<Page> {
  const strip = source.unit === "px" && source.height <= FORMULA_HEIGHT;
  const before = strip ? await pageOfFormula(source) : undefined;
  if (before) return before;
  const engines = enginesFor(options);
  const scan = await scanPage(source, engines);
  const after = source.unit === "px" && !strip && isOneBlock(scan.sheet) ? await pageOfFormula(source) : undefined;
  if (after) return after;
  const page = await withSlanetTables(laidOut(scan, source, request), scan, engines.table, options.tables ?? "best");
  const usedSlanet = page.blocks.some((block) => block.lineage.table?.includes("slanet"));
  return finishedPage(page, scan, source, usedSlanet ? [...engines.names, "slanet-plus"] : engines.names);
}

/** A page's glyphs, rules and pictures, from its pixels alone. */
export async function scanPage(page: SourcePage, engines: Engines): Promise<Scan> {
  const view = await viewOf(page, engines);
  const grey = toGrey(view.image);
  const even = evenedOut(grey);
  const { lines: read, ...unread } = await readTracks({ ...view, grey }, engines);
  const em = emOf(read, even);
  const lines = await withInitials(
    even,
    read.filter((line) => !isLoneBar(line, em)),
    engines.careful,
  );
  const found = graphicsOf(even, view.image, lines, em);
  const marks = lines.length > 0 ? await strayLines(even, lines, found, em, engines) : [];
  const text = grown(boxAround(lines.flatMap((line) => line.glyphs)), em);
  const strays = view.cutOut ? marks.filter(({ glyphs }) => holdsCentre(text, glyphs[0])) : marks;
  const printed = { ...found, rules: withoutWritingLines(found.rules, even) };
  const graphics = view.cutOut ? withoutScenery(printed, even, lines, em) : printed;
  const reading = {
    lines: withFractionsJoined([...lines, ...strays], even, em).sort((a, b) => a.baseline - b.baseline),
    ...unread,
  };
  const reader = { graphics, witness: "pp-ocr", doubtful: DOUBTFUL, photographed: view.cutOut };
  return scanOf(page, { ...view, image: even }, reading, reader);
}

/** Reads crops with the careful recogniser alone: they are few, and it is they that are in doubt. */
export function ppOcrRegionReader(options: OcrOptions): RegionReader {
  const engines = enginesFor(options);
  return async (crop) => {
    let tracks = await detectTracks(engines.detect, crop, PDF_LOOK);
    const scale = tracks.length > 0 ? detectionScale(smallLineHeight(tracks)) : 1.5;
    if (scale > 1.3 * PDF_LOOK) tracks = await detectTracks(engines.detect, crop, scale);
    return (
      await readTracks(
        { image: crop, grey: toGrey(crop), tracks, cutOut: false },
        { ...engines, quick: engines.careful },
      )
    ).lines;
  };
}
