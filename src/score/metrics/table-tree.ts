import { PageloomError } from "../../document/errors.ts";
import { HtmlParser } from "../../document/html/parser.ts";
import { codePoints, FIRST_FREE_SYMBOL, SYMBOL_LIMIT, type Symbols } from "./levenshtein.ts";
import type { Tree } from "./tree-distance.ts";

/** A table as TEDS sees it. */
export interface TableTree {
  root: Tree;
  /** Elements below the root, including those inside cells, which are no nodes of the tree. */
  elements: number;
}

/** What a cell holds: text, and the tags of inner elements without their brackets (`b`, `/b`). */
export type CellPart = string | { tag: string };

/** No real table has structure this deep, and the time to compare trees grows with their depth. */
const MAX_DEPTH = 64;

const WHOLE_NUMBER = /^\s*[+-]?\d+\s*$/;

export function cellLabel(columnSpan: number, rowSpan: number): string {
  return `td ${columnSpan} ${rowSpan}`;
}

/** Turns cells into one symbol for each character and tag. The two tables of a comparison must share one. */
export function cellTokeniser(): (parts: CellPart[]) => Symbols {
  const tags = new Map<string, number>();
  const symbolOf = (tag: string): number => {
    if (!tags.has(tag)) tags.set(tag, Math.min(FIRST_FREE_SYMBOL + tags.size, SYMBOL_LIMIT - 1));
    return tags.get(tag) as number;
  };
  return (parts) =>
    parts.length === 1 && typeof parts[0] === "string"
      ? codePoints(parts[0])
      : Int32Array.from(
          parts.flatMap((part) => (typeof part === "string" ? [...codePoints(part)] : symbolOf(part.tag))),
        );
}

class TreeBuilder {
  readonly #contentOf: (parts: CellPart[]) => Symbols;
  readonly #open: Tree[] = [];
  #root: Tree | undefined;
  #elements = 0;
  #valid = true;
  /** Set while inside a cell. */
  #parts: CellPart[] | undefined;
  #depthInCell = 0;

  constructor(contentOf: (parts: CellPart[]) => Symbols) {
    this.#contentOf = contentOf;
  }

  result(): TableTree | undefined {
    return this.#root && this.#valid ? { root: this.#root, elements: this.#elements } : undefined;
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    const parent = this.#open.at(-1);
    if (!parent) {
      if (this.#root || name !== "table") return;
      this.#root = { label: name, children: [] };
      this.#open.push(this.#root);
      return;
    }
    this.#elements++;
    if (this.#parts) {
      this.#parts.push({ tag: name });
      this.#depthInCell++;
      return;
    }
    const node = { label: name === "td" ? this.#openCell(attributes) : name, children: [] };
    parent.children.push(node);
    if (this.#open.push(node) > MAX_DEPTH) {
      throw new PageloomError("limit-exceeded", `A table nests elements more than ${MAX_DEPTH} deep.`, {
        hint: "Look for tags that are never closed.",
      });
    }
  }

  #openCell({ colspan = "1", rowspan = "1" }: Record<string, string>): string {
    this.#parts = [];
    this.#valid &&= WHOLE_NUMBER.test(colspan) && WHOLE_NUMBER.test(rowspan);
    return cellLabel(Number(colspan), Number(rowspan));
  }

  ontext(text: string): void {
    this.#parts?.push(text);
  }

  onclosetag(name: string): void {
    if (this.#depthInCell > 0) {
      this.#depthInCell--;
      if (name !== "unk") this.#parts?.push({ tag: `/${name}` });
      return;
    }
    const node = this.#open.pop();
    if (node && this.#parts) node.content = this.#contentOf(this.#parts);
    this.#parts = undefined;
  }
}

/** The first table in some HTML; undefined if there is none, or if a span is not a whole number. */
export function readTableTree(html: string, contentOf: (parts: CellPart[]) => Symbols): TableTree | undefined {
  const builder = new TreeBuilder(contentOf);
  new HtmlParser(builder, { recognizeSelfClosing: true }).end(html);
  return builder.result();
}
