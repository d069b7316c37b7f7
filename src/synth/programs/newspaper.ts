import { maxBy } from "../../document/collections.ts";
import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { clamp } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import { titleCase } from "../content/writer.ts";
import type { Author, Program, Theme } from "./author.ts";
import { picture } from "./figures.ts";
import { frame, story, times } from "./markup.ts";
import { prose } from "./prose.ts";
import { capacityOf, fontStack, themeOf } from "./themes.ts";

/** A rectangle of the page that holds one article: whole columns across, CSS pixels down. */
interface Module {
  column: number;
  span: number;
  top: number;
  height: number;
}

interface Grid {
  theme: Theme;
  /** A column and its gutter. */
  pitch: number;
  /** Whether English headlines capitalise their words. */
  titleCased: boolean;
}

const FORMATS = [
  { width: 1056, height: 1632, columns: 5 },
  { width: 1152, height: 2016, columns: 6 },
  { width: 1248, height: 1776, columns: 6 },
];
const MARGIN = 40;
const GUTTER = 16;
const SHORTEST_MODULE = 230;

export const newspaper: Program = {
  topics: ["civic", "civic", "business"],
  features: ["vertical"],
  columns: [],
  draft(author) {
    const { random, writer } = author;
    const { width, height, columns } = random.pick(FORMATS);
    const theme = themeOf(author, writer.chinese ? 12 : 11.8, {
      body: random.pick(["Tinos", "PT Serif"]),
      headings: random.pick(["Playfair Display", "PT Serif", "Libre Franklin", "Tinos"]),
      leading: writer.chinese ? 1.42 : 1.18,
      margins: [MARGIN, MARGIN],
      classes: "justified indented",
      paper: random.pick([undefined, "#f7f4ec"]),
    });
    const grid = { theme, pitch: (width - 2 * MARGIN + GUTTER) / columns, titleCased: random.chance(0.5) };
    const front = random.chance(0.55);
    const top = MARGIN + (front ? 150 : 70);
    const modules = divide({ column: 0, span: columns, top, height: height - MARGIN - top }, random).map((module) =>
      // A vertical page is read from the right.
      author.features.has("vertical") ? { ...module, column: columns - module.column - module.span } : module,
    );
    const page = html`${masthead(author, front)}${modules.map((module, index) => [rulesOf(module, grid, top), article(author, module, grid, index)])}`;
    return { width, height, theme, pages: [page] };
  },
};

/** Cuts a rectangle across or down until each part suits one article. The parts come in reading order. */
function divide(module: Module, random: Random): Module[] {
  const { span, height } = module;
  if (span * height < random.between(900, 2100)) return [module];
  if (height > 2 * SHORTEST_MODULE && (span < 3 || random.chance(height / (height + span * 170)))) {
    const upper = Math.round(clamp(height * random.between(0.35, 0.65), SHORTEST_MODULE, height - SHORTEST_MODULE));
    return [
      { ...module, height: upper - 18 },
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

function masthead({ random, writer, monochrome, language }: Author, front: boolean): Html {
  const name = writer.say(
    "The {place} Courier|{place} Gazette|The {place} Ledger|{place} Observer",
    "{given}{given}日报|{given}{given}晚报|{given}{given}时报",
  );
  const face = fontStack(
    writer.chinese ? random.pick(language === "zh-Hant" ? ["Tinos"] : ["Caveat", "Tinos"]) : "Playfair Display",
  );
  const weight = writer.chinese ? "normal" : "bold";
  const title = front ? name : writer.say("Local News|Business|Region|Opinion", "要闻|综合新闻|经济|社会");
  return html`<header class="centre" style="position:absolute;inset:${MARGIN - 8}px 0 auto;font:${weight} ${front ? 80 : 32}px/1.2 ${face};color:${writer.chinese && !monochrome ? "#b81c18" : "inherit"}">${title}</header>
    <div class="running" style="top:${MARGIN + (front ? 108 : 34)}px;border-block:1px solid;border-bottom-width:2.5px;padding:3px 0;font-size:.95em">
      <header>${front ? writer.say("Vol. {20-160}, No. {1-360}", "第{1000-9999}期") : name}</header><header>${writer.say("{weekday}, {date}", "{date} {weekday}")}</header>
      <div data-kind="pageNumber">${front ? "A1" : `A${random.integer(2, 16)}`}</div></div>`;
}

function rulesOf({ column, span, top, height }: Module, { pitch }: Grid, pageTop: number): Fragment {
  const left = MARGIN + column * pitch;
  return [
    top > pageTop &&
      html`<div class="rule" style="left:${left}px;top:${top - 9}px;width:${span * pitch - GUTTER}px;border-top-width:1px"></div>`,
    column > 0 &&
      html`<div class="rule" style="left:${left - GUTTER / 2}px;top:${top}px;height:${height}px;border-left-width:.6px"></div>`,
  ];
}

function article(author: Author, module: Module, grid: Grid, index: number): Html {
  const { random, writer } = author;
  const vertical = author.features.has("vertical");
  const width = module.span * grid.pitch - GUTTER;
  const [along, deep] = vertical ? [module.height, width] : [width, module.height];
  const count = vertical ? Math.max(1, Math.round(along / 190)) : module.span;
  const pictured =
    !vertical && deep > 340 && random.chance(0.65)
      ? random.integer(Math.min(2, count - 1) || 1, Math.min(3, count))
      : 0;
  const pictureStart = random.integer(0, count - pictured);
  const name = `article-${index}`;
  const text = prose(author, {
    characters: capacityOf(author, grid.theme, along * deep * 0.9),
    width: along / count,
    sentences: [1, writer.chinese ? 4 : 3],
    mix: { heading: deep > 500 ? 0.04 : 0 },
  });
  const byline = html`<p class="flush small" style="margin-block-end:.5em"><b>${writer.say("By {person}", "本报记者 {person}")}</b></p>`;
  const figure =
    pictured > 0 &&
    html`<figure style="grid-area:1/${pictureStart + 1}/2/span ${pictured}">${picture(author, `width:100%;height:${Math.min(deep * 0.4, pictured * grid.pitch * 0.62)}px`)}
    <figcaption style="text-align:start">${writer.say("{caption}. {sentence}", "{caption}。{person} 摄")}</figcaption></figure>`;
  const frames = times(count, (column) =>
    frame(name, `grid-area:${column >= pictureStart && column < pictureStart + pictured ? 2 : 1}/${column + 1}/3`),
  );
  return html`<article class="story ${random.pick(["", "", "", "", "", "", "boxed", "tinted"])}"
    style="left:${MARGIN + module.column * grid.pitch}px;top:${module.top}px;width:${width}px;height:${module.height}px;${vertical && "writing-mode:vertical-rl"}">
    ${headline(author, grid, along, deep, index === 0)}${deep > 300 && random.chance(0.45) && html`<p class="deck">${writer.say("{Clause}")}</p>`}
    ${story(name, [byline, text], "closed")}<div class="columns" style="grid-template-columns:repeat(${count},1fr)">${figure}${frames}</div></article>`;
}

/** Of several headlines, the one that best fills its lines, as a sub-editor would choose. */
function headline(
  { random, writer }: Author,
  { titleCased }: Grid,
  along: number,
  deep: number,
  leading: boolean,
): Html {
  const size = clamp(Math.sqrt(along * deep) / 15, 18, 44) * (leading ? 1.2 : random.between(0.85, 1.05));
  const lines = along < 260 ? 3 : along < 520 && !writer.chinese ? 2 : 1;
  const room = (lines * (along - 20)) / (size * (writer.chinese ? 1.02 : 0.55));
  const text =
    maxBy(
      times(6, () => writer.heading("{headline}")),
      ({ length }) => (length > room ? -length : length),
    ) ?? "";
  const face = writer.chinese && `font-family:${fontStack(random.pick(["Arimo", "Tinos"]))}`;
  return html`<h2 class="${writer.chinese && along > 400 ? "centre" : ""}" style="font-size:${size}px;${face}">${titleCased ? titleCase(text) : text}</h2>`;
}
