import { type Html, html } from "../../document/html/template.ts";
import type { Program } from "./author.ts";
import { columns, inline, list, story, times } from "./markup.ts";
import { body, markerOf } from "./prose.ts";
import { themeOf } from "./themes.ts";

const SIZE = { width: 665, height: 945 };
const TOP = 84;

/** A page of an exercise book in a handwriting font, each block a little askew. */
export const notes: Program = {
  topics: ["science", "life", "business"],
  features: [],
  columns: [1],
  lacks: "zh-Hant",
  draft(author) {
    const { random, writer } = author;
    const line = random.integer(29, 36);
    const theme = themeOf(author, line * (writer.chinese ? 0.6 : 0.68), {
      body: "Caveat",
      headings: "Caveat",
      margins: [TOP, 64],
      classes: "notes",
      paper: random.pick(["#fff", "#fdfbf2", "#fbf6dc"]),
      ink: random.pick(["#1b2f86", "#1a1a1a", "#23305a", "#3c3c3c"]),
      accent: random.pick(["#b3261e", "currentColor"]),
    });
    const bullet = random.pick(["-", "1.", "1)", "•"]);
    const hand = (): Html =>
      html`padding-left:${random.integer(0, 16)}px;padding-right:${random.integer(0, 40)}px;word-spacing:${random.between(0, 0.25)}em;letter-spacing:${random.between(0, 0.03)}em`;
    const sections = times(random.integer(3, 6), () => [
      html`<h2 class="accent" style="${hand()}">${writer.heading()}</h2><p style="${hand()}">${inline(writer.paragraph(random.integer(1, 3)))}</p>`,
      random.chance(0.6) &&
        list(
          times(random.integer(2, 4), () => writer.say("{point}")),
          (index) => markerOf(bullet, index),
        ),
      random.chance(0.5) && html`<div style="height:${line}px"></div>`,
    ]);
    const colour = random.pick(["#a9c4e0", "#c4c4c4", "#b5d0b8"]);
    const ruling = random.chance(0.85) && [
      times(
        Math.floor((SIZE.height - TOP - 30) / line) + 1,
        (index) =>
          html`<div class="rule" style="inset:${TOP + index * line - 4}px 0 auto;border-top:1px solid ${colour}"></div>`,
      ),
      random.chance(0.5) && html`<div class="rule" style="inset:0 auto 0 54px;border-left:1px solid #e3a0a0"></div>`,
    ];
    const date = html`<div class="running" style="top:40px;justify-content:end"><header>${writer.say("{date}")}</header></div>`;
    return {
      ...SIZE,
      theme,
      pages: [
        html`${ruling}${date}${body([story("text", sections, "closed"), columns("text", 1)], `--line:${line}px;bottom:44px`)}`,
      ],
    };
  },
};
