import { spansText, textOf, walk } from "../../document/blocks.ts";
import type { Content, Formula, Heading, Prose, Table } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { isValidLatex } from "../../latex/validity.ts";
import type { Language } from "../specification.ts";

/** Text to set in place of the generator's, such as a file or a page's verified label. */
export interface Passage {
  /** Recorded with every page that uses the passage. */
  parent: string;
  contents: readonly Content[];
}

interface Shelves {
  paragraph: Prose;
  heading: Heading;
  formula: Formula;
  table: Table;
}

export type Shelf = keyof Shelves;
export type Stock = { [S in Shelf]: { parent: string; content: Shelves[S] }[] };

/** Supplied blocks by script. Simplified and Traditional text is not told apart, and is never converted. */
export interface Supply {
  latin: Stock;
  han: Stock;
  /** How many blocks were left out for a character that the fonts lack, or for LaTeX that does not compile. */
  unusable: number;
}

/** A shelf is a uniform sample of what was offered, so that memory does not grow with a corpus. */
const SHELF_SIZE = 20_000;
/** Longer headings and larger tables seldom fit the place that a program has for them. */
const MAX_HEADING_LENGTH = 90;
const MAX_PARAGRAPH_LENGTH = 1500;
/** Up to a full stop; failing that a space; failing that, anywhere. */
const SENTENCE = /.{1,600}?(?:[.?!]\s|[。？！]|$)|.{1,600}\s|.{1,600}/gsu;
const MAX_TABLE = { rows: 30, columns: 8 };

const emptyStock = (): Stock => ({ paragraph: [], heading: [], formula: [], table: [] });

export async function collectSupply(
  passages: Iterable<Passage> | AsyncIterable<Passage>,
  canPrint: (text: string) => boolean,
): Promise<Supply> {
  const supply: Supply = { latin: emptyStock(), han: emptyStock(), unusable: 0 };
  const offered = new Map<unknown, number>();
  const random = new Random("supply");
  for await (const { parent, contents } of passages) {
    for (const content of contents.flatMap(shelvable)) {
      if (!canPrint(textOf(content)) || !latexIn(content).every(isValidLatex)) {
        supply.unusable++;
        continue;
      }
      for (const stock of stocksFor(content, supply)) {
        const shelf: { parent: string; content: Content }[] = stock[content.kind as Shelf];
        const seen = offered.get(shelf) ?? 0;
        offered.set(shelf, seen + 1);
        const place = seen < SHELF_SIZE ? seen : random.integer(0, seen);
        if (place < SHELF_SIZE) shelf[place] = { parent, content };
      }
    }
  }
  return supply;
}

export function stockFor(language: Language, supply: Supply): Stock {
  return language === "en" ? supply.latin : supply.han;
}

function stocksFor(content: Content, { latin, han }: Supply): Stock[] {
  if (/\p{Script=Han}/u.test(textOf(content))) return [han];
  return content.kind === "formula" ? [latin, han] : [latin];
}

function shelvable(content: Content): Content[] {
  switch (content.kind) {
    case "list":
      return content.items.flatMap((item) => item.blocks.flatMap(shelvable));
    case "paragraph":
      return spansText(content.spans).trim() ? shortened(content) : [];
    case "heading":
      return spansText(content.spans).trim() && spansText(content.spans).length <= MAX_HEADING_LENGTH ? [content] : [];
    case "table":
      return content.rows <= MAX_TABLE.rows && content.columns <= MAX_TABLE.columns ? [content] : [];
    default:
      return content.kind === "formula" ? [content] : [];
  }
}

/** A text file with no blank lines is one paragraph. A long one is cut at spaces or full stops into several. */
function shortened(paragraph: Prose): Prose[] {
  if (spansText(paragraph.spans).length <= MAX_PARAGRAPH_LENGTH) return [paragraph];
  const parts: Prose[] = [];
  let length = Infinity;
  for (const span of paragraph.spans) {
    for (const text of span.maths ? [span.text] : (span.text.match(SENTENCE) ?? [])) {
      if (length > MAX_PARAGRAPH_LENGTH / 2) {
        parts.push({ kind: "paragraph", spans: [] });
        length = 0;
      }
      parts[parts.length - 1].spans.push({ ...span, text });
      length += text.length;
    }
  }
  return parts;
}

function latexIn(content: Content): string[] {
  return [...walk([content])].flatMap((inner) => {
    if (inner.kind === "formula") return [inner.latex];
    return "spans" in inner ? inner.spans.filter((span) => span.maths).map((span) => span.text) : [];
  });
}
