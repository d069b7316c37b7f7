import { type Fragment, type Html, html } from "../../document/html/template.ts";
import { titleCase } from "../content/writer.ts";
import type { Author, Program, Theme } from "./author.ts";
import { picture } from "./figures.ts";
import { frame, inline, story, times } from "./markup.ts";
import { advertisement, newsArticle, pullQuote } from "./news-article.ts";
import { body, prose } from "./prose.ts";
import { capacityOf, SANS, SERIFS, textArea, themeOf } from "./themes.ts";

const SIZE = { width: 794, height: 1058 };
const GAP = 20;
/** Between a picture and the text that runs around it. */
const STANDOFF = 12;

export const magazine: Program = {
  topics: ["life", "civic", "business"],
  features: ["cross-page"],
  columns: [2, 3, 3, 3, 4],
  draft(author) {
    const { random, writer, columns } = author;
    const theme = themeOf(author, columns > 3 ? 11 : 12.2, {
      headings: random.pick(["Playfair Display", "Playfair Display", "Libre Franklin", "EB Garamond"]),
      body: random.pick([...SERIFS, ...SERIFS, ...SANS]),
      margins: [60, random.integer(42, 56)],
      classes: `coloured indented ${writer.chinese || random.chance(0.7) ? "justified" : ""}`,
      paper: random.pick([undefined, undefined, undefined, "#faf5ea", "#f1f5f6"]),
    });
    const width = (SIZE.width - 2 * theme.margins[1] - GAP * (columns - 1)) / columns;
    const characters = capacityOf(author, theme, textArea(SIZE, theme)) * author.pageCount;
    const text = prose(author, {
      characters,
      width,
      sentences: [2, 5],
      mix: { heading: 0.12, callout: 0.04, figure: 0.03 },
    });
    text.splice(random.integer(3, 7), 0, html`${random.chance(0.6) && pullQuote(author)}`);
    const name = writer.say("{Modifier} {Noun}", "{modifier}{noun}");
    const first = random.integer(8, 120);
    const pages = times(author.pageCount, (page) => {
      const layout = random.pick(
        page === 0
          ? ["hero", "hero", "round", "round", "slant", "shared", "shared"]
          : ["round", "slant", "plain", "shared"],
      );
      const foot = layout === "shared" ? random.integer(240, 400) : 0;
      const inside = [
        page === 0 && [
          story("text", [openingParagraph(author), text]),
          opener(author, layout === "hero", theme.margins[1]),
        ],
        wrappedColumns(author, layout, width),
      ];
      return html`${(page > 0 || layout !== "hero") && html`<div class="running top"><header class="accent display"><b>${writer.say("{shortTerm}").toUpperCase()}</b></header></div>`}
        <article data-article="feature">${body(inside, `--gap:${GAP}px;margin-bottom:${foot && foot + 2 * GAP}px`)}</article>
        ${foot > 0 && neighbours(author, theme, foot, page)}
        <div class="running bottom"><footer>${name} · ${writer.say("{month} {year}", "{year}年第{1-12}期")}</footer><div data-kind="pageNumber">${first + page}</div></div>`;
    });
    return { ...SIZE, theme, pages };
  },
};

/** What shares a page with the feature, under a rule at its foot: a short piece, and perhaps another or an advertisement. */
function neighbours(author: Author, theme: Theme, height: number, page: number): Fragment {
  const { random } = author;
  const [top, left] = [SIZE.height - theme.margins[0] - height, theme.margins[1]];
  const pitch = (SIZE.width - 2 * left + GAP) / 3;
  const house = { theme, titleCased: true, columnRules: false, shuffled: random.chance(0.5) };
  const spans = random.pick([[3], [3], [2, 1], [1, 2]]);
  return [
    html`<div class="rule" style="left:${left}px;right:${left}px;top:${top - GAP}px;border-top-width:1.5px"></div>`,
    spans.map((columns, at) => {
      const slot = { left: left + at * spans[0] * pitch, top, width: columns * pitch - GAP, height, columns };
      if (at > 0 && random.chance(0.5)) return advertisement(author, slot);
      return newsArticle(author, house, slot, { name: `brief-${page}-${at}`, area: slot.width * height });
    }),
  ];
}

function opener(author: Author, hero: boolean, margin: number): Fragment {
  const { random, writer } = author;
  const align = random.pick(["", "", "centre"]);
  const title = titleCase(writer.heading());
  return [
    hero &&
      picture(
        author,
        `flex:none;margin:-60px -${margin}px 18px;width:${SIZE.width}px;height:${random.integer(270, 420)}px`,
      ),
    html`<h1 class="${align}" data-role="headline" style="font-size:${title.length > 45 ? 2.6 : random.between(3.2, 4.6)}em;line-height:1.12;margin-bottom:.3em">${title}</h1>
      <p class="${align} display" data-role="subhead" style="font-size:1.3em;color:#444">${writer.say("{sentence}")}</p>
      <p class="${align} small" data-role="byline" style="margin-bottom:1.6em"><b>${writer.say("By {person}|Words by {person}", "文／{person}")}</b></p>`,
  ];
}

function openingParagraph({ writer, random }: Author): Html {
  const [first, ...rest] = writer.paragraph(5);
  const initial = /^[A-Z\p{Script=Han}]/u.exec(first.text)?.[0];
  if (!initial || first.maths || random.chance(0.25)) return html`<p class="flush">${inline([first, ...rest])}</p>`;
  return html`<p class="flush"><span class="drop">${initial}</span>${inline([{ ...first, text: first.text.slice(initial.length) }, ...rest])}</p>`;
}

/** Columns whose text runs around a round picture between two of them, or along a slanted one in the last. */
function wrappedColumns(author: Author, layout: string, width: number): Html {
  const { random, columns } = author;
  const floats: Fragment[] = [];
  let drawn: Fragment = false;
  if (layout === "round") {
    const [left, radius, top] = [random.integer(0, columns - 2), Math.min(130, width * 0.45), random.integer(130, 260)];
    const reach = radius + STANDOFF;
    const half = (side: string, centre: number): Html =>
      html`<div style="float:${side};width:${reach - GAP / 2}px;height:${top + radius + reach}px;shape-outside:circle(${reach}px at ${centre}px ${top + radius}px)"></div>`;
    [floats[left], floats[left + 1]] = [half("right", reach), half("left", -GAP / 2)];
    drawn = picture(
      author,
      `position:absolute;left:${(left + 1) * (width + GAP) - GAP / 2 - radius}px;top:${top}px;width:${2 * radius}px;height:${2 * radius}px;border-radius:50%`,
    );
  } else if (layout === "slant") {
    const [across, down] = [width * 0.5, random.integer(240, 340)];
    floats[columns - 1] =
      html`<div style="float:right;width:${across + STANDOFF}px;height:${down + STANDOFF}px;shape-outside:polygon(0 0,100% 0,100% 100%,55% 100%)"></div>`;
    drawn = picture(
      author,
      `position:absolute;right:0;top:0;width:${across}px;height:${down}px;clip-path:polygon(0 0,100% 0,100% 100%,60% 100%)`,
    );
  }
  return html`<div class="columns" style="position:relative">${times(columns, (index) => frame("text", "", floats[index]))}<div data-wrapped style="display:contents">${drawn}</div></div>`;
}
