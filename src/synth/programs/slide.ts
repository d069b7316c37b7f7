import { type Fragment, html } from "../../document/html/template.ts";
import { TABLE_FEATURES } from "../specification.ts";
import type { Author, Program } from "./author.ts";
import { chart, picture } from "./figures.ts";
import { displayFormula, frame, list, story, times } from "./markup.ts";
import { body } from "./prose.ts";
import { dataTable, wantsTable } from "./tables.ts";
import { SANS, themeOf } from "./themes.ts";

const HEIGHT = 540;

export const slide: Program = {
  topics: ["science", "business", "civic"],
  features: [...TABLE_FEATURES, "maths", "chart"],
  columns: [1, 2],
  draft(author) {
    const { random, writer, features } = author;
    const width = random.pick([960, 960, 720]);
    const tabular = wantsTable(author) || (features.size === 0 && author.columns === 1 && random.chance(0.3));
    const dark = !tabular && random.chance(0.18);
    const theme = themeOf(author, width / 80 + 8, {
      body: random.pick(SANS),
      leading: 1.35,
      margins: [44, 48],
      classes: "",
      ...(dark && { paper: random.pick(["#14213d", "#20262c", "#0f3b3a"]), ink: "#f2f2f2", accent: "#f0b84a" }),
    });
    const banded = !dark && random.chance(0.4);
    const decoration = banded
      ? html`<div style="height:104px;background:var(--accent)"></div>`
      : html`<div style="position:absolute;background:var(--accent);${random.pick(["inset:0 auto 0 0;width:16px", "inset:98px 48px auto;height:2px", "inset:auto 0 0;height:9px"])}"></div>`;
    const title = html`<h1 style="font-size:1.6em;height:82px;margin:0;flex:none;color:${banded ? "#fff" : "var(--accent)"}">${writer.say("{heading}")}</h1>`;
    const inside = [
      title,
      story("points", points(author, tabular), "closed"),
      html`<div class="columns">${frame("points")}${author.columns === 2 && illustration(author, width / 2 - 66)}</div>`,
    ];
    const foot = html`<div class="running" style="bottom:16px;font-size:.58em"><footer>${writer.say("{organisation}|{institute}|{date}")}</footer><div data-kind="pageNumber">${random.integer(2, 48)}</div></div>`;
    return { width, height: HEIGHT, theme, pages: [html`${decoration}${body(inside, "top:40px")}${foot}`] };
  },
};

function points(author: Author, tabular: boolean): Fragment {
  const { random, writer, features } = author;
  const bullet = random.pick(["•", "•", "–", "»"]);
  const point = (): Fragment => [
    html`<p style="margin-bottom:.35em">${writer.say("{point}")}</p>`,
    random.chance(0.35) &&
      list(
        times(2, () => writer.say("{point}")),
        () => "–",
        "small",
      ),
  ];
  const formulas = features.has("maths") || random.chance(0.12) ? random.integer(1, 2) : 0;
  return [
    tabular &&
      html`<figure style="font-size:.78em">${dataTable(author, { rows: random.integer(3, 5), columns: 7 - 2 * author.columns })}</figure>`,
    times(formulas, () => [html`<p>${writer.say("{leadIn}")}</p>`, displayFormula(writer.latex("display"))]),
    features.has("chart") && author.columns === 1 && html`<figure>${chart(author, 560, 250, 14)}</figure>`,
    list(times(random.integer(4, 7), point), () => bullet),
  ];
}

function illustration(author: Author, width: number): Fragment {
  const drawn =
    author.features.has("chart") || author.random.chance(0.6)
      ? chart(author, width, 280, 13)
      : picture(author, `width:${width}px;height:280px`);
  return html`<figure style="flex:1;margin:0">${drawn}<figcaption class="centre" style="font-size:.68em">${author.writer.say("{caption}")}</figcaption></figure>`;
}
