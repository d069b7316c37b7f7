import { textOfAll } from "../../../document/blocks.ts";
import { areaOf, type Box, type Size, toRegion, WHOLE_PAGE } from "../../../document/geometry.ts";
import type { Content, Heading, Kind, Span } from "../../../document/model.ts";
import { clamp } from "../../../document/numbers.ts";
import { mergeSpans } from "../../../document/spans.ts";

export const square = (side: number): Size => ({ width: side, height: side });

/** A region from `x1 y1 x2 y2` on a grid of the given size, whichever corner comes first. Undefined if it has no area there. */
export function readBox(numbers: readonly number[], grid: Size): Box | undefined {
  const [x1, y1, x2, y2] = numbers;
  const box = { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) };
  const region = toRegion(box, grid);
  return areaOf(region) > 0 ? region : undefined;
}

/** `x1 y1 x2 y2` on a grid, at least one step each way and no higher than `last`. A block with no region fills its picture. */
export function writeBox({ region = WHOLE_PAGE }: { region?: Box }, { width, height }: Size, last?: number): number[] {
  const ends = (from: number, to: number, whole: number): number[] => {
    const start = clamp(Math.round(from * whole), 0, (last ?? whole) - 1);
    return [start, clamp(Math.round(to * whole), start + 1, last ?? whole)];
  };
  const [[x1, x2], [y1, y2]] = [ends(region.left, region.right, width), ends(region.top, region.bottom, height)];
  return [x1, y1, x2, y2];
}

/** A block of some kind with nothing in it yet. */
export function emptyBlock(kind: Kind, level = 1): Content {
  switch (kind) {
    case "heading":
      return { kind, level, spans: [] };
    case "code":
      return { kind, text: "" };
    case "formula":
      return { kind, latex: "" };
    case "list":
      return { kind, items: [] };
    case "table":
      return { kind, rows: 0, columns: 0, cells: [] };
    case "figure":
      return { kind };
    default:
      return { kind, spans: [] };
  }
}

/** `1. Introduction` reads as a list, until it is known to be a heading. */
function spansIn(content: Content): Span[] | undefined {
  if ("spans" in content) return content.spans;
  if (content.kind !== "list" || content.items.length > 1) return undefined;
  const [{ marker, blocks }] = content.items;
  return [{ text: `${marker} ` }, ...blocks.flatMap((block) => spansIn(block) ?? [{ text: textOfAll([block]) }])];
}

/** What was read in a box, with the box's place, and with its kind where that says more than a paragraph does. */
export function inFrame(frame: Content, contents: readonly Content[]): Content[] {
  return contents.map((content): Content => {
    const spans = "spans" in frame && frame.kind !== "paragraph" ? spansIn(content) : undefined;
    const { kind, level, look } = frame as Heading;
    const heading = kind === "heading" && {
      level: content.kind === "heading" ? content.level : level,
      ...(look && { look }),
    };
    return {
      ...(spans ? { kind, spans: mergeSpans(spans), ...heading } : content),
      ...(frame.region && { region: frame.region }),
    } as Content;
  });
}
