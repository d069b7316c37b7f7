import { type Fragment, type Html, html } from "../../document/html/template.ts";
import type { Content, Table } from "../../document/model.ts";
import type { Random } from "../../document/random.ts";
import { rowsOf } from "../../document/tables.ts";
import { TABLE_FEATURES, type TableFeature } from "../specification.ts";
import type { Author } from "./author.ts";
import { picture } from "./figures.ts";
import { displayFormula, inline, list, maths, times } from "./markup.ts";

const RULED = ["grid", "grid shaded", "grid filled", "grid centred"];
const OPEN = ["booktabs", "booktabs centred", "lined", "banded", "plain"];

interface Shape {
  rows: number;
  columns: number;
}

export function tableStyle({ random, features }: Author): string {
  if (features.has("borderless-table")) return "plain";
  return random.pick(features.has("ruled-table") || features.has("nested-table") || random.chance(0.4) ? RULED : OPEN);
}

export function wantsTable({ features }: Author): boolean {
  return TABLE_FEATURES.some((feature) => features.has(feature));
}

export function table(style: string, head: Fragment, body: Fragment): Html {
  return html`<table class="${style}">${head && html`<thead>${head}</thead>`}<tbody>${body}</tbody></table>`;
}

export const figureCell = (value: Fragment): Html => html`<td class="figure">${value}</td>`;

export function grouped(value: number, decimals = 0): string {
  return value.toFixed(decimals).replace(/\B(?=(\d{3})+(?!\d))/g, ",");
}

/** A table of results, with every table feature that was asked for and now and then another. */
export function dataTable(author: Author, shape: Shape, style = tableStyle(author)): Html {
  const { random, writer, features } = author;
  const supplied = !wantsTable(author) && writer.supplied("table");
  if (supplied) return suppliedTable(supplied, style);
  const has = (feature: TableFeature, odds: number): boolean => features.has(feature) || random.chance(odds);
  const spanning = has("spanning-table", 0.35);
  const special = [
    has("nested-table", style.startsWith("grid") ? 0.06 : 0) && (() => nestedTable(author)),
    has("formula-table", 0.08) && (() => maths(writer.latex("inline"))),
    has("image-table", 0.04) && (() => picture(author, "width:3.4em;height:2.2em")),
    shape.columns > 4 && random.chance(0.15) && (() => writer.say("{point}")),
  ].filter((make) => make !== false);
  const formats = times(Math.max(1, shape.columns - 1 - special.length - Number(spanning)), () => numberFormat(random));
  const rows = special.length > 0 && !features.has("cross-page") ? Math.min(shape.rows, 5) : shape.rows;
  const groupSize = random.integer(2, 3);
  const body = times(rows, (row) => {
    const group = spanning && row % groupSize === 0;
    return html`<tr>${group && html`<td rowspan="${Math.min(groupSize, rows - row)}">${writer.say("{shortTerm}")}</td>`}
      <td>${writer.say(shape.columns > 4 ? "{term}" : "{shortTerm}")}</td>${special.map((make) => html`<td>${make()}</td>`)}
      ${formats.map((format) => figureCell(random.chance(0.04) ? random.pick(["–", ""]) : format()))}</tr>`;
  });
  return table(style, headRows(author, 1 + Number(spanning) + special.length, formats.length, spanning), body);
}

function headRows({ writer, random }: Author, labels: number, figures: number, spanning: boolean): Html {
  const firstYear = random.chance(0.3) ? random.integer(2008, 2020) : undefined;
  const heads = times(figures, (index) => {
    const name = firstYear ? String(firstYear + index) : writer.say("{shortTerm}|{shortTerm}|{shortTerm} (%)");
    return html`<th class="figure">${name}</th>`;
  });
  const tiers = spanning && figures > 1 ? 2 : 1;
  const stubs = times(labels, () => html`<th rowspan="${tiers}">${writer.say("{shortTerm}")}</th>`);
  if (tiers === 1) return html`<tr>${stubs}${heads}</tr>`;
  const spans = figures > 3 ? [Math.floor(figures / 2), Math.ceil(figures / 2)] : [figures];
  return html`<tr>${stubs}${spans.map((span) => html`<th colspan="${span}">${writer.say("{term}")}</th>`)}</tr><tr>${heads}</tr>`;
}

function numberFormat(random: Random): () => string {
  const scale = 10 ** random.integer(1, 4);
  return random.pick([
    () => grouped(random.between(1, 10) * scale),
    () => random.between(0, 100).toFixed(1),
    () => random.between(0, 1).toFixed(3),
    () => random.between(-20, 60).toFixed(2),
    () => `${random.between(0, 60).toFixed(1)}%`,
    () => `${random.between(1, 90).toFixed(1)} ± ${random.between(0, 4).toFixed(1)}`,
  ]);
}

export function nestedTable({ writer }: Author): Html {
  const rows = times(2, () => html`<tr><td>${writer.say("{shortTerm}")}</td>${figureCell(writer.say("{1-900}"))}</tr>`);
  return table("grid", false, rows);
}

function suppliedTable(supplied: Table, style: string): Html {
  const rows = rowsOf(supplied).map(
    (row) =>
      html`<tr>${row.map(({ header, rowSpan, columnSpan, blocks }) => {
        const inside = html`rowspan="${rowSpan}" colspan="${columnSpan}">${blocks.map(cellContent)}`;
        return header ? html`<th ${inside}</th>` : html`<td ${inside}</td>`;
      })}</tr>`,
  );
  return table(style, false, rows);
}

function cellContent(content: Content): Fragment {
  switch (content.kind) {
    case "table":
      return suppliedTable(content, "grid");
    case "list":
      return list(
        content.items.map((item) => item.blocks.map(cellContent)),
        (index) => content.items[index].marker,
      );
    case "formula":
      return displayFormula(content.latex, content.number);
    case "code":
      return html`<pre>${content.text}</pre>`;
    case "figure":
      return false;
    default:
      return html`<p>${inline(content.spans)}</p>`;
  }
}
