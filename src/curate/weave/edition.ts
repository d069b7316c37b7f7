import { compile, selectAll } from "css-select";
import { PageloomError } from "../../document/errors.ts";
import { type HtmlNode as Node, parseHtml } from "../../document/html/parser.ts";
import type { Publisher } from "./publishers.ts";

type Element = Extract<Node, { attribs: unknown }>;

const MARKED_KINDS = ["headline", "subhead", "byline", "caption", "quote"] as const;

export interface Passage {
  kind: (typeof MARKED_KINDS)[number] | "body";
  text: string;
}

/** The articles of a publication's HTML edition, each with its passages in the order of the source. */
export type Edition = Passage[][];

/** Selectors take time in proportion to depth. Real pages stay under 60. */
const MAX_DEPTH = 400;

const UNPRINTED = new Set(["head", "script", "style", "template", "noscript", "rt", "rp"]);
const BLOCK =
  /^(?:address|article|aside|blockquote|caption|center|d[dlt]|div|fig\w+|footer|h[1-6r]|header|li|main|[ou]l|p|pre|section|t[dhr]|table)$/;

function checkDepth(root: Node): void {
  for (let [level, depth] = [[root], 0]; level.length > 0; depth++) {
    if (depth > MAX_DEPTH)
      throw new PageloomError("limit-exceeded", `Its elements are nested more than ${MAX_DEPTH} deep.`, {
        hint: "Save the page again, or move it away from the document.",
      });
    level = level.flatMap((node) => ("children" in node ? node.children : []));
  }
}

type Kind = Passage["kind"] | undefined;

/** Finds the kind of an element's text from that of the text around it. Text of no kind is left out. */
function kindFinder(publisher: Publisher): (element: Element, outer: Kind) => Kind {
  const marks = MARKED_KINDS.map((kind) => ({ kind, applies: compile<Node, Element>(publisher[kind]) }));
  const isBody = compile<Node, Element>(publisher.body ?? "*");
  return (element, outer) => {
    const marked = outer === "caption" ? outer : marks.find(({ applies }) => applies(element))?.kind;
    return marked ?? outer ?? (isBody(element) ? "body" : undefined);
  };
}

/** The passages of each article, without those of any article inside it. */
function passagesOf(roots: readonly Node[], publisher: Publisher): Passage[][] {
  const [kindOf, isIgnored] = [kindFinder(publisher), compile<Node, Element>(publisher.ignore)];
  const starts = new Set(roots);
  /** Each run of text, and undefined wherever a passage ends. */
  function* runsIn(node: Node, outer: Kind): Generator<Passage | undefined> {
    if (node.type === "text" && outer) yield { kind: outer, text: node.data };
    if (!("attribs" in node) || UNPRINTED.has(node.name) || isIgnored(node)) return;
    const kind = kindOf(node, outer);
    // Older sites end a paragraph with a line break, which in a headline is only that.
    const breaks = kind !== outer || BLOCK.test(node.name) || (node.name === "br" && kind === "body");
    if (breaks) yield undefined;
    for (const child of node.children) if (!starts.has(child)) yield* runsIn(child, kind);
    if (breaks) yield undefined;
  }
  return roots.map((root) => {
    const passages: (Passage | undefined)[] = [];
    for (const node of root.type === "root" ? root.children : [root]) {
      for (const run of runsIn(node, publisher.body ? undefined : "body")) {
        const open = passages.at(-1);
        if (run && open) open.text += run.text;
        else passages.push(run);
      }
    }
    return passages.filter((passage): passage is Passage => Boolean(passage?.text.trim()));
  });
}

/** A headline after running text starts another article. Where none is marked, the first heading is the headline. */
function articlesAmong(passages: readonly Passage[]): Edition {
  const articles: Edition = [[]];
  let hasText = false;
  for (const passage of passages) {
    if (passage.kind === "headline" && hasText) articles.push([]);
    hasText = passage.kind === "body" || (hasText && passage.kind !== "headline");
    articles[articles.length - 1].push(passage);
  }
  if (passages[0]?.kind === "subhead" && !passages.some(({ kind }) => kind === "headline"))
    articles[0][0] = { ...passages[0], kind: "headline" };
  return articles.filter(({ length }) => length > 0);
}

/** The articles in one HTML file, by its publisher's rules. */
export function readEdition(html: string, publisher: Publisher): Edition {
  const document = parseHtml(html);
  checkDepth(document);
  const roots: Node[] = selectAll<Node, Element>(publisher.article, document);
  return passagesOf(roots.length > 0 ? roots : [document], publisher).flatMap(articlesAmong);
}
