import { textOf } from "../../../document/blocks.ts";
import { type Box, shareInside, widthOf } from "../../../document/geometry.ts";
import type { Content, Kind } from "../../../document/model.ts";
import { readsOn } from "../../layout/continuation.ts";
import type { Decoded, LayoutNote } from "../dialect.ts";
import { emptyBlock, readBox, square, writeBox } from "../syntax/boxes.ts";

const GRID = square(1000);

const REGION =
  /<\|box_start\|>(\d+) +(\d+) +(\d+) +(\d+)<\|box_end\|><\|ref_start\|>(\w+)<\|ref_end\|>(?:<\|rotate_(\w+)\|>)?(<\|txt_contd_tgt\|>)?/g;

const TURNS = ["up", "right", "down", "left"];

/** The first name is the one written. Any type not named here is a paragraph. */
const TYPES: Record<Kind, string[]> = {
  paragraph: ["text"],
  heading: ["title", "doc_title", "paragraph_title"],
  list: ["list_item"],
  table: ["table"],
  formula: ["equation"],
  code: ["code", "algorithm"],
  caption: ["image_caption", "table_caption", "code_caption", "caption"],
  footnote: ["page_footnote", "footnote", "table_footnote", "image_footnote"],
  figure: ["image", "chart", "unknown"],
  header: ["header"],
  footer: ["footer"],
  pageNumber: ["page_number"],
  margin: ["aside_text"],
};

const NOT_READ = ["list", "image_block", "equation_block", "inline_formula"];

/** The share of a region that must lie in another to be part of it. */
const INSIDE = 0.9;

interface Region extends LayoutNote {
  type: string;
  kind: Kind;
  box: Box;
}

function regionsOf(answer: string): Region[] {
  return [...answer.matchAll(REGION)].flatMap(([, x1, y1, x2, y2, type, rotation, carriesOn]) => {
    const corners = [x1, y1, x2, y2].map(Number);
    const box = corners.every((value) => value <= GRID.width) && readBox(corners, GRID);
    const kind = (Object.keys(TYPES) as Kind[]).find((each) => TYPES[each].includes(type)) ?? "paragraph";
    return box ? { type, kind, box, turn: Math.max(0, TURNS.indexOf(rotation)), carriesOn: Boolean(carriesOn) } : [];
  });
}

/** A table's words and a picture's inner captions are read with them, not again. */
function isPartOf(inner: Region, outer: Region): boolean {
  const absorbs =
    outer.kind === "table"
      ? ["paragraph", "formula"].includes(inner.kind)
      : outer.kind === "figure" && inner.type === "image_caption";
  return absorbs && shareInside(inner.box, outer.box) >= INSIDE;
}

export function readLayout(answer: string): Decoded {
  const regions = regionsOf(answer);
  const holders = regions.filter(({ kind }) => kind === "table" || kind === "figure");
  const stacks = regions.filter(({ type }) => type === "equation_block");
  const notes = new Map<Content, LayoutNote>();
  for (const region of regions) {
    const { type, kind, box, turn, carriesOn } = region;
    if (NOT_READ.includes(type) || holders.some((holder) => isPartOf(region, holder))) continue;
    const stack = kind === "formula" ? stacks.findIndex((each) => shareInside(box, each.box) >= INSIDE) : -1;
    notes.set(
      {
        ...emptyBlock(kind, type === "paragraph_title" ? 2 : 1),
        ...(type === "chart" && { type }),
        region: box,
      } as Content,
      { turn, carriesOn, isNumber: type === "formula_number", stack: stack < 0 ? undefined : stack },
    );
  }
  return { contents: [...notes.keys()], notes, malformed: regions.length === 0 && answer.trim() !== "" };
}

/** The paragraph that the one at `index` could carry on: only pictures, tables and code lie between, and it ends lower down. */
export function paragraphBefore<C extends Content>(contents: readonly C[], index: number): C | undefined {
  let at = index - 1;
  while (at >= 0 && ["figure", "table", "code", "caption"].includes(contents[at].kind)) at--;
  const [earlier, later] = [contents[at], contents[index]];
  if (earlier?.kind !== "paragraph" || later.kind !== "paragraph" || !earlier.region || !later.region) return undefined;
  const widths = [earlier.region, later.region].map(widthOf);
  const isPlaced = Math.max(...widths) < 2 * Math.min(...widths) && later.region.top < earlier.region.bottom;
  const readsThrough = !/[.!?)":;。！？）”：；]$/.test(textOf(earlier)) && !/^[\p{N}\p{Lu}]/u.test(textOf(later));
  return isPlaced && readsThrough ? contents[at] : undefined;
}

function typeOf(contents: readonly Content[], index: number): string {
  const content = contents[index];
  const neighbours = [contents[index - 1]?.kind, contents[index + 1]?.kind];
  if (content.kind === "caption" && neighbours.includes("table") && !neighbours.includes("figure"))
    return "table_caption";
  return content.kind === "figure" && content.type === "chart" ? "chart" : TYPES[content.kind][0];
}

function lineOf(content: Content, type: string, carriesOn = false): string {
  const box = writeBox(content, GRID, 999).map((value) => String(value).padStart(3, "0"));
  return `<|box_start|>${box.join(" ")}<|box_end|><|ref_start|>${type}<|ref_end|><|rotate_up|>${carriesOn ? "<|txt_contd_tgt|>" : ""}`;
}

export function writeLayout(contents: readonly Content[]): string {
  const lines = contents.flatMap((content, index) => {
    const items = content.kind === "list" ? content.items.flatMap(({ blocks }) => blocks) : [];
    if (items.length > 0 && items.every(({ region }) => region))
      return [lineOf(content, "list"), ...items.map((item) => lineOf(item, TYPES[item.kind][0]))];
    const earlier = paragraphBefore(contents, index);
    const inner = content.kind === "table" ? content.cells.flatMap(({ blocks }) => blocks) : [];
    return [
      lineOf(content, typeOf(contents, index), earlier && readsOn(textOf(earlier), textOf(content))),
      ...inner.filter(({ kind, region }) => kind === "figure" && region).map((picture) => lineOf(picture, "image")),
    ];
  });
  return lines.join("\n");
}
