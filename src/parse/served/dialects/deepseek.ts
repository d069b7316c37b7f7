import { isFurniture } from "../../../document/blocks.ts";
import { boxAround } from "../../../document/geometry.ts";
import type { Content, Kind } from "../../../document/model.ts";
import type { Decoded, Dialect } from "../dialect.ts";
import { emptyBlock, readBox, square, writeBox } from "../syntax/boxes.ts";
import { type Labelled, readBoxed } from "../syntax/labelled.ts";
import { withBracketedMaths, writeMarkdownAnswer } from "../syntax/markdown.ts";
import { escapeTags } from "../syntax/text.ts";

const GRID = square(999);

const BOXES = String.raw`\[(\[[\d, ]+\](?:, ?\[[\d, ]+\])*)\]`;

/** A block's head, with its special tokens or, from a server that drops them, without. */
const HEAD = new RegExp(String.raw`(?:<\|ref\|>(\w+)<\|/ref\|><\|det\|>|^([a-z_]+))${BOXES}(?:<\|/det\|>)?`, "m");

const KINDS = new Map<string, Kind>([
  ["text", "paragraph"],
  ["sub_title", "heading"],
  ["title", "heading"],
  ["table", "table"],
  ["equation", "formula"],
  ["image", "figure"],
  ["image_caption", "caption"],
  ["table_caption", "caption"],
  ["table_footnote", "footnote"],
]);

function read(answer: string): Decoded {
  const [lead, ...pieces] = answer.split(HEAD);
  const boxes: Labelled[] = [{ frame: emptyBlock("paragraph"), text: lead }];
  for (let at = 0; at < pieces.length; at += 4) {
    const [label = pieces[at + 1], , corners, text] = pieces.slice(at, at + 4);
    const regions = corners.split("]").flatMap((box) => readBox(box.match(/\d+/g)?.map(Number) ?? [], GRID) ?? []);
    const frame = emptyBlock(KINDS.get(label) ?? "paragraph", label === "title" ? 1 : 2);
    boxes.push({ frame: regions.length > 0 ? { ...frame, region: boxAround(regions) } : frame, text: text.trim() });
  }
  return readBoxed(boxes);
}

function writeBlock(content: Content): string {
  const isTitle = content.kind === "heading" && content.level === 1;
  const label = isTitle
    ? "title"
    : ([...KINDS].find(([, kind]) => kind === content.kind && kind !== "footnote")?.[0] ?? "text");
  const markdown = content.kind === "figure" ? "" : withBracketedMaths(writeMarkdownAnswer([content]));
  const text = markdown.replace(/<\|[\w/]+\|>/g, escapeTags);
  return `<|ref|>${label}<|/ref|><|det|>[[${writeBox(content, GRID).join(", ")}]]<|/det|>\n${text}`;
}

/** The token ids of `<td>` and `</td>`, which may repeat. */
const CELL_TAGS = [128_821, 128_822];

export const deepseekOcr: Dialect = {
  skills: {
    page: {
      prompt: "<|grounding|>Convert the document to markdown.",
      view: { dpi: 144 },
      maxTokens: 8192,
      body: {
        skip_special_tokens: false,
        vllm_xargs: { ngram_size: 30, window_size: 90, whitelist_token_ids: CELL_TAGS },
      },
      boxed: true,
      read,
      write: (contents) =>
        contents
          .filter((content) => !isFurniture(content))
          .map(writeBlock)
          .join("\n\n"),
    },
  },
};
