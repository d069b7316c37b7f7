import { DomHandler, Parser } from "htmlparser2";
import { PageloomError } from "../errors.ts";

/**
 * Each tag costs the parser time in proportion to the elements that are open. Real documents have under 50, and
 * a model that loops until its answer is cut off, some thousands.
 */
const MAX_OPEN_ELEMENTS = 20_000;

export type HtmlNode = DomHandler["root"]["children"][number];

/** The library's parser, except that it refuses markup whose tags never close before that takes minutes. */
export class HtmlParser extends Parser {
  override onopentagname(start: number, end: number): void {
    super.onopentagname(start, end);
    if ((this as unknown as { stack: string[] }).stack.length <= MAX_OPEN_ELEMENTS) return;
    throw new PageloomError("limit-exceeded", `HTML elements are nested more than ${MAX_OPEN_ELEMENTS} deep.`, {
      hint: "Look for tags that are never closed.",
    });
  }
}

export function parseHtml(html: string, options?: ConstructorParameters<typeof Parser>[1]): DomHandler["root"] {
  const handler = new DomHandler();
  new HtmlParser(handler, options).end(html);
  return handler.root;
}
