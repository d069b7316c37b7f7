import { type Box, boxAround } from "../../../document/geometry.ts";
import { isBullet } from "../../../document/lists.ts";
import type { Content, Figure, Kind, List } from "../../../document/model.ts";
import { clamp } from "../../../document/numbers.ts";
import type { Decoded } from "../dialect.ts";
import { emptyBlock, inFrame, readBox, square, writeBox } from "./boxes.ts";
import { OTSL_TOKEN, readOtsl, writeOtsl } from "./otsl.ts";
import {
  DOLLARS,
  escapeTags,
  itemOf,
  paragraphsOf,
  readFormula,
  readWrapped,
  unescapeTags,
  writeFormula,
  writeItem,
  writeText,
} from "./text.ts";

const GRID = square(500);

const KINDS = new Map<string, Kind>([
  ["text", "paragraph"],
  ["paragraph", "paragraph"],
  ["reference", "paragraph"],
  ["handwritten_text", "paragraph"],
  ["checkbox_selected", "paragraph"],
  ["checkbox_unselected", "paragraph"],
  ["key_value_region", "paragraph"],
  ["form", "paragraph"],
  ["title", "heading"],
  ["caption", "caption"],
  ["footnote", "footnote"],
  ["page_header", "header"],
  ["page_footer", "footer"],
  ["formula", "formula"],
  ["code", "code"],
  ["list_item", "list"],
  ["otsl", "table"],
  ["document_index", "table"],
  ["picture", "figure"],
  ["chart", "figure"],
]);

const TICKS: Record<string, string> = { checkbox_selected: "☑ ", checkbox_unselected: "☐ " };
const HEADING = /^section_header_level_(\d+)$/;
const GROUP = /^(?:doctag|page_break|inline|(?:un)?ordered_list)$/;

/** What one pair of tags holds. */
interface Element {
  tag: string;
  locations: number[];
  text: string;
  /** For an item: the opening tag of its list, and how many items came before it. */
  list?: { tag: string; position: number };
  /** For a caption or note: the table or picture that it is inside. */
  parent?: Element;
}

const kindOf = (tag: string): Kind | undefined => (HEADING.test(tag) ? "heading" : KINDS.get(tag));

/** DocTags is not well-formed, and a model may stop anywhere: an element ends at its closing tag or where the next starts. */
class Scanner {
  readonly elements: Element[] = [];
  readonly #lists: { tag: string; position: number }[] = [];
  #open: Element | undefined;
  #parent: Element | undefined;

  constructor(answer: string) {
    for (const [n, piece] of answer.split(/(<\/?[a-z][a-z_\d]{0,40}>)/).entries()) {
      const tag = n % 2 ? piece.replace(/[</>]/g, "") : "";
      if (kindOf(tag) || GROUP.test(tag)) piece[1] === "/" ? this.#close(tag) : this.#start(tag);
      else if (/^loc_\d+$/.test(tag)) this.#current().locations.push(Number(tag.slice("loc_".length)));
      else if (this.#open || piece.trim()) this.#current().text += piece;
    }
  }

  #current(): Element {
    if (!this.#open) this.#start("text");
    return this.#open as Element;
  }

  #start(tag: string): void {
    const [kind, list] = [kindOf(tag), this.#lists.at(-1)];
    this.#open = this.#parent;
    if (tag.endsWith("_list")) this.#lists.push({ tag, position: 0 });
    // A chart's data stays in its text.
    if (!kind || (kind === "table" && kindOf(this.#parent?.tag ?? "") === "figure")) return;
    const parent = kind === "caption" || kind === "footnote" ? this.#parent : undefined;
    const place = kind === "list" && list ? { tag: list.tag, position: list.position++ } : undefined;
    this.#open = { tag, locations: [], text: "", list: place, parent };
    this.#parent = kind === "figure" || kind === "table" ? this.#open : parent;
    this.elements.push(this.#open);
  }

  #close(tag: string): void {
    if (tag === this.#parent?.tag) this.#parent = undefined;
    if (tag.endsWith("_list")) this.#lists.pop();
    this.#open = this.#parent;
  }
}

/** A picture's class is a tag of its own, such as `<bar_chart>`, and a chart's data follows as a table. */
function figureOf({ tag, text }: Element): Figure {
  const cells = text.search(OTSL_TOKEN);
  const [data] = cells < 0 ? [] : readOtsl(text.slice(cells)).contents;
  const type = text.includes("<flow_chart>")
    ? "diagram"
    : tag === "chart" || text.includes("_chart>")
      ? "chart"
      : undefined;
  return { kind: "figure", ...(type && { type }), ...(data?.kind === "table" && { data }) };
}

function decoded(element: Element): Decoded {
  const { tag, text, list } = element;
  const kind = kindOf(tag) as Kind;
  if (kind === "figure") return { contents: [figureOf(element)] };
  if (kind === "table" || OTSL_TOKEN.test(text)) return readOtsl(text);
  if (kind === "formula") return { contents: readFormula(text) };
  if (kind === "list")
    return {
      contents: [{ kind, items: [itemOf(text, list?.tag === "ordered_list" ? `${list.position + 1}.` : "•")] }],
    };
  if (kind === "code") {
    const [mark = "", language = "unknown"] = /^<_([^<>\s]{1,40})_>/.exec(text) ?? [];
    const code = unescapeTags(text.slice(mark.length));
    return { contents: [{ kind, text: code, ...(language !== "unknown" && { language: language.toLowerCase() }) }] };
  }
  const level = clamp(Number(HEADING.exec(tag)?.[1] ?? 0) + 1, 1, 6);
  return { contents: inFrame(emptyBlock(kind, level), paragraphsOf(readWrapped((TICKS[tag] ?? "") + text))) };
}

/** A caption's tags come after its table's or picture's, wherever it is printed. */
function inReadingOrder(elements: readonly Element[]): Element[] {
  const ordered: Element[] = [];
  for (const element of elements) {
    const { parent, locations } = element;
    const isAbove = parent && parent === ordered.at(-1) && locations[1] < parent.locations[1];
    ordered.splice(isAbove ? -1 : ordered.length, 0, element);
  }
  return ordered;
}

export function readDocTags(answer: string): Decoded {
  const [contents, ragged]: Content[][] = [[], []];
  const { elements } = new Scanner(answer);
  for (const element of inReadingOrder(elements)) {
    const read = decoded(element);
    const [[content], last, region] = [read.contents, contents.at(-1), readBox(element.locations, GRID)];
    if (content && region) content.region = region;
    ragged.push(...(read.ragged ?? []));
    if (element.list?.position && content?.kind === "list" && last?.kind === "list") {
      last.items.push(...content.items);
      if (region) last.region = boxAround([last.region ?? region, region]);
    } else contents.push(...read.contents);
  }
  // A server that drops special tokens leaves bare text.
  return { contents, ragged, malformed: elements.length > 0 && !/<(?:loc_\d+|nl)>/.test(answer) };
}

const TAGS: Partial<Record<Kind, string>> = {
  paragraph: "text",
  margin: "page_header",
  header: "page_header",
  footer: "page_footer",
  pageNumber: "page_footer",
};

function tagged(tag: string, placed: { region?: Box }, body: string): string {
  const locations = writeBox(placed, GRID, 499).map((value) => `<loc_${value}>`);
  return `<${tag}>${locations.join("")}${body}</${tag}>`;
}

function writeList(list: List): string {
  const tag = list.items.every(({ marker }, n) => marker === `${n + 1}.`) ? "ordered_list" : "unordered_list";
  const items = list.items.map((item) => {
    const regions = item.blocks.flatMap(({ region }) => region ?? []);
    const shown = tag === "ordered_list" || isBullet(item.marker) ? { ...item, marker: "" } : item;
    return `${tagged("list_item", regions.length > 0 ? { region: boxAround(regions) } : list, writeItem(shown, DOLLARS))}\n`;
  });
  return `<${tag}>${items.join("")}</${tag}>`;
}

/** One block as an element. */
export function writeDocTag(content: Content): string {
  switch (content.kind) {
    case "heading":
      return tagged(
        content.level === 1 ? "title" : `section_header_level_${content.level - 1}`,
        content,
        writeText([content], DOLLARS),
      );
    case "list":
      return writeList(content);
    case "table":
      return tagged("otsl", content, writeOtsl([content], DOLLARS, true));
    case "formula":
      return tagged("formula", content, writeFormula([content]));
    case "code":
      return tagged("code", content, `<_${content.language ?? "unknown"}_>${escapeTags(content.text)}`);
    case "figure":
      return content.data
        ? tagged("chart", content, writeOtsl([content.data], DOLLARS, true))
        : tagged("picture", content, "");
    default:
      return tagged(TAGS[content.kind] ?? content.kind, content, writeText([content], DOLLARS));
  }
}
