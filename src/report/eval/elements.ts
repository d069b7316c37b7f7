import { readHtml } from "../../document/html/read.ts";
import { Html, html } from "../../document/html/template.ts";
import { contentToHtml, escapeHtml, type HtmlOptions } from "../../document/html/write.ts";
import type { Cell, Content, Table } from "../../document/model.ts";
import { rowsOf } from "../../document/tables.ts";
import { toMathml } from "../../latex/katex.ts";
import { withoutDelimiters } from "../../latex/tokens.ts";
import { printedText } from "../../score/metrics/printed-text.ts";
import { strictTexts } from "../../score/metrics/strict-text.ts";
import type { Element } from "../../score/protocol.ts";
import { diffHtml } from "../diff.ts";

/** A model's loop is cut off here; so is a table, at `MAX_ROWS`. */
const MAX_CHARACTERS = 12_000;
const MAX_ROWS = 60;

const clipped = (text: string): string =>
  text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS)} […]` : text;

function mathsMarkup(latex: string, display: boolean): string {
  return toMathml(latex, { display }) ?? `<code>${escapeHtml(clipped(latex))}</code>`;
}

/** Markup is rebuilt from the document model, so nothing that a parser wrote reaches the report as HTML. */
const WRITING: HtmlOptions = { maths: mathsMarkup };

function tablesIn(markup: string): Table[] {
  try {
    return readHtml(markup).filter((block) => block.kind === "table");
  } catch {
    return [];
  }
}

const cellText = ({ blocks }: Cell): string => strictTexts(printedText(blocks))[0];

function withoutLinks(block: Content): Content {
  return "spans" in block ? { ...block, spans: block.spans.map(({ href: _href, ...span }) => span) } : block;
}

/** Cells whose text the other side does not have are marked. */
function tablesHtml(tables: Table[], others: Table[], mark: "lost" | "added"): Html[] {
  const known = new Set(others.flatMap(({ cells }) => cells.map(cellText))).add("");
  const cellHtml = (cell: Cell): Html => {
    const markup = cell.blocks.map((block) =>
      contentToHtml(withoutLinks(block), { ...WRITING, plain: !("spans" in block) }),
    );
    const unmatched = others.length > 0 && !known.has(cellText(cell));
    return html`<td rowspan="${cell.rowSpan}" colspan="${cell.columnSpan}" class="${unmatched && mark}">${new Html(markup.join(""))}</td>`;
  };
  return tables.map((table) => {
    const rows = rowsOf(table)
      .slice(0, MAX_ROWS)
      .map((row) => html`<tr>${row.map(cellHtml)}</tr>`);
    const rest = table.rows > MAX_ROWS && html`<p class="soft">and ${table.rows - MAX_ROWS} more rows</p>`;
    return html`<table class="grid">${rows}</table>${rest}`;
  });
}

function sides(truth: Html[], prediction: Html[]): Html {
  const side = (name: string, parts: Html[]): Html | false =>
    parts.length > 0 && html`<div class="side"><span class="soft">${name}</span><div>${parts}</div></div>`;
  return html`${side("Truth", truth)}${side("Output", prediction)}`;
}

function bodyOf({ kind, truth, prediction }: Element): Html {
  if (kind === "check") return html`<div class="diff">${clipped(truth)}\n<b>${clipped(prediction)}</b></div>`;
  const diff = (): Html => diffHtml(clipped(truth), clipped(prediction));
  if (kind === "text") return diff();
  if (kind === "formula") {
    const rendered = (latex: string): Html[] => (latex ? [new Html(mathsMarkup(withoutDelimiters(latex), true))] : []);
    return html`${sides(rendered(truth), rendered(prediction))}<details><summary class="soft">LaTeX</summary>${diff()}</details>`;
  }
  const [expected, found] = [truth, prediction].map(tablesIn);
  return expected.length + found.length > 0
    ? sides(tablesHtml(expected, found, "lost"), tablesHtml(found, expected, "added"))
    : diff();
}

function verdictOf({ kind, truth, prediction, score }: Element): string {
  if (kind !== "check" && !(truth && prediction)) return truth ? "missing" : "invented";
  return kind === "check" && score === 0 ? "failed" : score.toFixed(3);
}

export function elementHtml(element: Element): Html {
  return html`<div class="element"><div class="tag">${element.kind} · ${verdictOf(element)}</div>${bodyOf(element)}</div>`;
}
