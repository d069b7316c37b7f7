import { z } from "zod";
import { toDocumentJson } from "../document/json.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Document } from "../document/model.ts";

export const formatOptions = z.object({
  format: z.enum(["md", "json", "html", "chunks", "content-list"]).default("md").describe("what to write"),
  furniture: z.enum(["drop", "keep"]).default("drop").describe("running heads, page numbers and margin text"),
  plain: z.boolean().default(false).describe("no links, emphasis or figure links"),
  tables: z
    .enum(["auto", "html"])
    .default("auto")
    .describe("in Markdown, pipe tables where they suffice or always HTML"),
  chunkSize: z.int().min(1).optional().describe("the most characters in a chunk (default: 2000)"),
  chunkOverlap: z.int().min(0).optional().describe("characters that a chunk repeats (default: a tenth of its size)"),
});

/** A parsed document as the text of the wanted format. */
export async function formatted(document: Document, options: z.output<typeof formatOptions>): Promise<string> {
  switch (options.format) {
    case "md":
      return toMarkdown(document, options);
    case "json":
      return toDocumentJson(document);
    case "html": {
      const [{ toHtml }, { toMathml }, { escapeHtml }] = await Promise.all([
        import("../document/html/page.ts"),
        import("../latex/katex.ts"),
        import("../document/html/write.ts"),
      ]);
      return toHtml(document, {
        ...options,
        maths: (latex, display) => toMathml(latex, { display }) ?? escapeHtml(latex),
      });
    }
    case "chunks": {
      const { toChunks } = await import("../document/chunks/chunks.ts");
      const chunks = toChunks(document, { ...options, size: options.chunkSize, overlap: options.chunkOverlap });
      return chunks.map((chunk) => `${JSON.stringify(chunk)}\n`).join("");
    }
    case "content-list":
      return `${JSON.stringify((await import("../document/content-list.ts")).toContentList(document), null, 2)}\n`;
  }
}
