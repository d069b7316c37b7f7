import { textOfAll, walk } from "../../../document/blocks.ts";
import type { Size } from "../../../document/geometry.ts";
import type { Content } from "../../../document/model.ts";
import type { Decoded, Dialect } from "../dialect.ts";
import { readBox, writeBox } from "../syntax/boxes.ts";
import { readMarkdownAnswer, withBracketedMaths, writeMarkdownAnswer } from "../syntax/markdown.ts";

const FRONT_MATTER = /^\s*---\n((?:\w+:.*\n)+)---(?:\n|$)/;

function read(answer: string, picture: Size): Decoded {
  const [front = "", fields = ""] = FRONT_MATTER.exec(answer) ?? [];
  const decoded = readMarkdownAnswer(answer.slice(front.length), true);
  for (const figure of walk(decoded.contents)) {
    if (figure.kind !== "figure") continue;
    const [x, y, width, height] =
      /^page_(\d+)_(\d+)_(\d+)_(\d+)\./
        .exec(figure.source ?? "")
        ?.slice(1)
        .map(Number) ?? [];
    figure.region = readBox([x, y, x + width, y + height], picture);
    delete figure.source;
  }
  const degrees = /is_rotation_valid: *false/i.test(fields) && /rotation_correction: *(90|180|270)/.exec(fields)?.[1];
  return { ...decoded, turn: Number(degrees || 0) / 90, malformed: !front };
}

/** A script that one language has nearly to itself, or English's commonest words. Anything else is not guessed. */
const LANGUAGES: [string, RegExp][] = [
  ["ja", /[\p{sc=Hiragana}\p{sc=Katakana}]{2}/u],
  ["ko", /\p{sc=Hangul}{2}/u],
  ["zh", /\p{sc=Han}{4}/u],
  ["en", /\b(?:the|and|with|that)\b/i],
];

function write(contents: readonly Content[], picture: Size): string {
  const linked = contents.map((content): Content => {
    if (content.kind !== "figure" || !content.region) return content;
    const [x, y, right, bottom] = writeBox(content, picture);
    return {
      kind: "figure",
      description: content.description,
      source: `page_${x}_${y}_${right - x}_${bottom - y}.png`,
    };
  });
  const text = textOfAll(contents);
  const isMostly = (kind: string): string =>
    2 * textOfAll(contents.filter((each) => each.kind === kind)).length > text.length ? "True" : "False";
  const fields = [
    `primary_language: ${LANGUAGES.find(([, sign]) => sign.test(text))?.[0] ?? "null"}`,
    "is_rotation_valid: True",
    "rotation_correction: 0",
    `is_table: ${isMostly("table")}`,
    `is_diagram: ${isMostly("figure")}`,
  ];
  return ["---", ...fields, "---", withBracketedMaths(writeMarkdownAnswer(linked))].join("\n").trim();
}

export const olmocr: Dialect = {
  textFirst: true,
  skills: {
    page: {
      prompt:
        "Give this page's text as one would naturally read it, in Markdown, with equations in LaTeX and tables in HTML. Write each figure as ![what it shows](page_startx_starty_width_height.png). Start with front matter that gives primary_language, is_rotation_valid, rotation_correction, is_table and is_diagram.",
      view: { dpi: 150, longerSide: 1288 },
      temperature: 0.1,
      maxTokens: 8000,
      read,
      write,
    },
  },
};
