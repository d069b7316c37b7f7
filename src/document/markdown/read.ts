import markdownIt from "markdown-it";
import { readMarkup } from "../html/read.ts";
import { setMathsAside } from "../maths-delimiters.ts";
import type { Content } from "../model.ts";

/** Tags that count as markup even when they are never closed. Any other, such as `<name>`, is then the page's text. */
const MAY_STAY_OPEN = new Set(
  "a b body br center col colgroup div hr html i img input li ol p span sub sup table tbody td th thead tr ul".split(
    " ",
  ),
);

/** An answer that a chat model wrapped whole in a code fence. */
const WRAPPED = /^\s*```(?:markdown|md|html)[ \t]*\n(.*)\n```\s*$/is;

/** Text copied from a web page or a word processor may have a no-break space after a heading's or an item's marker. */
const MARKER_AND_HARD_SPACE = /^( *(?:#{1,6}|[-+*]|\d{1,9}[.)]))\u00a0/gm;

// Link definitions would swallow a bibliography's `[1]: …` lines, and parsers indent prose without meaning code.
const parser = markdownIt({ html: true }).disable(["reference", "code"]);

/** The parser drops whatever lies deeper than 100 levels, so from here on the rest is read as a paragraph. */
const MAX_LEVEL = 96;
const [readParagraph] = parser.block.ruler.getRules("").slice(-1);
parser.block.ruler.before(
  "table",
  "deep",
  (state, ...lines) => state.level >= MAX_LEVEL && readParagraph(state, ...lines),
);

parser.renderer.rules.list_item_open = (tokens, at): string => {
  const { info, markup } = tokens[at];
  return info ? `<li data-marker="${info}${markup}">` : "<li>";
};

function withStrayTagsAsText(markdown: string, html: string): string {
  if (!markdown.includes("<")) return html;
  const closed = new Set(Array.from(html.matchAll(/<\/([a-z][\w-]*)\s*>/gi), (match) => match[1].toLowerCase()));
  return html.replace(/<([a-z][\w-]*)/gi, (tag, name: string) =>
    closed.has(name.toLowerCase()) || MAY_STAY_OPEN.has(name.toLowerCase()) ? tag : `&lt;${name}`,
  );
}

/**
 * The blocks of Markdown as parsers write it: CommonMark with pipe and HTML tables, and LaTeX between `$`, `$$`,
 * `\( \)` or `\[ \]`. Wrapped lines are joined.
 *
 * @example
 * readMarkdown("# Results\n\nWe found $p < 0.05$.").map((block) => block.kind); // ["heading", "paragraph"]
 */
export function readMarkdown(markdown: string): Content[] {
  const source = markdown.replace(/\r\n?/g, "\n").replace(MARKER_AND_HARD_SPACE, "$1 ");
  const { text, formulas } = setMathsAside(WRAPPED.exec(source)?.[1] ?? source);
  return readMarkup(withStrayTagsAsText(text, parser.render(text)), formulas);
}
