import type { Point } from "../../document/geometry.ts";
import { resize } from "../../io/images/codec.ts";
import { type Component, componentsOf } from "../../raster/components.ts";
import { maximumFilter, minimumFilter } from "../../raster/morphology.ts";
import { toGrey } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { isLong, type Track } from "./tracks.ts";

/** The paper is looked for in a copy this long, in which print is a blur that a small closing wipes out. */
const THUMBNAIL = 256;
const PRINT_REACH = 3;
/** Neighbouring pixels that differ by more than this share lie on an edge of the paper. */
const EDGE_CONTRAST = 0.12;
/** An area is part of the page when it carries this share of the text. A shadow may cut the page into several. */
const TEXT_SHARE = 0.04;

/** Points around the sheet of paper in a photograph: the outline of the evenly bright areas that carry its text. */
export async function paperOutline(image: Raster, tracks: readonly Track[]): Promise<Point[]> {
  const scale = THUMBNAIL / Math.max(image.width, image.height);
  const small = await resize(image, { width: Math.ceil(image.width * scale), height: Math.ceil(image.height * scale) });
  const areas = componentsOf(smoothParts(toGrey(small)));
  const areaAt = new Array<Component | undefined>(small.data.length);
  for (const area of areas) {
    for (let run = 0; run < area.runs.length; run += 3) {
      const row = area.runs[run] * small.width;
      areaAt.fill(area, row + area.runs[run + 1], row + area.runs[run + 2]);
    }
  }
  const text = tracks.flatMap((track) => track.spine);
  const carried = Map.groupBy(text, ({ x, y }) => areaAt[Math.floor(y * scale) * small.width + Math.floor(x * scale)]);
  const outline = tracks.filter(isLong).flatMap((track) => track.spine);
  for (const [area, points] of carried) {
    if (!area || points.length < TEXT_SHARE * text.length) continue;
    for (let run = 0; run < area.runs.length; run += 3) {
      const y = (area.runs[run] + 0.5) / scale;
      outline.push({ x: area.runs[run + 1] / scale, y }, { x: area.runs[run + 2] / scale, y });
    }
  }
  return outline;
}

function smoothParts(small: Raster): Raster {
  const bare = minimumFilter(maximumFilter(small, PRINT_REACH), PRINT_REACH);
  const [high, low] = [maximumFilter(bare, 1).data, minimumFilter(bare, 1).data];
  return { ...small, data: high.map((level, at) => Number(level - low[at] <= EDGE_CONTRAST * level)) };
}
