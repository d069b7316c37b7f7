import { type Box, heightOf, holdsCentre, scaled, toRegion, WHOLE_PAGE, widthOf } from "../../document/geometry.ts";
import type { Block, Page, Span, Table, Word } from "../../document/model.ts";
import { joinSpans } from "../../document/spans.ts";
import type { Network } from "../../io/onnx.ts";
import type { SourcePage } from "../../io/source.ts";
import { withRegions } from "../layout/contents.ts";
import { findLines } from "../layout/lines.ts";
import { contentsOf } from "../layout/spans.ts";
import { isSettled, keepsFigures } from "../tables/choice.ts";
import { enginesFor } from "./engines.ts";
import type { OcrOptions } from "./options.ts";
import { inRows } from "./regions.ts";
import { usualScale } from "./render.ts";
import type { Scan } from "./scan.ts";
import { slanetTable } from "./slanet.ts";

/** A laid-out scan whose tables have SLANet's structure: all of them, or those that our grid leaves in doubt. */
export async function withSlanetTables(
  page: Page,
  scan: Scan,
  network: Network,
  choice: OcrOptions["tables"],
): Promise<Page> {
  if (choice === "grid" || !page.blocks.some((block) => block.kind === "table")) return page;
  const { sheet } = scan;
  const pixels = { image: scan.image, pixelsPerUnit: scan.pixelsPerPoint };
  const words = findLines(sheet).flatMap((line) => line.words);
  const chosen = async (block: Block<Table>): Promise<Block> => {
    const box = scaled(block.region ?? WHOLE_PAGE, sheet.width, sheet.height);
    const holdsOnlyText = block.cells.every((cell) => cell.blocks.every((content) => "spans" in content));
    if (choice === "best" && (isSettled(block, box, sheet) || !holdsOnlyText)) return block;
    const inside = words.filter((word) => holdsCentre(box, word));
    const table = await slanetTable(network, pixels, box, inside, (cell) => contentsOf(sheet, cell));
    if (!table || (choice === "best" && !keepsFigures(block, table))) return block;
    const lineage = { ...block.lineage, table: choice === "best" ? ["grid", "slanet"] : ["slanet"] };
    return { ...block, ...withRegions(table, (part) => toRegion(part, sheet)), lineage };
  };
  const blocks: Block[] = [];
  for (const block of page.blocks) blocks.push(block.kind === "table" ? await chosen(block) : block);
  return { ...page, blocks };
}

/** A region is drawn this many pixels long, twice what the model takes. */
const DRAWN_SIDE = 976;

/**
 * Reads one upright region of a page as a table with SLANet, filling its cells with those of `words` that lie in it.
 * Words are in reading order within each line; all regions are fractions of the page. Undefined if it sees no table.
 */
export async function readTable(
  page: SourcePage,
  region: Box,
  words: readonly Word[],
  options: OcrOptions = {},
): Promise<Table | undefined> {
  const box = scaled(region, page.width, page.height);
  const scale = Math.min(DRAWN_SIDE / Math.max(widthOf(box), heightOf(box)), usualScale(page));
  const image = await page.render({ scale });
  const inside = words
    .filter((word) => holdsCentre(region, word.region))
    .map((word) => ({ ...scaled(word.region, page.width, page.height), text: word.text }));
  const table = await slanetTable(enginesFor(options).table, { image, pixelsPerUnit: scale }, box, inside, (cell) => {
    const ordered = inRows(cell, (word) => word).flat();
    return [
      { kind: "paragraph", spans: ordered.reduce((spans: Span[], { text }) => joinSpans(spans, [{ text }]), []) },
    ];
  });
  return table && (withRegions(table, (part) => toRegion(part, page)) as Table);
}
