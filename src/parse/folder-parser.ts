import { join } from "node:path";
import { pageOf } from "../document/blocks.ts";
import { PageloomError } from "../document/errors.ts";
import { pageStem } from "../document/page-names.ts";
import { readText } from "../io/files.ts";
import type { PageRequest, Parser } from "./parser.ts";

type PageName = Pick<PageRequest, "stem" | "pageCount">;

/** The Markdown that a folder holds for a page, if it holds any. */
export async function answerIn(
  folder: string,
  { stem, pageCount }: PageName,
  number: number,
): Promise<string | undefined> {
  const stems = new Set([pageStem(stem, number, pageCount), pageStem(stem, number, Infinity)]);
  for (const name of [...stems].flatMap((each) => [`${each}.md`, `${each}.MD`])) {
    try {
      return await readText(join(folder, name));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
    }
  }
  return undefined;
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
