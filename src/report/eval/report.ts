import { type Html, html } from "../../document/html/template.ts";
import type { Comparison, Evaluation, ParserScores } from "../../score/evaluation.ts";
import type { Element } from "../../score/protocol.ts";
import { figuresTable, inlineImage, reportPage } from "../html.ts";
import { elementHtml } from "./elements.ts";
import {
  attributesOf,
  breakdownRows,
  comparisonRows,
  formatFigure,
  formatInterval,
  headline,
  labelOf,
  overallInfo,
  parsersOf,
  type Rows,
  shownFigures,
  summaryRows,
} from "./tables.ts";

/** A page that the report shows in detail. */
export interface ShownPage {
  /** 0 for the first parser, and from 1 for the comparisons. */
  parser: number;
  /** Its place among the pages. */
  index: number;
  elements: Element[];
  /** As JPEG. */
  picture?: Uint8Array;
}

/** Faults shown for one page, the costliest first. */
const MAX_ELEMENTS = 12;

const STYLE = `
.element { border-top: 1px solid var(--line); padding: 8px 0; overflow-x: auto; } .element:first-child { border: 0; padding-top: 0; }
.tag { color: var(--soft); font-size: 12px; letter-spacing: .04em; text-transform: uppercase; }
.side { display: grid; grid-template-columns: 56px minmax(0, 1fr); align-items: start; margin: 6px 0; font-size: 13px; }
.side > div { overflow-x: auto; } .side math[display] { font-size: 17px; width: fit-content; padding: 4px 0; }
.grid { margin-bottom: 6px; } .grid td { padding: 2px 6px; } .grid p { margin: 0; }
.lost { background: #d64c4c38; } .added { background: #2f9e6b40; }
.tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); } .tiles span { font-size: 13px; }
.picture { cursor: zoom-in; } .picture:focus { cursor: default; } .beside:has(.picture:focus) { grid-template-columns: minmax(0, 1fr); }
h3 { overflow-wrap: anywhere; } summary { cursor: pointer; } .scores { margin: 0 0 12px; } .scores b { margin-right: 14px; }
`;

const tableOf = ([head, ...rows]: Rows): Html => figuresTable(head, rows);

function tiles(evaluation: Evaluation): Html {
  const { summary, intervals } = evaluation;
  const cards = shownFigures(evaluation).map(
    (info) =>
      html`<div class="card">${labelOf(info)}<b>${formatFigure(summary[info.key], info)}</b><span class="soft">${formatInterval(intervals[info.key], info)}</span></div>`,
  );
  return html`<div class="tiles">${cards}</div>`;
}

function absences({ name, pages }: ParserScores): Html | false {
  const absent = pages.filter(({ status }) => status !== "ok");
  const items = absent.map(({ id, problem }) => html`<li>${id}: ${problem?.message ?? "no prediction"}</li>`);
  return (
    absent.length > 0 &&
    html`<details class="card"><summary>Missing or failed in ${name}, and scored as empty: ${absent.length}</summary><ul>${items}</ul></details>`
  );
}

function breakdowns(evaluation: Evaluation): Html | false {
  const tables = attributesOf(evaluation).map(
    (attribute, at) =>
      html`<details class="card" ${at === 0 && "open"}><summary>${attribute}</summary>${tableOf(breakdownRows(evaluation, attribute))}</details>`,
  );
  return tables.length > 0 && html`<h2>By attribute</h2>${tables}`;
}

function pageCard(evaluation: Evaluation, { parser, index, elements, picture }: ShownPage): Html {
  const page = parsersOf(evaluation)[parser].pages[index];
  const scores = evaluation.figures
    .filter(({ key }) => page[key] !== null)
    .map((info) => {
      const before = parser > 0 && `${formatFigure(evaluation.pages[index][info.key], info)} → `;
      return html`<span class="soft">${labelOf(info)}</span> <b>${before}${formatFigure(page[info.key], info)}</b> `;
    });
  const costOf = ({ truth, prediction, score }: Element): number =>
    (1 - score) * Math.max(truth.length, prediction.length);
  const faults = elements.filter(({ score }) => score < 1).sort((a, b) => costOf(b) - costOf(a));
  const more =
    faults.length > MAX_ELEMENTS && html`<p class="soft">and ${faults.length - MAX_ELEMENTS} smaller faults</p>`;
  const details = html`<div>${page.problem?.message}${faults.slice(0, MAX_ELEMENTS).map(elementHtml)}${more}</div>`;
  const body = picture
    ? html`<div class="beside"><div class="picture" tabindex="0">${inlineImage(picture, page.id)}</div>${details}</div>`
    : details;
  return html`<section class="card"><h3>${page.id}</h3><p class="scores">${scores}</p>${body}</section>`;
}

function comparisonCard(evaluation: Evaluation, comparison: Comparison): Html {
  const { name, better, worse } = comparison;
  const falls = worse.map(({ id, change }) => [id, formatFigure(change, overallInfo(evaluation), true)]);
  const list =
    worse.length > 0 &&
    html`<details><summary>Pages that got worse</summary>${figuresTable(["Page", "Change"], falls)}</details>`;
  return html`<div class="card"><h3>${name} against ${evaluation.name}, page for page (${better} better, ${worse.length} worse)</h3>${tableOf(comparisonRows(evaluation, comparison))}${list}</div>`;
}

/** An evaluation as one self-contained HTML page. */
export function evaluationReport(evaluation: Evaluation, shown: readonly ShownPage[]): string {
  const { comparisons } = evaluation;
  const parsers = parsersOf(evaluation);
  const galleries = parsers.map(({ name }, parser) => {
    const cards = shown.filter((page) => page.parser === parser).map((page) => pageCard(evaluation, page));
    const title = parser === 0 ? `Worst pages of ${name}` : `Where ${name} fell most`;
    const key = html`<p class="soft"><del>Only in the truth</del> · <ins>only in the output</ins></p>`;
    return cards.length > 0 && html`<h2>${title}</h2>${key}${cards}`;
  });
  const body = html`<p class="soft">${headline(evaluation)}. Ranges are 95% intervals; lower is better where marked ↓.</p>
${comparisons.length === 0 ? tiles(evaluation) : html`<div class="card">${tableOf(summaryRows(evaluation))}</div>`}
${comparisons.map((comparison) => comparisonCard(evaluation, comparison))}
${parsers.map(absences)}${breakdowns(evaluation)}${galleries.slice(1)}${galleries[0]}`;
  return reportPage(`Scores of ${parsers.map(({ name }) => name).join(", ")}`, body, STYLE);
}
