import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { sum } from "../../document/numbers.ts";
import type { Author, Program } from "./author.ts";
import { picture } from "./figures.ts";
import { columns, inline, list, story, times } from "./markup.ts";
import { body, hanNumeral } from "./prose.ts";
import { figureCell, grouped, nestedTable, table, tableStyle } from "./tables.ts";
import { officePaper, SANS, themeOf } from "./themes.ts";

/** A field's name in English and Chinese, and the pattern of its answer. */
const FIELDS: [english: string, chinese: string, answer: string][] = [
  ["Full name", "姓名", "{person}"],
  ["Date of birth", "出生日期", "{date}"],
  ["Reference no.", "编号", "{code}"],
  ["Town or city", "所在地区", "{place}"],
  ["Contact person", "联系人", "{person}"],
  ["Start date", "起始日期", "{date}"],
  ["Amount", "申请金额", "{money}"],
  ["Department", "所属部门", "{shortTerm}"],
  ["Account no.", "账号", "{code}"],
  ["{term}", "{term}", "{shortTerm}"],
  ["{term}", "{term}", "{1-400}"],
];
const WIDE_FIELDS: typeof FIELDS = [
  ["Address", "通讯地址", "{address}"],
  ["Employer", "工作单位", "{organisation}"],
  ["Reason", "申请理由", "{sentence}"],
  ["Remarks", "备注", "{point}"],
];

export const form: Program = {
  topics: ["civic", "business"],
  features: ["ruled-table", "spanning-table", "nested-table", "image-table"],
  columns: [1],
  draft(author) {
    const { random, writer } = author;
    const filling = random.pick(["typed", "blank", ...(author.language === "zh-Hant" ? [] : ["written", "written"])]);
    const answer = (pattern: string): Fragment =>
      filling !== "blank" && html`<span class="${filling}">${writer.say(pattern)}</span>`;
    const text = [
      html`<h1 class="${random.pick(["centre", ""])}" style="font-size:1.6em">${writer.say("{term} Application Form|Request for {things}", "{term}申请表|{term}登记表")}</h1>
        <p class="small">${inline(writer.paragraph(2))}</p>`,
      times(random.integer(3, 4), (part) => [
        html`<h2 style="font-size:1.05em">${writer.say(`Part ${part + 1}. {term}`, `${hanNumeral(part)}、{term}`)}</h2>`,
        fieldGrid(author, answer, part === 0),
      ]),
      html`<h2 style="font-size:1.05em">${writer.say("Declaration", "填表说明")}</h2>`,
      list(
        times(random.integer(2, 4), () => writer.say("{sentence}")),
        (index) => `${index + 1}.`,
        "small",
      ),
      html`<div class="pair" style="margin-top:2em"><p>${writer.say("Signature:", "申请人签字：")} ${answer("{person}")}</p><p style="width:35%">${writer.say("Date:", "日期：")} ${answer("{date}")}</p></div>`,
    ];
    const head = html`<div class="running top"><header>${writer.say("{organisation}")}</header><header>${writer.say("Form {code}", "编号：{code}")}</header></div>`;
    const theme = themeOf(author, 13.4, { classes: random.pick(["", "coloured"]) });
    return {
      ...officePaper(random),
      theme,
      pages: [html`${head}${body([story("text", text, "closed"), columns("text", 1)])}`],
    };
  },
};

function fieldGrid(author: Author, answer: (pattern: string) => Fragment, first: boolean): Html {
  const { random, writer, features } = author;
  const shade = random.pick(["shaded", ""]);
  const name = (english: string, chinese: string): Html =>
    html`<td class="${shade}" style="width:18%">${writer.say(english, chinese)}</td>`;
  const fields = random.shuffled(FIELDS);
  const pairs = random.integer(2, 3);
  const portrait = first && (features.has("image-table") || random.chance(0.2));
  const span = portrait ? 4 : 3;
  const rows = times(pairs, (row) => [
    fields
      .slice(2 * row, 2 * row + 2)
      .map(
        ([english, chinese, pattern]) =>
          html`${name(english, chinese)}<td style="width:${portrait ? 25 : 32}%">${answer(pattern)}</td>`,
      ),
    portrait && row === 0 && html`<td rowspan="${pairs}">${picture(author, "width:5em;height:5.6em")}</td>`,
  ]);
  const [english, chinese, pattern] = random.pick(WIDE_FIELDS);
  const ticked = random.integer(0, 2);
  const boxes = times(3, (index) => `${index === ticked ? "■" : "□"} ${writer.say("{shortTerm}")}`).join(" \u2003");
  rows.push([name(english, chinese), html`<td colspan="${span}">${answer(pattern)}</td>`]);
  rows.push([
    name("{term}", "{term}"),
    html`<td colspan="${span}">${first && (features.has("nested-table") || random.chance(0.15)) ? nestedTable(author) : boxes}</td>`,
  ]);
  return html`<div style="--pad:${random.between(0.4, 0.7)}em">${table(
    "grid",
    false,
    rows.map((cells) => html`<tr>${cells}</tr>`),
  )}</div>`;
}

export const invoice: Program = {
  topics: ["business"],
  features: ["ruled-table", "borderless-table", "spanning-table"],
  columns: [1],
  draft(author) {
    const { random, writer } = author;
    const party = (english: string, chinese: string): Html =>
      html`<div><h3>${writer.say(english, chinese)}</h3><p>${writer.say("{person}")}<br>${writer.say("{organisation}")}<br>${writer.say("{address}")}</p></div>`;
    const text = html`<div class="pair" style="margin-bottom:1.5em">
        <div><h1 style="font-size:2.4em">${writer.say("INVOICE|Invoice|TAX INVOICE|Purchase Order|Quotation", "销售发票|采购订单|结算单|报价单")}</h1>
          <p><b>${writer.say("{organisation}")}</b><br>${writer.say("{address}")}</p></div>
        <div class="end"><p>${writer.say("No. {code}", "单号：{code}")}</p><p>${writer.say("Date: {date}", "日期：{date}")}</p><p>${writer.say("Terms: net {1-6}0 days", "账期：{1-6}0天")}</p></div></div>
      <div class="row">${party("Bill to", "购买方")}${party("Ship to", "收货方")}</div>
      <figure data-breaks style="--pad:${random.between(0.35, 0.7)}em;font-size:1.08em">${lineItems(author)}</figure>
      <h3>${writer.say("Payment details|Notes|Terms and conditions", "付款信息|备注")}</h3>
      <p>${writer.say("Please quote reference {code} with your payment.", "付款时请注明编号{code}。")}</p><p class="small">${inline(writer.paragraph(2))}</p>`;
    const foot = html`<div class="running bottom centred"><footer>${writer.say("Registered office: {address}", "地址：{address}")}</footer></div>`;
    const band =
      random.chance(0.4) && html`<div style="height:${random.integer(10, 30)}px;background:var(--accent)"></div>`;
    const theme = themeOf(author, 13.4, {
      body: random.pick([...SANS, "Tinos", "Cousine"]),
      classes: random.pick(["", "coloured", "coloured"]),
    });
    return {
      ...officePaper(random),
      theme,
      pages: [html`${band}${body([story("text", text, "closed"), columns("text", 1)])}${foot}`],
    };
  },
};

function lineItems(author: Author): Html {
  const { random, writer } = author;
  const currency = writer.say("$|£|€|", "¥|");
  const price = (cents: number): Html => figureCell(currency + grouped(cents / 100, 2));
  const items = times(random.integer(3, 13), () => ({
    quantity: random.integer(1, 24),
    cents: random.integer(150, 60_000),
  }));
  const net = sum(items.map(({ quantity, cents }) => quantity * cents));
  const rate = random.pick([5, 6, 8, 13, 20]);
  const tax = Math.round((net * rate) / 100);
  const total = (english: string, chinese: string, cents: number, className = ""): Html =>
    html`<tr class="${className}"><td colspan="4" class="end">${writer.say(english, chinese)}</td>${price(cents)}</tr>`;
  const names = writer.say("Item,Description,Qty,Unit price,Amount", "编码,名称,数量,单价,金额").split(",");
  return table(
    tableStyle(author),
    html`<tr>${names.map((name, index) => html`<th class="${index > 1 ? "figure" : ""}">${name}</th>`)}</tr>`,
    [
      items.map(
        ({ quantity, cents }) =>
          html`<tr><td>${writer.say("{letter}{100-999}")}</td><td>${writer.say("{term}")}</td>${figureCell(quantity)}${price(cents)}${price(quantity * cents)}</tr>`,
      ),
      total("Subtotal", "小计", net),
      total(`Tax (${rate}%)`, `税额（${rate}%）`, tax),
      total("Total due", "价税合计", net + tax, "total"),
    ],
  );
}
