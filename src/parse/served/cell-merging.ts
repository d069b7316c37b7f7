import { textOfAll } from "../../document/blocks.ts";
import type { Cell, Page, Table } from "../../document/model.ts";
import { cellsAtBreak } from "../../document/table-parts.ts";
import { joinTables } from "../tables/join.ts";
import { GREEDY } from "./dialects/mineru.ts";
import type { Model } from "./model.ts";

/** One row, as Python prints a list of lists of strings. */
function pythonRow(cells: readonly (Cell | undefined)[]): string {
  const quoted = cells.map((cell) => {
    const text = textOfAll(cell?.blocks ?? [])
      .replaceAll("\\", "\\\\")
      .replaceAll("\n", "\\n");
    return text.includes("'") && !text.includes('"') ? `"${text}"` : `'${text.replaceAll("'", "\\'")}'`;
  });
  return `[[${quoted.join(", ")}]]`;
}

function promptFor(pairs: readonly [Cell | undefined, Cell][]): string {
  const caption = "**Caption:** (No caption)";
  return [
    "Please merge the next two tables.",
    "## Table 1 (Previous Page - Last Table)",
    `${caption}\n**Last Row(s) Data:**\n${pythonRow(pairs.map(([above]) => above))}`,
    "---",
    "## Table 2 (Current Page - First Table)",
    `${caption}\n**First Data Row(s):**\n${pythonRow(pairs.map(([, below]) => below))}`,
  ].join("\n\n");
}

/**
 * `after`, with the model's word on which cells of a continued table the page break has split. An answer that is not
 * one flag a cell is ignored, which leaves the matter to our own rules.
 */
export async function withSplitCellsMarked(before: Page, after: Page, model: Model): Promise<Page> {
  const [join] = model.dialect.mergesCells && before.number === after.number - 1 ? joinTables(before, after) : [];
  if (!join) return after;
  const [earlier, later] = [
    before.blocks.find(({ id }) => id === join.to),
    after.blocks.find(({ id }) => id === join.from),
  ] as Table[];
  const pairs = cellsAtBreak(earlier, later);
  if (earlier.columns !== later.columns || pairs.length === 0) return after;
  const request = { system: model.dialect.system, parts: [promptFor(pairs)], body: GREEDY };
  const { text } = await model.complete({ answer: (_, ask) => ask() }, request);
  const flags = /\[[01,\s]+\]/.exec(text)?.[0].match(/[01]/g);
  if (flags?.length !== pairs.length) return after;
  const rulings = new Map(pairs.map(([, below], at) => [below, flags[at] === "1"]));
  const cells = later.cells.map((cell) => (rulings.has(cell) ? { ...cell, continues: rulings.get(cell) } : cell));
  return { ...after, blocks: after.blocks.map((block) => (block.id === join.from ? { ...block, cells } : block)) };
}
