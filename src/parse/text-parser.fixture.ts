import type { Document } from "../document/model.ts";
import { openSource } from "../io/open.ts";
import { assemble } from "./assemble.ts";
import { textParser } from "./text-parser.ts";

/** A whole document by the text parser, in this thread. */
export async function parseText(bytes: Uint8Array): Promise<Document> {
  const source = await openSource(bytes);
  const pages = [];
  for (let number = 1; number <= source.pageCount; number++) {
    pages.push(
      await textParser.parsePage(await source.page(number), { stem: "", pageCount: source.pageCount, lines: false }),
    );
  }
  source.close();
  return assemble(pages);
}
