import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { clamp } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import type { Author, Program } from "./author.ts";
import { times } from "./markup.ts";
import {
  type Assignment,
  advertisement,
  type House,
  newsArticle,
  photograph,
  placed,
  type Slot,
} from "./news-article.ts";
import { fontStack, themeOf } from "./themes.ts";

/** A rectangle of the page that holds one article: whole columns across, CSS pixels down. */
interface Module {
  column: number;
  span: number;
  top: number;
  height: number;
  notch?: Slot["notch"];
  /** It fills another module's notch. */
  isTucked?: boolean;
}

interface Paper extends House {
  /** A column and its gutter. */
  pitch: number;
  /** Which of the rules between articles it prints. */
  rules: "all" | "level" | "none";
}

/** A module with what goes in it: an advertisement or a photograph by itself, where that is no article. */
type Booking = [Module, Assignment | "advertisement" | "photograph"];

const FORMATS = [
  { width: 1056, height: 1632, columns: 5 },
  { width: 1152, height: 2016, columns: 6 },
  { width: 1248, height: 1776, columns: 6 },
];
const MARGIN = 40;
const GUTTER = 16;
const SHORTEST_MODULE = 230;
const MODULE_GAP = 18;

export const newspaper: Program = {
  topics: ["civic", "civic", "business"],
  features: ["vertical", "cross-page"],
  columns: [],
  draft(author) {
    const { random, writer, pageCount } = author;
    const { width, height, columns } = random.pick(FORMATS);
    const paper = paperOf(author, (width - 2 * MARGIN + GUTTER) / columns);
    const name = writer.say(
      "The {place} Courier|{place} Gazette|The {place} Ledger|{place} Observer",
      "{given}{given}日报|{given}{given}晚报|{given}{given}时报",
    );
    const inside = random.integer(2, 14);
    const folios = times(pageCount, (page) =>
      page === 0 && (pageCount > 1 || random.chance(0.55)) ? 1 : inside + page,
    );
    const tops = folios.map((folio) => MARGIN + (folio === 1 ? 150 : 70));
    const plans = tops.map((top, page) =>
      bookingsOf(author, { column: 0, span: columns, top, height: height - MARGIN - top }, page),
    );
    addJumps(author, plans, folios);
    const pages = plans.map(
      (bookings, page) =>
        html`${masthead(author, name, folios[page])}${bookings.map((booking) => [rulesOf(booking[0], paper, tops[page]), filled(author, paper, booking)])}`,
    );
    return { width, height, theme: paper.theme, pages };
  },
};

function paperOf(author: Author, pitch: number): Paper {
  const { random, writer } = author;
  const theme = themeOf(author, writer.chinese ? 12 : 11.8, {
    body: random.pick(["Tinos", "PT Serif"]),
    headings: random.pick(["Playfair Display", "PT Serif", "Libre Franklin", "Tinos"]),
    leading: writer.chinese ? 1.42 : 1.18,
    margins: [MARGIN, MARGIN],
    classes: "justified indented",
    paper: random.pick([undefined, "#f7f4ec"]),
  });
  const rules = random.pick(["all", "all", "all", "level", "none"] as const);
  const columnRules = rules === "all" && random.chance(0.3);
  return { theme, pitch, rules, columnRules, titleCased: random.chance(0.5), shuffled: random.chance(0.6) };
}

/** Cuts a rectangle across or down until each part suits one article. The parts come in reading order. */
function divide(module: Module, random: Random): Module[] {
  const { span, height } = module;
  if (span * height < random.between(900, 2100)) return [module];
  if (height > 2 * SHORTEST_MODULE && (span < 3 || random.chance(height / (height + span * 170)))) {
    const upper = Math.round(clamp(height * random.between(0.35, 0.65), SHORTEST_MODULE, height - SHORTEST_MODULE));
    return [
      { ...module, height: upper - MODULE_GAP },
      { ...module, top: module.top + upper, height: height - upper },
    ].flatMap((part) => divide(part, random));
  }
  if (span < 4 && height <= 2 * SHORTEST_MODULE) return [module];
  const left = random.integer(1, span - 1);
  return [
    { ...module, span: left },
    { ...module, column: module.column + left, span: span - left },
  ].flatMap((part) => divide(part, random));
}

/** The module, or the L that is left of it and the corner that was taken from its foot. */
function withCorner(module: Module, random: Random): Module[] {
  const { column, span, top, height } = module;
  if (span < 2 || height < 2.2 * SHORTEST_MODULE || random.chance(0.55)) return [module];
  const [columns, atStart] = [random.integer(1, Math.min(2, span - 1)), random.chance(0.35)];
  const down = Math.round(random.between(SHORTEST_MODULE, height / 2.2));
  return [
    { ...module, notch: { columns, height: down + MODULE_GAP, atStart } },
    {
      column: atStart ? column : column + span - columns,
      span: columns,
      top: top + height - down,
      height: down,
      isTucked: true,
    },
  ];
}

function bookingsOf({ random, features }: Author, whole: Module, page: number): Booking[] {
  const vertical = features.has("vertical");
  const modules = divide(whole, random).flatMap((module) =>
    // A vertical page is read from the right.
    vertical ? { ...module, column: whole.span - module.column - module.span } : withCorner(module, random),
  );
  return modules.map((module, index): Booking => {
    const { span, top, height, notch, isTucked } = module;
    const isSpare = index > 0 && !vertical && !notch && height < 560;
    const isAtFoot = top + height > whole.top + whole.height - 1;
    if (isSpare && random.chance(isTucked ? 0.4 : isAtFoot ? 0.25 : 0)) return [module, "advertisement"];
    if (isSpare && span > 1 && span < 4 && !isTucked && random.chance(0.1)) return [module, "photograph"];
    return [module, { name: `article-${page}-${index}`, leading: index === 0, area: span * 190 * height }];
  });
}

/** Sends some articles of the front page on to each later one. A page by itself may send to, or take from, unprinted ones. */
function addJumps({ random, writer }: Author, plans: readonly Booking[][], folios: readonly number[]): void {
  const [first, ...later] = plans.map((bookings) =>
    random.shuffled(bookings.flatMap(([, use]) => (typeof use === "string" ? [] : use))),
  );
  const wording = random.pick(["Continued on Page A", "Please turn to page A", "Continued on A"]);
  const lineTo = (folio: number): string => writer.say(`${wording}${folio}`, `（下转第${folio}版）`);
  const lineFrom = writer.say("Continued from Page A1", "（上接第1版）");
  for (const [page, articles] of later.entries()) {
    for (const rest of articles.slice(0, random.integer(1, 2))) {
      const start = first.pop();
      if (!start) return;
      const title = writer.heading("{headline}");
      Object.assign(start, { title, jumpTo: lineTo(folios[page + 1]), area: start.area + rest.area });
      Object.assign(rest, { name: start.name, title, jumpFrom: lineFrom, area: 0 });
    }
  }
  for (const article of later.length > 0 ? [] : first.filter(() => random.chance(0.25))) {
    Object.assign(
      article,
      folios[0] === 1 ? { jumpTo: lineTo(random.integer(2, 16)), isCut: true } : { jumpFrom: lineFrom },
    );
  }
}

function filled(author: Author, paper: Paper, [{ column, span, top, height, notch }, use]: Booking): Html {
  const { pitch } = paper;
  const slot = { left: MARGIN + column * pitch, top, width: span * pitch - GUTTER, height, columns: span, notch };
  if (use === "advertisement") return advertisement(author, slot);
  if (use !== "photograph") return newsArticle(author, paper, slot, use);
  return html`<article class="story boxed" data-article="" style="${placed(slot)}">${photograph(author, height - 80)}</article>`;
}

function masthead({ random, writer, monochrome, language }: Author, name: string, folio: number): Html {
  const front = folio === 1;
  const face = fontStack(
    writer.chinese ? random.pick(language === "zh-Hant" ? ["Tinos"] : ["Caveat", "Tinos"]) : "Playfair Display",
  );
  const weight = writer.chinese ? "normal" : "bold";
  const title = front ? name : writer.say("Local News|Business|Region|Opinion", "要闻|综合新闻|经济|社会");
  return html`<header class="centre" style="position:absolute;inset:${MARGIN - 8}px 0 auto;font:${weight} ${front ? 80 : 32}px/1.2 ${face};color:${writer.chinese && !monochrome ? "#b81c18" : "inherit"}">${title}</header>
    <div class="running" style="top:${MARGIN + (front ? 108 : 34)}px;border-block:1px solid;border-bottom-width:2.5px;padding:3px 0;font-size:.95em">
      <header>${front ? writer.say("Vol. {20-160}, No. {1-360}", "第{1000-9999}期") : name}</header><header>${writer.say("{weekday}, {date}", "{date} {weekday}")}</header>
      <div data-kind="pageNumber">${writer.chinese ? folio : `A${folio}`}</div></div>`;
}

function rulesOf({ column, span, top, height, isTucked }: Module, { pitch, rules }: Paper, pageTop: number): Fragment {
  const left = MARGIN + column * pitch;
  return [
    top > pageTop &&
      (rules !== "none" || isTucked) &&
      html`<div class="rule" style="left:${left}px;top:${top - MODULE_GAP / 2}px;width:${span * pitch - GUTTER}px;border-top-width:1px"></div>`,
    column > 0 &&
      rules === "all" &&
      html`<div class="rule" style="left:${left - GUTTER / 2}px;top:${top}px;height:${height}px;border-left-width:.6px"></div>`,
  ];
}
