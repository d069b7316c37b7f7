/** MinerU's `content_list.json`: a flat array in reading order, which many retrieval pipelines already read. */
import { textOf } from "./blocks.ts";
import { joinedBlocks } from "./continuation.ts";
import { taggedLatex } from "./formulas.ts";
import { WHOLE_PAGE } from "./geometry.ts";
import { tableToHtml } from "./html/write.ts";
import { toMarkdown } from "./markdown/write.ts";
import type { Block, Content, Document, Prose } from "./model.ts";
import { plainText } from "./scripts.ts";

type Fields = { type: string } & Record<string, string | number | string[]>;

export type ContentListItem = Fields & {
  /** From 0. */
  page_idx: number;
  /** Left, top, right and bottom, in thousandths of the page. */
  bbox: number[];
};

const PROSE_TYPES: Record<Prose["kind"], string> = {
  paragraph: "text",
  caption: "text",
  footnote: "page_footnote",
  header: "header",
  footer: "footer",
  pageNumber: "page_number",
  margin: "aside_text",
};

const CAPTIONED: Content["kind"][] = ["table", "figure", "code"];

/** A block that continues on a later page is listed whole, at its start. A caption is listed in its figure or table. */
export function toContentList(document: Document): ContentListItem[] {
  const blocks = joinedBlocks(document);
  const pageIndexOf = new Map(document.pages.flatMap((page) => page.blocks.map(({ id }) => [id, page.number - 1])));
  const wholeOf = new Map(blocks.flatMap((block) => block.parts.map(({ id }) => [id, block])));
  const ownerOf = new Map<string, Block>();
  for (const { type, from, to } of [...document.pages.flatMap((page) => page.relations), ...document.relations]) {
    const owner = wholeOf.get(to);
    if (type === "captionOf" && owner && CAPTIONED.includes(owner.kind)) ownerOf.set(from, owner);
  }
  const byOwner = Map.groupBy(blocks, ({ id }) => ownerOf.get(id));
  return (byOwner.get(undefined) ?? []).map((block) => {
    const { left, top, right, bottom } = block.region ?? WHOLE_PAGE;
    const bbox = [left, top, right, bottom].map((fraction) => Math.round(fraction * 1000));
    const place = { bbox, page_idx: pageIndexOf.get(block.id) ?? 0 };
    return Object.assign(fieldsOf(block, byOwner.get(block) ?? []), place);
  });
}

/** Plain text, with inline maths between dollar signs. */
function inlineText(content: Content): string {
  if (!("spans" in content)) return toMarkdown([content], { plain: true }).trim();
  return content.spans.map((span) => (span.maths ? `$${span.text}$` : plainText(span))).join("");
}

function fieldsOf(content: Content, attached: readonly Content[]): Fields {
  const captions = attached.filter(({ kind }) => kind !== "footnote").map(inlineText);
  const notes = attached.filter(({ kind }) => kind === "footnote").map(inlineText);
  switch (content.kind) {
    case "heading":
      return { type: "text", text: inlineText(content), text_level: content.level };
    case "formula":
      return { type: "equation", text: `$$\n${taggedLatex(content)}\n$$`, text_format: "latex" };
    case "code":
      return { type: "code", sub_type: "code", code_body: content.text, code_caption: [...captions, ...notes] };
    case "list": {
      const items = content.items.map(({ marker, blocks }) => `${marker} ${blocks.map(inlineText).join("\n")}`.trim());
      return { type: "list", sub_type: "text", list_items: items };
    }
    case "table":
      return {
        type: "table",
        img_path: "",
        table_caption: captions,
        table_footnote: notes,
        table_body: tableToHtml(content),
      };
    case "figure": {
      const type = content.type === "chart" ? "chart" : "image";
      const own = { [`${type}_caption`]: captions, [`${type}_footnote`]: notes };
      return { type, img_path: content.source ?? "", ...own, ...(content.text ? { content: textOf(content) } : {}) };
    }
    default:
      return { type: PROSE_TYPES[content.kind], text: inlineText(content) };
  }
}
