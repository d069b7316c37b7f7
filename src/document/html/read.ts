import { PageloomError } from "../errors.ts";
import { formulaOf } from "../formulas.ts";
import { MATHS_PLACEHOLDER, type SetAside, setMathsAside, withMathsBack } from "../maths-delimiters.ts";
import { type Content, type ListItem, PROSE_KINDS, type Prose, type Span } from "../model.ts";
import { clamp } from "../numbers.ts";
import { isUnspaced, trimSpans } from "../spans.ts";
import { type FlowCell, MAX_TABLE_POSITIONS, tableOfRows } from "../tables.ts";
import { type HtmlNode as Node, parseHtml } from "./parser.ts";

type Element = Extract<Node, { attribs: unknown }>;
type Marks = Omit<Span, "text">;

/** Elements nested deeper than this give only their text. Real documents stay under 20; a model in a loop does not. */
const MAX_DEPTH = 100;

const MARKS = new Map<string, Marks>([
  ["b", { bold: true }],
  ["strong", { bold: true }],
  ["i", { italic: true }],
  ["em", { italic: true }],
  ["code", { code: true }],
  ["tt", { code: true }],
  ["sup", { script: "super" }],
  ["sub", { script: "sub" }],
]);
const INLINE = new Set("a abbr big cite del font ins kbd mark s small span strike u var wbr".split(" "));
const UNPRINTED = new Set(["head", "script", "style", "template"]);
const TABLE_PARTS = new Set(["thead", "tbody", "tfoot", "tr", "td", "th"]);

const isElement = (node: Node): node is Element => "attribs" in node;

function textWithin(root: Node): string {
  let text = "";
  for (const pending = [root]; pending.length > 0;) {
    const node = pending.pop() as Node;
    if (node.type === "text") text += node.data;
    else if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
  }
  return text;
}

/** White space as a browser shows it, except that a wrapped line of Chinese gains no space. */
function collapsed(text: string): string {
  return text.replace(/[ \t\n\f\u00a0]+/g, (space, at: number) => {
    const wrapped = space === "\n" && isUnspaced(text[at - 1] ?? "") && isUnspaced(text[at + 1] ?? "");
    return wrapped ? "" : " ";
  });
}

function spanCount(value: string | undefined): number {
  return clamp(Number.parseInt(value ?? "", 10) || 1, 1, 1000);
}

/** What the containers of one document share. */
interface Reading {
  formulas: readonly SetAside[];
  /** How many more grid positions its tables may have. With spans, a few bytes can ask for a million. */
  positionsLeft: number;
}

/** Gathers the blocks of one container: the document, a cell or a list item. */
class Flow {
  readonly #reading: Reading;
  readonly #blocks: Content[] = [];
  #spans: Span[] = [];
  #kind: { kind: Prose["kind"] } | { kind: "heading"; level: number } = { kind: "paragraph" };

  constructor(reading: Reading) {
    this.#reading = reading;
  }

  read(nodes: readonly Node[], depth: number): Content[] {
    this.#visitAll(nodes, {}, depth);
    this.#endParagraph();
    return this.#blocks;
  }

  #visitAll(nodes: readonly Node[], marks: Marks, depth: number): void {
    for (const node of nodes) {
      if (node.type === "text" || depth > MAX_DEPTH) this.#addText(textWithin(node), marks);
      else if (isElement(node) && !UNPRINTED.has(node.name)) this.#visit(node, marks, depth + 1);
    }
  }

  #visit(element: Element, marks: Marks, depth: number): void {
    const { name, attribs, children } = element;
    if (MARKS.has(name) || INLINE.has(name)) {
      const link = name === "a" && attribs.href ? { href: this.#literal(attribs.href) } : {};
      this.#visitAll(children, { ...marks, ...MARKS.get(name), ...link }, depth);
    } else if (name === "br") this.#breakLine();
    else if (name === "math")
      this.#addMaths(this.#literal(attribs.alttext ?? textWithin(element)), attribs.display === "block");
    else if (name === "img") this.#addImage(element);
    else if (name === "pre") this.#addCode(element);
    else if (name === "table") this.#addTable(element, depth);
    else if (name === "ul" || name === "ol") this.#addList(element, depth);
    else this.#addContainer(element, marks, depth);
  }

  #addContainer({ name, attribs, children }: Element, marks: Marks, depth: number): void {
    this.#endParagraph();
    const outer = this.#kind;
    const named = /caption$/.test(name) ? "caption" : PROSE_KINDS.find((kind) => kind === attribs.class);
    if (/^h[1-6]$/.test(name)) this.#kind = { kind: "heading", level: Number(name[1]) };
    else if (named) this.#kind = { kind: named };
    this.#visitAll(children, marks, depth);
    this.#endParagraph();
    this.#kind = outer;
  }

  #addText(text: string, marks: Marks): void {
    for (const [n, piece] of text.split(MATHS_PLACEHOLDER).entries()) {
      const formula = n % 2 ? this.#reading.formulas[Number(piece)] : undefined;
      if (formula) this.#addMaths(formula.latex, formula.display);
      else {
        const words = collapsed(piece);
        const fresh = /[ \n]$/.test(this.#spans.at(-1)?.text ?? "") ? words.trimStart() : words;
        if (fresh) this.#spans.push({ text: fresh, ...marks });
      }
    }
  }

  #breakLine(): void {
    const last = this.#spans.at(-1);
    if (last) last.text = last.text.replace(/ $/, "");
    this.#spans.push({ text: "\n" });
  }

  #addMaths(source: string, display: boolean): void {
    const latex = source.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&").trim();
    if (display) this.#add(formulaOf(latex));
    else this.#spans.push({ text: latex, maths: true });
  }

  #literal(text: string): string {
    return withMathsBack(text, this.#reading.formulas);
  }

  #addImage({ attribs: { src, alt } }: Element): void {
    this.#add({
      kind: "figure",
      ...(src ? { source: this.#literal(src) } : {}),
      ...(alt ? { description: this.#literal(alt) } : {}),
    });
  }

  #addCode(element: Element): void {
    const language = /language-([\w+#.-]+)/.exec(element.children.find(isElement)?.attribs.class ?? "")?.[1];
    const text = this.#literal(textWithin(element)).replace(/\n$/, "");
    if (language === "math") this.#add(formulaOf(text.trim()));
    else this.#add({ kind: "code", text, ...(language ? { language } : {}) });
  }

  #addList({ name, attribs, children }: Element, depth: number): void {
    const items: ListItem[] = [];
    let number = (Number(attribs.start) || 1) - 1;
    for (const child of children) {
      if (isElement(child) && child.name === "li") {
        number = /^-?\d+$/.test(child.attribs.value ?? "") ? Number(child.attribs.value) : number + 1;
        const marker = child.attribs["data-marker"] ?? (name === "ol" ? `${number}.` : "•");
        items.push({
          marker: child.attribs.class === "marked" ? "" : marker,
          blocks: this.#within(child.children, depth),
        });
      } else {
        const blocks = this.#within([child], depth);
        if (blocks.length > 0) items.push({ marker: "", blocks });
      }
    }
    if (items.length > 0) this.#add({ kind: "list", items });
  }

  #addTable(table: Element, depth: number): void {
    const rows: FlowCell[][] = [];
    this.#gatherRows(table, rows, false, depth);
    if (!rows.some((row) => row.length > 0)) return;
    const grid = tableOfRows(rows);
    this.#add(grid);
    this.#reading.positionsLeft -= grid.rows * grid.columns;
    if (this.#reading.positionsLeft >= 0) return;
    throw new PageloomError("limit-exceeded", `The tables' spans and gaps add over ${MAX_TABLE_POSITIONS} cells.`, {
      hint: "Check their rowspan and colspan values.",
    });
  }

  /** What stands in a table outside any cell, a caption included, goes before it, as in a browser. */
  #gatherRows(parent: Element, rows: FlowCell[][], inHead: boolean, depth: number): void {
    for (const child of parent.children) {
      if (!isElement(child) || !TABLE_PARTS.has(child.name) || depth > MAX_DEPTH) this.#visitAll([child], {}, depth);
      else if (child.name === "td" || child.name === "th") {
        if (rows.length === 0) rows.push([]);
        rows[rows.length - 1].push({
          blocks: this.#within(child.children, depth + 1),
          rowSpan: spanCount(child.attribs.rowspan),
          columnSpan: spanCount(child.attribs.colspan),
          header: inHead || child.name === "th",
        });
      } else {
        if (child.name === "tr") rows.push([]);
        this.#gatherRows(child, rows, inHead || child.name === "thead", depth + 1);
      }
    }
  }

  #within(nodes: readonly Node[], depth: number): Content[] {
    return new Flow(this.#reading).read(nodes, depth);
  }

  #add(content: Content): void {
    this.#endParagraph();
    this.#blocks.push(content);
  }

  #endParagraph(): void {
    if (this.#spans.length === 0) return;
    const spans = trimSpans(this.#spans);
    if (spans.length > 0) this.#blocks.push({ ...this.#kind, spans });
    this.#spans = [];
  }
}

/** The blocks of HTML whose formulas were set aside by `setMathsAside`. */
export function readMarkup(html: string, formulas: readonly SetAside[]): Content[] {
  // HTML lets a table's head end where its body starts, which the parser does not know.
  const closed = /<\/thead/i.test(html) ? html : html.replace(/<tbody/gi, "</thead>$&");
  return new Flow({ formulas, positionsLeft: MAX_TABLE_POSITIONS + html.length }).read(parseHtml(closed).children, 0);
}

/** The blocks of an HTML document or fragment, however untidy. LaTeX in the usual delimiters becomes maths. */
export function readHtml(html: string): Content[] {
  const { text, formulas } = setMathsAside(html);
  return readMarkup(text, formulas);
}
