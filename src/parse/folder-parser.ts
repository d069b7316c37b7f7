import { pageOf } from "../document/blocks.ts";
import { PageloomError } from "../document/errors.ts";
import { pageStem } from "../document/page-names.ts";
import { fileNamed, readPrediction } from "../io/files.ts";
import type { PageRequest, Parser } from "./parser.ts";

type PageName = Pick<PageRequest, "stem" | "pageCount">;

/** The Markdown that a folder holds for a page, if it holds any. */
export async function answerIn(
  folder: string,
  { stem, pageCount }: PageName,
  number: number,
): Promise<string | undefined> {
  const path = [pageCount, Infinity]
    .map((count) => fileNamed(folder, pageStem(stem, number, count), ".md"))
    .find(Boolean);
  return path && readPrediction(path);
}

/** Another parser's output, saved as a folder of Markdown. */
export function folderParser(name: string, folder: string, answer?: string): Parser {
  return {
    name,
    fingerprint: async () => `folder-1 ${name}`,
    async parsePage({ number, width, height }, request) {
      const markdown = answer ?? (await answerIn(folder, request, number));
      if (markdown === undefined) {
        throw new PageloomError(
          "not-found",
          `${folder} has no ${pageStem(request.stem, number, request.pageCount)}.md.`,
          {
            hint: "The folder needs <stem>.md for each one-page input, and <stem>_p<N>.md for page N of a longer one.",
          },
        );
      }
      const { readMarkdown } = await import("../document/markdown/read.ts");
      return { ...pageOf(number, readMarkdown(markdown), name), width, height };
    },
  };
}
