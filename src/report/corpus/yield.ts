import type { Standing } from "../../corpus/pages.ts";
import { acceptedIn, type Counts, type Status, totalOf } from "../../corpus/status.ts";
import { REASONS, type Reason } from "../../corpus/verdict.ts";
import { type Html, html } from "../../document/html/template.ts";
import { sum } from "../../document/numbers.ts";
import { figuresTable } from "../html.ts";

const STANDINGS: Record<Standing, [label: string, colour: string]> = {
  easy: ["Easy", "var(--good)"],
  medium: ["Medium", "var(--fair)"],
  refined: ["Refined", "#8a63d2"],
  imported: ["Imported", "#2aa3b0"],
  synthetic: ["Synthetic", "#7fae3a"],
  person: ["Reviewed", "#c05fa8"],
  hard: ["Hard", "var(--poor)"],
  rejected: ["Rejected", "var(--bad)"],
  pending: ["Pending", "var(--line)"],
};

export const YIELD_STYLE = `
.bar { display: flex; height: 12px; min-width: 160px; margin-top: 5px; border-radius: 3px; overflow: hidden; }
.key { display: inline-block; width: 10px; height: 10px; margin-right: 5px; border-radius: 2px; }
`;

const number = (count: number | undefined): string => (count ?? 0).toLocaleString("en");
const percent = (part: number, whole: number): string => (whole > 0 ? `${Math.round((100 * part) / whole)}%` : "–");

function tiles({ accepted, standings, documents, pages, elements, duplicates }: Status): Html {
  const tile = (figure: string, label: string): Html =>
    html`<div class="card"><b>${figure}</b><span class="soft">${label}</span></div>`;
  return html`<div class="tiles">${[
    tile(number(pages), `pages in ${number(documents)} documents`),
    tile(percent(accepted, totalOf(standings)), `accepted whole (${number(accepted)} pages)`),
    tile(number(sum(Object.values(elements).map(acceptedIn))), "accepted elements"),
    tile(number(standings.medium), "pages that the target misreads"),
    tile(number(duplicates.exact + duplicates.near), "duplicate pages"),
  ]}</div>`;
}

function yieldTable({ standings, splits, elements }: Status): Html {
  const rows: [string, Counts<Standing>][] = [
    ["All pages", standings],
    ...(["train", "probe", "test"] as const).map((split): [string, Counts<Standing>] => [
      `\u2003${split}`,
      splits[split] ?? {},
    ]),
    ["Text blocks", elements.text],
    ["Tables", elements.table],
    ["Formulas", elements.formula],
  ];
  const shown = (Object.keys(STANDINGS) as Standing[]).filter(
    (standing) => ["easy", "medium", "hard"].includes(standing) || rows.some(([, counts]) => counts[standing]),
  );
  const key = (standing: Standing): Html =>
    html`<span class="key" style="background:${STANDINGS[standing][1]}"></span>${STANDINGS[standing][0]}`;
  const bar = (counts: Counts<Standing>): Html =>
    html`<div class="bar">${shown.map((standing) => html`<span style="flex:${counts[standing] ?? 0};background:${STANDINGS[standing][1]}"></span>`)}</div>`;
  return figuresTable(
    ["", ...shown.map(key), "Accepted", ""],
    rows.map(([name, counts]) => [
      name,
      ...shown.map((standing) => number(counts[standing])),
      percent(acceptedIn(counts), totalOf(counts)),
      bar(counts),
    ]),
  );
}

function reasonsTable({ reasons, states, standings }: Status): Html {
  const rows: [string, number | undefined][] = [
    ...Object.entries(reasons).map(([reason, count]): [string, number] => [REASONS[reason as Reason], count]),
    ["Not yet cross-checked, or waiting for a parser", standings.pending],
    ["Blank", states.blank],
    ["A duplicate of a page in another split", states.withheld],
    ["Could not be read", states.failed],
  ];
  const present = rows.filter(([, count]) => count);
  return present.length > 0
    ? figuresTable(
        ["Reason (a page can have several)", "Pages"],
        present.map(([reason, count]) => [reason, number(count)]),
      )
    : html`Every page was accepted.`;
}

/** The yield by tier and element, and why the rest was not accepted. */
export function yieldSections(status: Status): Html {
  const failures = status.failures.map(({ page, problem }) => html`<li>${page}: ${problem.message}</li>`);
  return html`${tiles(status)}
<h2>Yield</h2>
<p class="soft">Easy: the target agrees with an independent expert. Medium: two experts agree and the target does not, so it has most to learn here. Hard: no agreement; withheld from training.</p>
<div class="card">${yieldTable(status)}</div>
<h2>Why pages were not accepted</h2>
<div class="card">${reasonsTable(status)}${failures.length > 0 && html`<ul>${failures}</ul>`}</div>`;
}
