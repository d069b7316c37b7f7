import { type Handler, Parser, Tokenizer } from "htmlparser2";

const VOID_ELEMENTS = new Set("area base br col embed hr img input link meta param source track wbr".split(" "));

export const isVoid = (name: string): boolean => VOID_ELEMENTS.has(name);

class HtmlTokenizer extends Tokenizer {
  constructor(_: unknown, callbacks: ConstructorParameters<typeof Tokenizer>[1]) {
    super({ xmlMode: false, decodeEntities: true }, callbacks);
  }
}

/** The parser slows with the square of the depth. This still admits a large table in which nothing is closed. */
const MAX_DEPTH = 2500;

class UnrepairingParser extends Parser {
  protected override isVoidElement(name: string): boolean {
    return isVoid(name);
  }
}

/** Reads HTML as Python's `html.parser` does: no tag closes another, so cells that are never closed nest. It stops where they nest too deeply. */
export function readLeniently(html: string, handler: Partial<Handler>): void {
  const options = { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true, Tokenizer: HtmlTokenizer };
  let depth = 0;
  const counting: Partial<Handler> = {
    ...handler,
    onopentagname() {
      if (++depth > MAX_DEPTH) parser.pause();
    },
    onclosetag(name, implied) {
      depth--;
      handler.onclosetag?.(name, implied);
    },
  };
  const parser = new UnrepairingParser(counting, options);
  parser.end(html);
}

/** The text of a `div`, a line for each block in it. */
export function textOfFragment(html: string): string {
  let text = "";
  let hidden = 0;
  readLeniently(html, {
    onopentag(name) {
      if (name === "style" || name === "script") hidden++;
    },
    ontext(data) {
      if (hidden === 0) text += data;
    },
    onclosetag(name) {
      if (name === "style" || name === "script") hidden--;
      if (/^(?:div|dir|p|li|br)$/.test(name)) text += "\n";
    },
  });
  return text.replaceAll("\u00a0", " ");
}

/** The text of each cell, in the order that the cells open. One longer than `maxLength` is cut soon after that. */
export function cellTexts(html: string, maxLength: number): string[] {
  const cells: string[] = [];
  const open: number[] = [];
  const add = (text: string): void => {
    // Outer cells hold all that inner ones do, so they are full first.
    for (let at = open.length - 1; at >= 0 && cells[open[at]].length <= maxLength; at--) cells[open[at]] += text;
  };
  readLeniently(html, {
    onopentag(name) {
      add(" ");
      if (name === "td" || name === "th") open.push(cells.push("") - 1);
    },
    ontext: add,
    onclosetag(name) {
      if (name === "td" || name === "th") open.pop();
      add(" ");
    },
  });
  return cells;
}
