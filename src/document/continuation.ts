import type { Block, Cell, Content, Document, List, Page, Table } from "./model.ts";
import { joinSpans } from "./spans.ts";
import { joinTableParts, takeSettledCells } from "./table-parts.ts";

function joinLists(earlier: List, later: List): List {
  const [last, first] = [earlier.items.at(-1), later.items.at(0)];
  if (!last || !first || first.marker) return { ...earlier, items: [...earlier.items, ...later.items] };
  const [end, start] = [last.blocks.at(-1), first.blocks.at(0)];
  const middle = end && start && joined(end, start);
  const blocks = middle
    ? [...last.blocks.slice(0, -1), middle, ...first.blocks.slice(1)]
    : [...last.blocks, ...first.blocks];
  return { ...earlier, items: [...earlier.items.slice(0, -1), { ...last, blocks }, ...later.items.slice(1)] };
}

/** Two parts of one block as that block, or undefined when their kinds cannot be joined. */
function joined(earlier: Content, later: Content): Content | undefined {
  if ("spans" in earlier && "spans" in later) return { ...earlier, spans: joinSpans(earlier.spans, later.spans) };
  if (earlier.kind === "code" && later.kind === "code") return { ...earlier, text: `${earlier.text}\n${later.text}` };
  if (earlier.kind === "table" && later.kind === "table") return joinTableParts(earlier, later);
  if (earlier.kind !== "list") return undefined;
  if (later.kind === "list") return joinLists(earlier, later);
  return "spans" in later ? joinLists(earlier, { kind: "list", items: [{ marker: "", blocks: [later] }] }) : undefined;
}

/** A block as a reader sees it, with the stored blocks that it was joined from. */
export type JoinedBlock = Block & { parts: Block[] };

/** The blocks in reading order, each that `continues` an earlier one joined to it. The source is left as it is. */
export function joinedBlocks(source: Document | Page): JoinedBlock[] {
  const pages = "pages" in source ? source.pages : [source];
  const relations =
    "pages" in source ? [...pages.flatMap((page) => page.relations), ...source.relations] : source.relations;
  const earlierOf = new Map(relations.filter(({ type }) => type === "continues").map(({ from, to }) => [from, to]));
  const result: JoinedBlock[] = [];
  const placeOf = new Map<string | undefined, number>();
  const settled = new Map<number, Cell[][]>();
  for (const block of pages.flatMap((page) => page.blocks)) {
    const place = placeOf.get(earlierOf.get(block.id)) ?? result.length;
    const earlier = result.at(place);
    const whole = earlier && joined(earlier, block);
    if (earlier?.kind === "table" && whole?.kind === "table")
      settled.set(place, [...(settled.get(place) ?? []), takeSettledCells(whole, earlier.rows)]);
    if (earlier && whole) result[place] = { ...earlier, ...whole, parts: [...earlier.parts, block] } as JoinedBlock;
    else result.push({ ...block, parts: [block] });
    placeOf.set(block.id, whole ? place : result.length - 1);
  }
  for (const [place, cells] of settled) {
    const table = result[place] as Table;
    table.cells = [...cells.flat(), ...table.cells].sort((a, b) => a.row - b.row || a.column - b.column);
  }
  return result;
}
