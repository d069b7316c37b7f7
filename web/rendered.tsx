import katex from "katex";
import type { VNode } from "preact";
import { contentToHtml, escapeHtml } from "../src/document/html/write.ts";
import type { Content } from "../src/document/model.ts";
import { PACKAGE_MACROS } from "../src/latex/macros.ts";

function maths(latex: string, displayMode: boolean): string {
  try {
    return katex.renderToString(latex, { displayMode, strict: "ignore", maxSize: 30, macros: { ...PACKAGE_MACROS } });
  } catch (error) {
    const { rawMessage, message } = error as Error & { rawMessage?: string };
    return `<span class="invalid"><code>${escapeHtml(latex)}</code> ${escapeHtml(rawMessage ?? message)}</span>`;
  }
}

/** Links and pictures are left out: a label's text is no reason to load or open anything. */
function inert(content: Content): Content {
  return JSON.parse(JSON.stringify(content, (key, value) => (key === "href" || key === "source" ? undefined : value)));
}

const markups = new WeakMap<Content, string>();

function markupOf(content: Content): string {
  return markups.getOrInsertComputed(content, () => contentToHtml(inert(content), { maths }));
}

/** Blocks as they would print. */
export function Rendered({ contents }: { contents: readonly Content[] }): VNode {
  const __html = contents.map(markupOf).join("");
  // The writer and KaTeX escape all text, and pass on no markup.
  return <div class="rendered" dangerouslySetInnerHTML={{ __html }} />;
}
