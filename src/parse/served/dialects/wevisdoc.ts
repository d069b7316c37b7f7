import type { Dialect } from "../dialect.ts";
import { readMarkdownAnswer, withBracketedMaths, writeMarkdownAnswer } from "../syntax/markdown.ts";

/** Tencent's WeVisDoc. It ignores figures, and keeps running heads and page numbers as text. */
export const wevisdoc: Dialect = {
  system:
    "Transcribe the document faithfully as structured Markdown, and never guess. Write inline maths in \\( \\), display maths in \\[ \\] and tables in HTML. Leave figures out, and add no commentary.",
  skills: {
    page: {
      prompt: "Convert this document image to Markdown.",
      view: { dpi: 200 },
      maxTokens: 8192,
      read: (answer) => readMarkdownAnswer(answer),
      write(contents) {
        const printed = contents.filter(({ kind }) => kind !== "figure");
        return withBracketedMaths(writeMarkdownAnswer(printed, { furniture: "keep" }));
      },
    },
  },
};
