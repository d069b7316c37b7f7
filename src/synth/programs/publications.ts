import type { Size } from "../../document/geometry.ts";
import { type Fragment, html } from "../../document/html/template.ts";
import { titleCase } from "../content/writer.ts";
import { TABLE_FEATURES } from "../specification.ts";
import type { Author, Draft, Program, Theme } from "./author.ts";
import { chart } from "./figures.ts";
import { columns, inline, list, story, times } from "./markup.ts";
import { body, footnotes, furniture, hanNumeral, type ProseOptions, prose } from "./prose.ts";
import { dataTable } from "./tables.ts";
import { capacityOf, officePaper, SANS, SERIFS, textArea, themeOf } from "./themes.ts";

interface Publication extends Pick<ProseOptions, "sentences" | "mix" | "technical"> {
  size: Size;
  theme: Theme;
  runningHead: string;
  /** Set across the columns of the first page. */
  opening: Fragment;
  footnoteOdds: number;
  /** Follows a shortened text on the last page. */
  ending?: Fragment;
}

/** One story that runs through the columns of every page. */
function publication(author: Author, plan: Publication): Draft {
  const { size, theme } = plan;
  const pagesOfText = author.pageCount - (plan.ending ? 0.75 : 0);
  const text = prose(author, {
    ...plan,
    characters: capacityOf(author, theme, textArea(size, theme)) * pagesOfText,
    width: (size.width - 2 * theme.margins[1] - (author.columns - 1) * 1.8 * theme.size) / author.columns,
  });
  const around = furniture(author, plan.runningHead);
  const pages = times(author.pageCount, (page) => {
    const { above, below } = around(page);
    const inside = [
      page === 0 && [story("text", [text, plan.ending]), plan.opening],
      columns("text", author.columns),
      footnotes(author, plan.footnoteOdds),
    ];
    return html`${above}${body(inside)}${below}`;
  });
  return { ...size, theme, pages };
}

export const paper: Program = {
  topics: ["science"],
  features: [...TABLE_FEATURES, "maths", "chart", "cross-page"],
  columns: [1, 2, 2, 2, 2, 2, 1, 3],
  draft(author) {
    const { random, writer } = author;
    const face = random.pick(writer.chinese ? SERIFS : [...SERIFS, "KaTeX_Main", "KaTeX_Main"]);
    const theme = themeOf(author, [14, 12.6, 11.5][author.columns - 1], { body: face, classes: "justified indented" });
    const part = random.pick(["first", "first", "middle", "middle", "wide", "last"]);
    const references = [
      html`<h2>${writer.say("References", "参考文献")}</h2>`,
      list(
        times(40, () => writer.say("{reference}")),
        (index) => `[${index + 1}]`,
        "references",
      ),
    ];
    return publication(author, {
      size: officePaper(random),
      theme,
      runningHead: writer.say(
        "Journal of {Modifier} {Noun}s {1-60} ({year})|{surname} et al.",
        "{modifier}学报 第{1-60}卷 第{1-12}期",
      ),
      opening: part === "first" ? titleBlock(author) : part === "wide" && wideTable(author),
      footnoteOdds: author.columns === 1 ? 0.3 : 0.08,
      ending: part === "last" && references,
      sentences: [3, 7],
      technical: true,
      mix: { heading: 0.3, formula: random.pick([0, 0.3, 0.6]), table: 0.14, figure: 0.14, list: 0.06, code: 0.02 },
    });
  },
};

function titleBlock({ random, writer }: Author): Fragment {
  const names = times(
    random.integer(2, 4),
    (index) => html`${index > 0 && ", "}${writer.say("{person}")}<sup>${random.integer(1, 2)}</sup>`,
  );
  return html`<h1 class="centre">${titleCase(writer.heading("{title}"))}</h1>
    <p class="centre" style="font-size:1.1em">${names}</p>
    <p class="centre small"><sup>1</sup>${writer.say("{institute}")}; <sup>2</sup>${writer.say("{institute}")}</p>
    <div style="margin:.8em ${random.integer(0, 4)}em 1.2em;font-size:.94em">
      <p class="abstract"><b>${writer.say("Abstract.", "摘要：")}</b> ${inline(writer.paragraph(random.integer(4, 6)))}</p>
      <p><b>${writer.say("Keywords:", "关键词：")}</b> ${times(4, () => writer.say("{term}")).join("; ")}</p></div>`;
}

function wideTable(author: Author): Fragment {
  const { random, writer } = author;
  return html`<figure style="margin-top:0"><figcaption>${writer.say("Table 1: {caption}.", "表1 {caption}")}</figcaption>
    ${dataTable(author, { rows: random.integer(5, 12), columns: random.integer(5, 7) })}</figure>`;
}

export const book: Program = {
  topics: ["life", "life", "science", "civic"],
  features: ["maths", "vertical", "cross-page"],
  columns: [1, 1, 1, 1, 1, 1, 2],
  draft(author) {
    const { random, writer, features } = author;
    const vertical = features.has("vertical");
    const textbook = features.has("maths") || (!vertical && random.chance(0.3));
    const chapter = random.integer(0, 9);
    const opening = html`<div style="margin-block:3em 2em"><p class="${vertical ? "" : "centre"} display">${writer.say(`CHAPTER ${chapter + 1}`, `第${hanNumeral(chapter)}章`)}</p>
      <h1 class="${vertical ? "" : "centre"}">${titleCase(writer.heading())}</h1></div>`;
    const face = random.pick(SERIFS);
    return publication(author, {
      size: random.pick([
        { width: 576, height: 864 },
        { width: 559, height: 794 },
        { width: 665, height: 945 },
      ]),
      theme: themeOf(author, author.columns === 1 ? 14 : 12, {
        body: face,
        headings: face,
        margins: [random.integer(68, 84), random.integer(52, 72)],
        classes: "justified indented",
        paper: random.pick(["#f8f5ee", "#fbf7ec"]),
      }),
      runningHead: titleCase(writer.say("{term}")),
      opening: random.chance(0.3) && opening,
      footnoteOdds: vertical ? 0 : 0.25,
      sentences: [1, 7],
      technical: textbook,
      mix: textbook ? { heading: 0.2, formula: 0.6, figure: 0.1, list: 0.1 } : { heading: 0.04 },
    });
  },
};

export const report: Program = {
  topics: ["business", "business", "civic"],
  features: [...TABLE_FEATURES, "chart", "cross-page"],
  columns: [1, 1, 1, 2, 2, 3],
  draft(author) {
    const { random, writer } = author;
    const size = officePaper(random);
    const classes = `coloured ${random.pick(["", "underlined"])} ${writer.chinese ? "justified indented" : random.pick(["", "justified"])}`;
    const theme = themeOf(author, author.columns === 1 ? 13.8 : 12.2, {
      headings: random.pick(SANS),
      body: random.pick([...SANS, ...SERIFS]),
      classes,
    });
    const half = (size.width - 2 * theme.margins[1]) / 2 - theme.size;
    const title = html`<h1 style="font-size:2.2em">${writer.heading("{title}")}</h1><p class="accent">${writer.say("{organisation} · {date}")}</p>`;
    const charts = (): Fragment =>
      html`<div class="row">${times(2, () => html`<figure><figcaption><b>${writer.say("{caption}")}</b></figcaption>${chart(author, half, 180)}</figure>`)}</div>`;
    return publication(author, {
      size,
      theme,
      runningHead: writer.say(
        "{organisation} Annual Report {year}|{term}: review {year}",
        "{organisation}{year}年年度报告|{modifier}行业研究报告",
      ),
      opening: [random.chance(0.4) && title, random.chance(0.25) && charts()],
      footnoteOdds: 0.15,
      sentences: [2, 5],
      technical: true,
      mix: { heading: 0.45, table: 0.3, figure: 0.18, list: 0.25, callout: 0.1 },
    });
  },
};
