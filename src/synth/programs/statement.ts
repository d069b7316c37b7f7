import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { sum } from "../../document/numbers.ts";
import type { Author, Program } from "./author.ts";
import { columns, inline, story, times } from "./markup.ts";
import { body, furniture } from "./prose.ts";
import { figureCell, grouped, table, tableStyle } from "./tables.ts";
import { officePaper, themeOf } from "./themes.ts";

const TITLES: [string, string] = [
  "Consolidated Balance Sheet|Consolidated Statement of Cash Flows|Statement of Financial Position|Consolidated Income Statement",
  "合并资产负债表|合并现金流量表|合并利润表|母公司资产负债表",
];
const ITEMS: [string, string] = [
  "{term}|{term}, net|Other {things}|{Noun}s and {noun}s|{Noun}s payable|Change in {things}",
  "{term}|其他{term}|应收{noun}|应付{noun}|{noun}及{noun}|{noun}减值准备",
];

/** A financial statement whose totals add up. */
export const statement: Program = {
  topics: ["business"],
  features: ["ruled-table", "borderless-table", "spanning-table", "cross-page"],
  columns: [1],
  draft(author) {
    const { random, writer, pageCount } = author;
    const company = writer.say("{organisation}");
    const align = random.pick(["centre", ""]);
    const text = [
      html`<h1 class="${align}" style="font-size:1.45em">${writer.say(...TITLES)}</h1>
        <p class="${writer.chinese ? "end" : align} small">${writer.say("(in thousands, except per share amounts)|For the year ended {date}", "单位：元 币种：人民币|单位：万元")}</p>
        <figure data-breaks>${accounts(author, random.integer(3, 5) + 6 * (pageCount - 1))}</figure>`,
      times(
        random.integer(1, 3),
        () => html`<h3>${writer.heading()}</h3><p>${inline(writer.paragraph(random.integer(2, 4)))}</p>`,
      ),
    ];
    const around = furniture(author, company);
    const pages = times(pageCount, (page) => {
      const { above, below } = around(page);
      return html`${above}${body([page === 0 && story("text", text, "closed"), columns("text", 1)])}${below}`;
    });
    return { ...officePaper(random), theme: themeOf(author, 13, { classes: "justified" }), pages };
  },
};

function accounts(author: Author, sections: number): Html {
  const { random, writer, features } = author;
  const spanning = features.has("spanning-table") || random.chance(0.35);
  const periods = spanning ? 4 : random.integer(2, 3);
  const year = random.integer(2012, 2026);
  const decimals = writer.chinese ? 2 : 0;
  const scale = 10 ** random.integer(3, writer.chinese && !spanning ? 8 : 6);
  const amount = (value: number): Fragment =>
    figureCell(value < 0 && !writer.chinese ? `(${grouped(-value)})` : grouped(value, decimals));
  const section = (): Fragment => {
    const name = writer.say("{things}", "{term}");
    const items = times(random.integer(3, 7), () => {
      const level = random.between(-0.15, 1) * scale * random.next();
      return times(periods, () => Number((level * random.between(0.7, 1.3)).toFixed(decimals)));
    });
    const blanks = times(periods + 1, () => html`<td></td>`);
    return [
      html`<tr><td><b>${name[0].toUpperCase()}${name.slice(1)}</b></td>${blanks}</tr>`,
      items.map(
        (values) =>
          html`<tr><td class="inset">${writer.say(...ITEMS)}</td>${figureCell(random.chance(0.4) && random.integer(2, 30))}${values.map(amount)}</tr>`,
      ),
      html`<tr class="total"><td>${writer.chinese ? name + writer.say("", "合计") : `Total ${name}`}</td><td></td>
        ${times(periods, (period) => amount(sum(items.map((values) => values[period]))))}</tr>`,
    ];
  };
  const years = times(
    periods,
    (period) => html`<th class="figure">${year - (spanning ? period % 2 : period)}${writer.say("", "年")}</th>`,
  );
  const stubs = [writer.say("", "项目"), writer.say("Note", "附注")].map(
    (name) => html`<th rowspan="${spanning ? 2 : 1}">${name}</th>`,
  );
  const groups = html`<th colspan="2">${writer.say("Group", "本集团")}</th><th colspan="2">${writer.say("Company", "本公司")}</th>`;
  const head = spanning ? html`<tr>${stubs}${groups}</tr><tr>${years}</tr>` : html`<tr>${stubs}${years}</tr>`;
  return table(tableStyle(author).replace("centred", ""), head, times(sections, section));
}
