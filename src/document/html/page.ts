import { isFurniture, textOf } from "../blocks.ts";
import { joinedBlocks } from "../continuation.ts";
import type { Document } from "../model.ts";
import { contentToHtml, escapeHtml, type HtmlOptions } from "./write.ts";

export interface HtmlPageOptions extends HtmlOptions {
  /** Running heads, page numbers and margin text; `drop` by default. */
  furniture?: "drop" | "keep";
}

const STYLE = `
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.55 system-ui, sans-serif; }
p, li, h1, h2, h3, h4, h5, h6, td, th { unicode-bidi: plaintext; }
table { display: block; overflow-x: auto; border-collapse: collapse; margin: 1rem 0; }
td, th { border: 1px solid #8888; padding: 0.25rem 0.5rem; vertical-align: top; }
img { max-width: 100%; }
figure { margin: 1rem 0; }
pre, .formula { overflow-x: auto; }
.formula { margin: 1rem 0; text-align: center; }
.marked { list-style: none; }
.caption, .footnote { font-size: 0.9rem; }
.header, .footer, .pageNumber, .margin { font-size: 0.8rem; opacity: 0.6; }
`;

/** A whole document as one web page, with no script. Paragraphs and tables that continue are written whole. */
export function toHtml(document: Document, options: HtmlPageOptions = {}): string {
  const blocks = joinedBlocks(document).filter((block) => options.furniture === "keep" || !isFurniture(block));
  const heading = blocks.find((block) => block.kind === "heading");
  return [
    "<!doctype html>",
    "<html>",
    "<head>",
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeHtml(heading ? textOf(heading) : document.name)}</title>`,
    `<style>${STYLE}</style>`,
    "</head>",
    "<body>",
    ...blocks.map((block) => contentToHtml(block, options)),
    "</body>",
    "</html>\n",
  ].join("\n");
}
