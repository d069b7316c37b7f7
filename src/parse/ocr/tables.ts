import { holdsCentre, scaled, toRegion, WHOLE_PAGE } from "../../document/geometry.ts";
import type { Block, Page, Table } from "../../document/model.ts";
import type { Network } from "../../io/onnx.ts";
import { withRegions } from "../layout/contents.ts";
import { findLines } from "../layout/lines.ts";
import { contentsOf } from "../layout/spans.ts";
import { isSettled, keepsFigures, saysMore } from "../tables/choice.ts";
import type { OcrOptions } from "./options.ts";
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
    if (!table || (choice === "best" && !(keepsFigures(block, table) && saysMore(block, table)))) return block;
    const lineage = { ...block.lineage, table: choice === "best" ? ["grid", "slanet"] : ["slanet"] };
    return { ...block, ...withRegions(table, (part) => toRegion(part, sheet)), lineage };
  };
  const blocks: Block[] = [];
  for (const block of page.blocks) blocks.push(block.kind === "table" ? await chosen(block) : block);
  return { ...page, blocks };
}
