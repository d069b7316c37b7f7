import { spansText } from "../../document/blocks.ts";
import { type Fragment, type Html, html } from "../../document/html/template.ts";
import type { Author } from "./author.ts";
import { chart, picture } from "./figures.ts";
import { displayFormula, inline, list, times } from "./markup.ts";
import { dataTable, tableStyle, wantsTable } from "./tables.ts";

/** The odds of each thing after a paragraph. */
export interface Mix {
  heading?: number;
  formula?: number;
  table?: number;
  figure?: number;
  list?: number;
  callout?: number;
  code?: number;
}

export interface ProseOptions {
  /** How much text to write. */
  characters: number;
  /** Of a column, in CSS pixels. */
  width: number;
  sentences: [fewest: number, most: number];
  mix: Mix;
  /** Sections are numbered, and figures are charts. */
  technical?: boolean;
}

/** The room that each insert takes at least, in lines, so that little is written only to be dropped. */
const FEWEST_LINES: Record<keyof Mix, number> = {
  heading: 2,
  formula: 3,
  table: 5,
  figure: 7,
  list: 3,
  callout: 3,
  code: 3,
};

const HAN_NUMERALS = "一二三四五六七八九十";

export const hanNumeral = (index: number): string => HAN_NUMERALS[index % 10];

/** Running text with its headings and exhibits, numbered in order. What the author must include comes early. */
export function prose(author: Author, options: ProseOptions): Html[] {
  const { random, writer, features } = author;
  const mix = { ...options.mix, ...(features.has("maths") && { formula: 0.6 }) };
  const inserts = insertsFor(author, options);
  const owed = [wantsTable(author) && "table", features.has("chart") && "figure", features.has("maths") && "formula"];
  const hyphenate = !writer.chinese && random.chance(options.width < 400 ? 0.7 : 0.3);
  const blocks: Html[] = [];
  for (let written = 0; written < options.characters;) {
    const spans = writer.paragraph(random.integer(...options.sentences), (mix.formula ?? 0) * 0.6);
    written += spansText(spans).length;
    blocks.push(html`<p>${inline(spans, hyphenate)}</p>`);
    const due =
      blocks.length === 1 ? owed : [random.shuffled(Object.entries(mix)).find(([, odds]) => random.chance(odds))?.[0]];
    for (const name of due.filter(Boolean) as (keyof Mix)[]) {
      blocks.push(inserts[name]());
      written += FEWEST_LINES[name] * (options.width / (writer.chinese ? 15 : 7));
    }
  }
  return blocks;
}

function insertsFor(author: Author, { width, technical }: ProseOptions): Record<keyof Mix, () => Html> {
  const { random, writer, features } = author;
  const counts = {
    section: random.integer(1, 4),
    subsection: 0,
    formula: random.integer(0, 12),
    table: random.integer(0, 3),
    figure: random.integer(0, 3),
  };
  const style = tableStyle(author);
  const bullet = random.pick(["•", "•", "–", "1.", "(a)"]);
  const caption = (english: string, chinese: string): Html =>
    html`<figcaption><b>${writer.say(english, chinese)}</b> ${writer.say("{caption}.|{caption}. {sentence}", "{caption}")}</figcaption>`;
  const source = (): Fragment =>
    random.chance(0.35) &&
    html`<p data-kind="footnote">${writer.say("Source: {organisation}.|Note: {clause}.", "资料来源：{institute}|注：{clause}。")}</p>`;
  return {
    heading: () => {
      if (random.chance(0.5))
        return html`<h3>${technical && `${counts.section}.${++counts.subsection} `}${writer.heading()}</h3>`;
      counts.subsection = 0;
      return html`<h2>${technical && `${++counts.section} `}${writer.heading()}</h2>`;
    },
    formula: () =>
      html`<p>${writer.say("{leadIn}")}</p>${displayFormula(writer.latex("display"), random.chance(0.7) ? `(${++counts.formula})` : undefined)}`,
    table: () => {
      const long = features.has("cross-page") && author.columns === 1 && random.chance(0.7);
      const shape = {
        rows: long ? random.integer(20, 40) : random.integer(3, 9),
        columns: Math.round(width / random.between(85, 130)) + Number(width < 300),
      };
      counts.table++;
      return html`<figure ${long && html`data-breaks`}>${caption(`Table ${counts.table}.`, `表${counts.table}`)}${dataTable(author, shape, style)}${source()}</figure>`;
    },
    figure: () => {
      const across = Math.min(width, random.integer(380, 520));
      const down = across * random.between(0.45, 0.62);
      const drawn =
        features.has("chart") || random.chance(technical ? 0.8 : 0.2)
          ? chart(author, across, down)
          : picture(author, `width:${across}px;height:${down}px`);
      counts.figure++;
      return html`<figure>${drawn}${caption(`Figure ${counts.figure}.`, `图${counts.figure}`)}${source()}</figure>`;
    },
    list: () =>
      list(
        times(random.integer(3, 5), () => writer.say("{point}|{sentence}")),
        (index) => markerOf(bullet, index),
      ),
    callout: () =>
      html`<aside class="callout"><h3>${writer.heading()}</h3><p>${inline(writer.paragraph(2))}</p></aside>`,
    code: () => listing(author),
  };
}

/** The marker at `index` of a list whose first marker is `first`. */
export function markerOf(first: string, index: number): string {
  return first.replace(/[1aA]/, (start) =>
    start === "1" ? String(index + 1) : String.fromCharCode(start.charCodeAt(0) + index),
  );
}

function listing({ writer, random }: Author): Html {
  const lines = [
    "def update(x, n={2-64}):|def solve(data, k):|def score(w, y):",
    "    total = {0-1}|    out = []|    best = None",
    "    for i in range({2-200}):|    while n > {0-9}:",
    "        total += x[i] * 0.{1-99}|        out.append(f(i, {1-9}))|        n = n // {2-4}",
    "    return total|    return out[:{2-20}]",
  ];
  return html`<pre>${lines
    .slice(random.integer(0, 1))
    .map((line) => writer.say(line))
    .join("\n")}</pre>`;
}

/** Running heads and page numbers in one of the usual places, mirrored on even pages. */
export function furniture(
  { random, writer, features }: Author,
  title: string,
): (page: number) => { above: Fragment; below: Fragment } {
  const first = random.integer(2, 240);
  const place = random.pick(["head", "foot", "centre"]);
  const ruled = random.chance(0.5) ? "ruled" : "";
  const footer = random.chance(0.4) && writer.say("© {year} {organisation}|{date}", "{organisation}|{date}");
  const dashed = !features.has("vertical") && random.chance(0.25);
  return (page) => {
    const number = html`<div data-kind="pageNumber">${dashed ? `– ${first + page} –` : first + page}</div>`;
    const mirrored = (parts: Fragment[]): Fragment[] => ((first + page) % 2 ? parts : parts.toReversed());
    return {
      above: html`<div class="running top ${ruled}">${mirrored([html`<header>${title}</header>`, place === "head" ? number : html`<div></div>`])}</div>`,
      below:
        place === "centre"
          ? html`<div class="running bottom centred">${number}</div>`
          : html`<div class="running bottom">${mirrored([html`<footer>${footer}</footer>`, place === "foot" && number])}</div>`,
    };
  };
}

export function footnotes({ random, writer }: Author, odds: number): Fragment {
  if (!random.chance(odds)) return false;
  const note = (index: number): Html =>
    html`<p data-kind="footnote"><sup>${index + 1}</sup> ${writer.say("{sentence}|{reference}")}</p>`;
  return html`<div class="footnotes">${times(random.integer(1, 3), note)}</div>`;
}

export function body(inside: Fragment, style = ""): Html {
  return html`<div class="body" style="${style}">${inside}</div>`;
}
