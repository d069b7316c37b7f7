import type { ElementKind, WovenElement } from "../../corpus/woven-page.ts";
import { paragraph } from "../../document/blocks.ts";
import { boxAround } from "../../document/geometry.ts";
import type { Line } from "../../document/model.ts";
import { tableOfRows } from "../../document/tables.ts";

/** The width of every character and the height of every line, as fractions of a square page. */
export const CHARACTER = 0.005;
export const LINE = 0.02;

export function lineAt(text: string, left: number, top: number): Required<Line> {
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => ({
    text: word,
    region: {
      left: left + index * CHARACTER,
      right: left + (index + word.length) * CHARACTER,
      top,
      bottom: top + 0.015,
    },
  }));
  return { text, words, region: boxAround(words.map(({ region }) => region)) };
}

export function elementOf(kind: ElementKind, lines: Required<Line>[], text: string): WovenElement {
  const region = boxAround(lines.map((line) => line.region));
  return { id: `${kind}-${region.left}-${region.top}`, kind, region, lines, text };
}

/** A paragraph from its printed lines. It reads as they do, with broken words made whole. */
export function typeset(printed: string[], left = 0.1, top = 0.1, kind: ElementKind = "body"): WovenElement {
  const text = printed
    .join("\n")
    .replace(/(?<=\p{Ll})-\n|(?<=[\p{sc=Han}。，])\n/gu, "")
    .replaceAll("\n", " ");
  return elementOf(
    kind,
    printed.map((line, at) => lineAt(line, left, top + at * LINE)),
    text,
  );
}

export function typesetTable(rows: string[][], top = 0.5): WovenElement {
  const table = tableOfRows(rows.map((row) => row.map((text) => ({ blocks: text ? [paragraph(text)] : [] }))));
  const lines = table.cells.flatMap((cell) => {
    const [left, y] = [0.1 + 0.15 * cell.column, top + LINE * cell.row];
    cell.region = { left, top: y, right: left + 0.15, bottom: y + LINE };
    return rows[cell.row][cell.column] ? lineAt(rows[cell.row][cell.column], left, y) : [];
  });
  return { ...elementOf("table", lines, rows.flat().join(" ")), table };
}

/** A chart from its labels, each centred on a place given in hundredths of the chart. */
export function typesetChart(labels: readonly [text: string, x: number, y: number][]): WovenElement {
  const lines = labels.map(([text, x, y]) =>
    lineAt(text, 0.1 + x * 0.005 - (text.length * CHARACTER) / 2, 0.7 + y * 0.0025),
  );
  return elementOf("chart", lines, labels.map(([text]) => text).join("\n"));
}
