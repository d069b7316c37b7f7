import { type Box, scaled } from "../../document/geometry.ts";
import type { Block, Page } from "../../document/model.ts";
import type { SourcePage } from "../../io/source.ts";
import { withRegions } from "../layout/contents.ts";
import { layOut } from "../layout/page.ts";
import { findInkFormulas } from "../maths/pixels/page.ts";
import type { PageRequest } from "../parser.ts";
import type { Scan } from "./scan.ts";

/** A scan's blocks, with regions that are still fractions of the scan's own frame. */
export function laidOut(scan: Scan, source: SourcePage, request: PageRequest): Page {
  const formulas = findInkFormulas(scan.sheet, scan.image, scan.pixelsPerPoint);
  return layOut({ ...scan.sheet, formulas }, { pageNumber: source.number, lines: request.lines });
}

/** A page laid out in a scan's frame, with its regions mapped back to the source, and its size and status set. */
export function finishedPage(page: Page, scan: Scan, source: SourcePage, engines: string[]): Page {
  const back = (region: Box): Box => scan.regionOf(scaled(region, scan.sheet.width, scan.sheet.height));
  const problems = [...page.problems, ...scan.problems];
  return {
    ...page,
    width: source.width,
    height: source.height,
    status: problems.length > 0 ? "degraded" : "ok",
    problems,
    engines,
    blocks: page.blocks.map((block) => blockAt(block, back)),
    ...(page.blocks.some(({ lines }) => lines) && { frame: scan.frame }),
  };
}

function blockAt(block: Block, back: (region: Box) => Box): Block {
  const placed = { ...block, ...withRegions(block, back) };
  if (!block.lines) return placed;
  const lines = block.lines.map((line) => ({
    ...line,
    region: back(line.region),
    words: line.words?.map((word) => ({ ...word, region: back(word.region) })),
  }));
  return { ...placed, lines };
}
