import { pageOf, paragraph, textOfAll } from "../../document/blocks.ts";
import { groupBy, maxBy } from "../../document/collections.ts";
import { type Box, boxAround, centreY, grown, heightOf, holdsCentre } from "../../document/geometry.ts";
import type { Block, Cell, Page, Table } from "../../document/model.ts";
import { median } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";
import type { OcrOptions } from "./options.ts";
import { linesInRegions } from "./regions.ts";

/** Tesseract's slips change with the size of the print, so a cell that it reads otherwise is tried at the next. */
const ENLARGEMENTS = { px: [2, 1, 1.4], pt: [1, 0.7] };

/** Room at each end of a cell's words, in their heights, for a bracket or sign that their boxes cut. */
const SPILL = 0.2;

/** On a crooked page the boxes of neighbouring cells overlap, so the nearer middle decides. */
function closeness(cell: Box, word: Box): number {
  return Number(holdsCentre(cell, word)) - Math.abs(centreY(cell) - centreY(word));
}

function enlarged(page: SourcePage, factor: number): SourcePage {
  const { number, unit, width, height } = page;
  const render: SourcePage["render"] = (options) => page.render({ ...options, scale: options.scale * factor });
  return {
    number,
    unit,
    width: width * factor,
    height: height * factor,
    render,
    textLayer: () => undefined,
    close: () => {},
  };
}

/**
 * A table with each cell read again, by itself, by Tesseract, which loses its way in a whole one. The result is a
 * witness of the words only: the grid is still the given table's.
 */
export async function rereadCells(
  page: SourcePage,
  table: Block<Table>,
  words: readonly Box[],
  options: OcrOptions,
): Promise<Page> {
  const wordsOf = groupBy(words, (word) =>
    maxBy(table.cells, ({ region }) => (region ? closeness(region, word) : -Infinity)),
  );
  const room = (SPILL * median(words.map(heightOf)) * page.height) / page.width;
  const texts = new Map<Cell, string>();
  const bare = (text: string | undefined): string | undefined => text?.replace(/\s/g, "");
  for (const factor of ENLARGEMENTS[page.unit]) {
    const open = table.cells.filter(
      (cell) => wordsOf.has(cell) && bare(texts.get(cell)) !== bare(textOfAll(cell.blocks)),
    );
    if (open.length === 0) break;
    const regions = open.map((cell) => grown(boxAround(wordsOf.get(cell) ?? []), room, 0));
    const { lines } = await linesInRegions(enlarged(page, factor), regions, "tesseract", options);
    for (const [n, cell] of open.entries()) {
      const text = lines[n]
        .flatMap(({ glyphs }) => glyphs.map((glyph) => (glyph.spaceBefore ? " " : "") + glyph.text))
        .join("");
      if (!texts.has(cell) || bare(text) === bare(textOfAll(cell.blocks))) texts.set(cell, text);
    }
  }
  const cells = table.cells.map((cell) => ({
    ...cell,
    blocks: texts.get(cell) ? [paragraph(texts.get(cell) as string)] : [],
  }));
  const reading = pageOf(
    page.number,
    [{ kind: "table", rows: table.rows, columns: table.columns, region: table.region, cells }],
    "tesseract",
  );
  reading.blocks[0].lineage = { ...table.lineage, text: ["tesseract"] };
  return reading;
}
