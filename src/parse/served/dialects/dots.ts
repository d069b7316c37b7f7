import { z } from "zod";
import type { Size } from "../../../document/geometry.ts";
import type { Content, Kind } from "../../../document/model.ts";
import { unfenced } from "../../../io/chat/messages.ts";
import type { Decoded, Dialect } from "../dialect.ts";
import { emptyBlock, readBox, writeBox } from "../syntax/boxes.ts";
import { readBoxed } from "../syntax/labelled.ts";
import { writeMarkdownAnswer } from "../syntax/markdown.ts";

const KINDS = new Map<string, Kind>([
  ["Text", "paragraph"],
  ["Section-header", "heading"],
  ["Title", "heading"],
  ["Caption", "caption"],
  ["Footnote", "footnote"],
  ["Formula", "formula"],
  ["List-item", "list"],
  ["Page-header", "header"],
  ["Page-footer", "footer"],
  ["Picture", "figure"],
  ["Table", "table"],
]);

const element = z.object({
  bbox: z.array(z.number()).default([]),
  category: z.string().default("Text"),
  text: z.string().default(""),
});

/** A flat JSON object, so that those before the place where an answer breaks off can be saved. */
const OBJECT = /\{\s*"(?:bbox|category)"(?:"(?:[^"\\]|\\.)*"|[^"{}])*\}/g;

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

function read(answer: string, picture: Size): Decoded {
  const whole = z.array(element).safeParse(parsed(unfenced(answer, ["", "json"]))).data;
  const elements = whole ?? (answer.match(OBJECT) ?? []).flatMap((each) => element.safeParse(parsed(each)).data ?? []);
  const boxes = elements.map(({ bbox, category, text }) => ({
    frame: {
      ...emptyBlock(KINDS.get(category) ?? "paragraph", category === "Title" ? 1 : 2),
      region: readBox(bbox, picture),
    },
    text,
  }));
  return { ...readBoxed(boxes), malformed: !whole };
}

function categoryOf(content: Content): string {
  if (content.kind === "heading" && content.level === 1) return "Title";
  const kind = content.kind === "pageNumber" ? "footer" : content.kind === "margin" ? "header" : content.kind;
  return [...KINDS].find(([, each]) => each === kind)?.[0] ?? "Text";
}

function write(contents: readonly Content[], picture: Size): string {
  const elements = contents.map((content) => {
    const text =
      content.kind === "figure"
        ? ""
        : `, "text": ${JSON.stringify(writeMarkdownAnswer([content], { furniture: "keep" }))}`;
    return `{"bbox": [${writeBox(content, picture).join(", ")}], "category": "${categoryOf(content)}"${text}}`;
  });
  return `[${elements.join(", ")}]`;
}

/** dots.ocr and dots.mocr. Boxes are in pixels, so the picture is sent at a size that the server will leave alone. */
export const dots: Dialect = {
  imageMarker: "<|img|><|imgpad|><|endofimg|>",
  skills: {
    page: {
      prompt: `Output the layout of this PDF image as JSON: every element in reading order, with its bbox as [x1, y1, x2, y2], its category, and its text, untranslated. The categories are ${[...KINDS.keys()].sort().join(", ")}. A Picture has no text, a Formula's is LaTeX, a Table's is HTML, and any other's is Markdown.`,
      view: { dpi: 200, pixels: [3136, 11_289_600], patch: 28 },
      temperature: 0.1,
      maxTokens: 16_384,
      body: { top_p: 1 },
      boxed: true,
      read,
      write,
    },
  },
};
