import { type Box, boxAround, type Size, scaled, toRegion } from "../../document/geometry.ts";
import type { Block, Content, Line, Page } from "../../document/model.ts";
import { mappedBox } from "../../raster/warp.ts";
import type { View } from "./surface.ts";

type Move = (region: Box) => Box;

/** A page's label for its worn image: the same content, with every box taken through the pixels' own mapping. */
export function movedLabel(label: Page, page: Size, { size, toImage }: View): Page {
  const move: Move = (region) => toRegion(mappedBox(scaled(region, page.width, page.height), toImage), size);
  return { ...label, ...size, blocks: label.blocks.map((block) => movedBlock(block, move)) };
}

/** A long box bends, so where its parts are known it is drawn again around them. */
function movedBlock(block: Block, move: Move): Block {
  const moved = { ...block, ...movedContent(block, move) } as Block;
  if (!block.lines?.length) return moved;
  const lines = block.lines.map((line) => movedLine(line, move));
  const parts = lines.map(({ region }) => region);
  const region = boxAround("spans" in block || !moved.region ? parts : [moved.region, ...parts]);
  return { ...moved, lines, region };
}

function movedLine(line: Line, move: Move): Line {
  if (!line.words?.length) return { ...line, region: move(line.region) };
  const words = line.words.map((word) => ({ ...word, region: move(word.region) }));
  return { ...line, words, region: boxAround(words.map(({ region }) => region)) };
}

function movedContent(content: Content, move: Move): Content {
  const placed = <T extends { region?: Box }>(part: T): T =>
    part.region ? { ...part, region: move(part.region) } : part;
  const filled = <T extends { blocks: Content[] }>(part: T): T => ({
    ...part,
    blocks: part.blocks.map((inner) => movedContent(inner, move)),
  });
  if (content.kind === "list") return { ...placed(content), items: content.items.map(filled) };
  if (content.kind === "table") return { ...placed(content), cells: content.cells.map((cell) => filled(placed(cell))) };
  return placed(content);
}
