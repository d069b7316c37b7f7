/** Cuts a block that is too long for a chunk at its best seams: between rows, items, lines, sentences or words. */
import { spansText, textOf } from "../blocks.ts";
import type { Cell, Content, List, Prose, Span, Table } from "../model.ts";
import { trimSpans } from "../spans.ts";
import { headerRowCount, rowsOf, tableOf } from "../tables.ts";

export type Fits = (content: Content) => boolean;

/** Where text may be cut, from the best place to the worst. */
const SEAMS = [/(?<=\n|[.!?]["'”’)]? |[。！？])/u, /(?<= )/u, /(?=\P{M})/u];

/** Parts that each fit, in order. Only a formula, a link or a character that is too long by itself can fail to. */
export function splitContent(content: Content, fits: Fits): Content[] {
  if (fits(content)) return [content];
  switch (content.kind) {
    case "formula":
      return [content];
    case "table":
      return splitTable(content, fits);
    case "list":
      return splitList(content, fits);
    case "code":
      return splitSpans(
        [{ text: content.text }],
        (spans) => ({ ...content, text: spansText(spans).replace(/\n$/, "") }),
        fits,
        [/(?<=\n)/, ...SEAMS],
      );
    case "figure": {
      const labels = splitContent({ kind: "paragraph", spans: [{ text: content.text ?? "" }] }, fits);
      return [{ ...content, text: undefined }, ...labels];
    }
    default:
      return splitSpans(content.spans, (spans) => ({ ...content, spans: trimSpans(spans) }), fits, SEAMS);
  }
}

/** As much of a paragraph's end as fits, from the start of a sentence or else of a word. */
export function paragraphEnd(paragraph: Prose, fits: Fits): Prose | undefined {
  const make = (backwards: Span[][]): Prose => ({ ...paragraph, spans: trimSpans(backwards.toReversed().flat()) });
  for (const seam of SEAMS.slice(0, 2)) {
    const backwards = cutAt(paragraph.spans, seam).reverse();
    const end = make(longestFit(backwards, 0, (group) => fits(make(group))));
    if (fits(end) && end.spans.length > 0) return end;
  }
  return undefined;
}

/** As many items from `start` as fit, and at least one. Lengths are tried by doubling, then by halving. */
function longestFit<T>(items: readonly T[], start: number, fits: (group: T[]) => boolean): T[] {
  const holds = (count: number): boolean => start + count <= items.length && fits(items.slice(start, start + count));
  let count = 1;
  while (holds(2 * count)) count *= 2;
  for (let step = count / 2; step >= 1; step /= 2) if (holds(count + step)) count += step;
  return items.slice(start, start + count);
}

function packed<T>(items: readonly T[], fits: (group: T[]) => boolean): T[][] {
  const groups: T[][] = [];
  for (let start = 0; start < items.length; start += groups[groups.length - 1].length) {
    groups.push(longestFit(items, start, fits));
  }
  return groups;
}

function splitSpans(spans: Span[], make: (spans: Span[]) => Content, fits: Fits, seams: readonly RegExp[]): Content[] {
  const piecesOf = (whole: Span[], [seam, ...worse]: readonly RegExp[]): Span[][] =>
    !seam || fits(make(whole)) ? [whole] : cutAt(whole, seam).flatMap((piece) => piecesOf(piece, worse));
  return packed(piecesOf(spans, seams), (group) => fits(make(group.flat()))).map((group) => make(group.flat()));
}

/** Inline maths is never cut. */
function cutAt(spans: readonly Span[], seam: RegExp): Span[][] {
  const pieces: Span[][] = [[]];
  for (const span of spans) {
    // The added letter shows whether the span's own end is a seam.
    const texts = span.maths ? [`${span.text}x`] : `${span.text}x`.split(seam);
    texts[texts.length - 1] = texts[texts.length - 1].slice(0, -1);
    for (const [n, text] of texts.entries()) {
      if (n > 0) pieces.push([]);
      if (text) pieces[pieces.length - 1].push({ ...span, text });
    }
  }
  return pieces.filter((piece) => piece.length > 0);
}

function splitList(list: List, fits: Fits): Content[] {
  return packed(list.items, (items) => fits({ ...list, items })).flatMap((items): Content[] => {
    if (fits({ ...list, items })) return [{ ...list, items }];
    const [{ marker, blocks }] = items;
    const asItem = (block: Content): Content => ({ ...list, items: [{ marker, blocks: [block] }] });
    const parts = blocks.flatMap((block) => splitContent(block, (part) => fits(asItem(part)) && fits(part)));
    return parts.map((part, n) => (n === 0 ? asItem(part) : part));
  });
}

/** Every part starts with the header. A cell that spans a cut is repeated after it. */
function splitTable(table: Table, fits: Fits): Content[] {
  const rows = rowsOf(table);
  const headerRows = headerRowCount(table) < table.rows ? headerRowCount(table) : 0;
  const reaching = rows.map((): Cell[] => []);
  for (const cell of table.cells) for (let n = 1; n < cell.rowSpan; n++) reaching[cell.row + n].push(cell);
  const cellsOf = (first: number, end: number, to: number): Cell[] =>
    [...(first < end ? reaching[first] : []), ...rows.slice(first, end).flat()].map((cell) => {
      const row = Math.max(first, cell.row);
      return { ...cell, row: row - first + to, rowSpan: Math.min(end, cell.row + cell.rowSpan) - row };
    });
  const partOf = (body: readonly number[]): Table =>
    tableOf([...cellsOf(0, headerRows, 0), ...cellsOf(body[0], body[0] + body.length, headerRows)]);
  const body = [...rows.keys()].slice(headerRows);
  return packed(body, (group) => fits(partOf(group))).flatMap((group) => {
    const part = partOf(group);
    return fits(part) ? [part] : rowAsProse(part, headerRows).flatMap((line) => splitContent(line, fits));
  });
}

/** A row that is too long even alone becomes a paragraph for each cell, led by its column's header. */
function rowAsProse({ cells, columns }: Table, headerRows: number): Content[] {
  const textIn = (cell: Cell): string => cell.blocks.map(textOf).join(" ");
  const heads = Array.from({ length: columns }, (): string[] => []);
  for (const cell of cells.filter(({ row }) => row < headerRows))
    for (const head of heads.slice(cell.column, cell.column + cell.columnSpan)) head.push(textIn(cell));
  return cells
    .filter((cell) => cell.row >= headerRows)
    .map((cell) => {
      const label = heads[cell.column].join(" ").trim();
      return { kind: "paragraph", spans: [{ text: label ? `${label}: ${textIn(cell)}` : textIn(cell) }] };
    });
}
