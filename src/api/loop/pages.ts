import { nameOf, type PageList, type StoredPage } from "../../corpus/pages.ts";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import { mapInOrder } from "../../run/streams.ts";
import type { Session } from "../corpus/session.ts";

/** Works on pages with progress, and gives the results in their order. A page that fails is named and left out. */
export async function* eachPage<T>(
  { width, onProgress, onNotice }: Session,
  task: string,
  pages: PageList,
  work: (page: StoredPage) => Promise<T | undefined>,
): AsyncGenerator<[StoredPage, T]> {
  const attempt = async (page: StoredPage): Promise<T | undefined> =>
    work(page).catch((error) => {
      const { code, message } = toProblem(error);
      if (endsTheRun(error) || code === "usage" || code.startsWith("missing-")) throw error;
      onNotice?.(`${nameOf(page)}: ${message}`);
      return undefined;
    });
  let done = 0;
  for await (const [page, result] of mapInOrder(pages, width, async (each) => [each, await attempt(each)] as const)) {
    onProgress?.({ task, done: ++done, total: pages.length, unit: "pages" });
    if (result !== undefined) yield [page, result];
  }
}
