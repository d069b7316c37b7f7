import type { Document } from "../document/model.ts";
import { openSource } from "../io/open.ts";
import { assemble } from "./assemble.ts";
import type { Parser } from "./parser.ts";
import { textParser } from "./text-parser.ts";

/** A whole document in this thread, by default by the text parser. */
export async function parseText(bytes: Uint8Array, parser: Parser = textParser): Promise<Document> {
  const source = await openSource(bytes);
  const pages = [];
  for (let number = 1; number <= source.pageCount; number++) {
    pages.push(
      await parser.parsePage(await source.page(number), { stem: "", pageCount: source.pageCount, lines: false }),
    );
  }
  source.close();
  return assemble(pages);
}
