import { maxBy } from "../../document/collections.ts";
import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { clamp } from "../../document/numbers.ts";
import { titleCase } from "../content/writer.ts";
import type { Author, Theme } from "./author.ts";
import { chart, picture } from "./figures.ts";
import { frame, story, times } from "./markup.ts";
import { prose } from "./prose.ts";
import { capacityOf, fontStack } from "./themes.ts";

/** What all the articles of a publication share. */
export interface House {
  theme: Theme;
  /** Whether English headlines capitalise their words. */
  titleCased: boolean;
  /** Whether a rule runs between an article's own columns. */
  columnRules: boolean;
  /** Whether the PDF draws the columns in no useful order, as page-makeup programs do. */
  shuffled: boolean;
}

/** The room for an article, in CSS pixels from the page's top left. */
export interface Slot {
  left: number;
  top: number;
  width: number;
  height: number;
  columns: number;
  /** The foot of its last columns, or its first, is given to something else. */
  notch?: { columns: number; height: number; atStart: boolean };
}

/** An article, or the part of one that a page holds. */
export interface Assignment {
  /** The same for all the parts of an article. */
  name: string;
  /** Its headline, where several parts must share one. */
  title?: string;
  leading?: boolean;
  /** The line that sends the reader on to the next part, and the line that opens this one. */
  jumpTo?: string;
  jumpFrom?: string;
  /** How much text to write, as the square CSS pixels that it should fill. None where an earlier part has written it. */
  area: number;
  /** Whether its text stops in mid-sentence, for a page that is not printed. */
  isCut?: boolean;
}

/**
 * `banner`: the headline spans every column. `wrap`: the last columns rise beside it. `crowned`: a photograph spans
 * the columns over it. `upright`: it runs down one side.
 */
type Shape = "banner" | "wrap" | "crowned" | "upright";

/** An article's columns. `along` is the length of all their lines, and `deep` that of the shortest column. */
interface Room {
  along: number;
  deep: number;
  count: number;
}

export const placed = ({ left, top, width, height }: Slot): string =>
  `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;

function shapeOf({ random, writer, features }: Author, { columns, height, notch }: Slot): Shape {
  if (features.has("vertical") || notch || columns === 1) return "banner";
  if (writer.chinese && height > 380 && random.chance(0.3)) return "upright";
  if (height > 520 && columns < 5 && random.chance(0.25)) return "crowned";
  return columns > 2 && random.chance(0.25) ? "wrap" : "banner";
}

function roomOf({ features }: Author, { width, height, columns, notch }: Slot, shape: Shape): Room {
  if (features.has("vertical")) return { along: height, deep: width, count: Math.max(1, Math.round(height / 190)) };
  const deep = height - (notch?.height ?? 0);
  return shape === "upright" ? { along: width - 80, deep, count: columns - 1 } : { along: width, deep, count: columns };
}

/** The rows of the grid are for a crowning photograph, the headline, a photograph under it, and the rest. */
export function newsArticle(author: Author, house: House, slot: Slot, assignment: Assignment): Html {
  const { random, features } = author;
  const shape = shapeOf(author, slot);
  const room = roomOf(author, slot, shape);
  const { along, deep, count } = room;
  const headed = shape === "wrap" ? random.integer(2, count - 1) : count;
  const layer = (): Fragment => house.shuffled && `position:relative;z-index:${random.integer(1, 99)};`;
  const head =
    shape === "upright"
      ? html`<div class="upright" style="${layer()}">${heads(author, house, assignment, deep, 400)}</div>`
      : html`<div style="${layer()}grid-area:2/1/3/span ${headed}">${heads(author, house, assignment, (along * headed) / count, deep)}</div>`;
  const { figure, from, to } = exhibit(author, shape, room, headed);
  const legs = times(count, (column) => {
    const row = column >= from && column < to ? 4 : column < headed ? 3 : 2;
    return html`<div class="leg ${house.columnRules && column > 0 && "ruled"}" style="${layer()}grid-area:${row}/${column + 1}/5;margin-bottom:${notchUnder(slot, column)}px">
      ${column === 0 && jumpLine(assignment.jumpFrom, "")}${frame(assignment.name)}${column === count - 1 && jumpLine(assignment.jumpTo, "end")}</div>`;
  });
  const side = shape === "upright" && `flex-direction:${random.pick(["row", "row-reverse"])}`;
  const dress = !slot.notch && random.pick(["", "", "", "", "", "", "boxed", "tinted"]);
  return html`<article class="story ${dress}" data-article="${assignment.name}" style="${placed(slot)};${features.has("vertical") && "writing-mode:vertical-rl"};${side}">
    ${shape === "upright" && head}${assignment.area > 0 && copy(author, house, assignment, room)}
    <div class="columns" style="grid-template-columns:repeat(${count},1fr)">${shape !== "upright" && head}${figure}${legs}</div></article>`;
}

function notchUnder({ notch, columns }: Slot, column: number): number {
  return notch && (notch.atStart ? column : columns - 1 - column) < notch.columns ? notch.height : 0;
}

function jumpLine(text: string | undefined, align: string): Fragment {
  return text !== undefined && html`<p class="jump ${align}" data-role="jump">${text}</p>`;
}

export function pullQuote({ writer }: Author): Html {
  return html`<blockquote class="quote" data-role="quote">${writer.say("“{Clause}”")}</blockquote>`;
}

function copy(author: Author, { theme }: House, assignment: Assignment, { along, deep, count }: Room): Html {
  const { random, writer } = author;
  const text = prose(author, {
    characters: capacityOf(author, theme, assignment.area),
    width: along / count,
    sentences: [1, writer.chinese ? 4 : 3],
    mix: { heading: deep > 500 ? 0.04 : 0 },
  });
  if (count > 1 && deep > 400 && random.chance(0.25)) text.splice(random.integer(3, 9), 0, pullQuote(author));
  const byline =
    !assignment.jumpFrom &&
    random.chance(0.85) &&
    html`<p class="flush small" data-role="byline" style="margin-block-end:.5em"><b>${writer.say("By {person}", "本报记者 {person}")}</b></p>`;
  return story(assignment.name, [byline, text], assignment.isCut ? "open" : "closed");
}

export function photograph(author: Author, height: number, style = ""): Html {
  return captioned(author, picture(author, `width:100%;height:${height}px`), style);
}

function captioned({ writer }: Author, drawn: Html, style: string): Html {
  return html`<figure style="${style}">${drawn}<figcaption style="text-align:start">${writer.say("{caption}. {sentence}", "{caption}。{person} 摄")}</figcaption></figure>`;
}

/** A photograph or a chart, with the columns that start under it. */
function exhibit(
  author: Author,
  shape: Shape,
  { along, deep, count }: Room,
  headed: number,
): { figure: Fragment; from: number; to: number } {
  const { random, features } = author;
  if (shape === "crowned")
    return { figure: photograph(author, deep * 0.36, `grid-area:1/1/2/span ${count}`), from: 0, to: 0 };
  if (features.has("vertical") || deep < 340 || random.chance(0.4)) return { figure: false, from: 0, to: 0 };
  const span = random.integer(Math.min(2, headed - 1) || 1, Math.min(3, headed));
  const from = random.integer(0, headed - span);
  const [width, area] = [(span * along) / count - 30, `grid-area:3/${from + 1}/4/span ${span}`];
  const height = Math.min(deep * 0.33, width * 0.66);
  const figure =
    width > 280 && random.chance(0.15)
      ? captioned(author, chart(author, width, height), area)
      : photograph(author, height, area);
  return { figure, from, to: from + span };
}

/** The headline, with a kicker over it or a deck under it where there is room. */
function heads(author: Author, house: House, assignment: Assignment, along: number, deep: number): Fragment {
  const { random, writer } = author;
  const align = writer.chinese && along > 400 ? "centre" : "";
  const isRoomy = deep > 300 && !assignment.jumpFrom;
  const kicker = isRoomy && random.chance(0.2) && writer.say("{shortTerm}", "{predicate}").toUpperCase();
  const deck = isRoomy && random.chance(0.4) && writer.say("{Clause}");
  return [
    kicker && html`<p class="kicker ${align}" data-role="subhead">${kicker}</p>`,
    headline(author, house, assignment, along, deep, align),
    deck && html`<p class="deck ${align}" data-role="subhead">${deck}</p>`,
  ];
}

/** Of several headlines, the one that best fills its lines, as a sub-editor would choose. */
function headline(
  { random, writer }: Author,
  { titleCased }: House,
  { title, leading }: Assignment,
  along: number,
  deep: number,
  align: string,
): Html {
  const wished = clamp(Math.sqrt(along * deep) / 15, 18, 44) * (leading ? 1.2 : random.between(0.85, 1.05));
  const lines = along < 260 ? 3 : along < 520 && !writer.chinese ? 2 : 1;
  const ems = (lines * (along - 20)) / (writer.chinese ? 1.02 : 0.55);
  const text =
    title ??
    maxBy(
      times(6, () => writer.heading("{headline}")),
      ({ length }) => (length * wished > ems ? -length : length),
    ) ??
    "";
  const size = Math.min(wished, Math.max(18, ems / text.length));
  const face = writer.chinese && `font-family:${fontStack(random.pick(["Arimo", "Tinos"]))}`;
  return html`<h2 class="${align}" data-role="headline" style="font-size:${size}px;${face}">${titleCased ? titleCase(text) : text}</h2>`;
}

export function advertisement(author: Author, slot: Slot): Html {
  const { random, writer } = author;
  const size = clamp(Math.min(slot.width / 9, slot.height / 8), 15, 40);
  return html`<article class="story advertisement ${random.pick(["boxed", "boxed", "tinted"])}" data-article="" data-role="advertisement" style="${placed(slot)}">
    ${random.chance(0.4) && html`<p class="small">${writer.say("ADVERTISEMENT", "广告")}</p>`}
    <h2 class="centre accent" style="font-size:${size}px">${writer.say("{Adjective} {noun}s", "{modifier}{noun}")}</h2>
    ${slot.height > 260 && random.chance(0.6) && picture(author, `width:70%;height:${slot.height * 0.3}px`)}
    <p>${writer.say("{point}")}</p>
    <p><b>${writer.say("Save {2-6}0% this {period}|Only {dollar}{9-499}.99|Book your place today", "全场{5-9}折|每件仅售{19-999}元|欢迎光临")}</b></p>
    <p class="small">${writer.say("Call 555-01{10-99}|www.example.com|{address}", "咨询电话：{1000-9999}{1000-9999}|地址：{address}")}</p></article>`;
}
