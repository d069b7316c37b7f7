import { safeTarget } from "../links.ts";
import { findMaths } from "../maths-delimiters.ts";
import type { Span } from "../model.ts";
import { plainText } from "../scripts.ts";
import { mergeSpans } from "../spans.ts";

/** Signs that could be read as markup where they stand. Others are left alone, so that the text stays easy to read. */
const MARKUP =
  /\\(?![\p{L}\p{N} ])|`|~(?=~)|(?<=~)~|\*(?! )|(?<! )\*|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\](?=\()|<(?=[A-Za-z/!?])|<(?=[^\s<>@]{1,64}@)|&(?=#?\w{1,32};)/gu;

/** Most text has none of them, which this finds out much sooner. */
const MAY_BE_MARKUP = /[\\`~*_\]<&$]/;

/** A blank to fill in, standing between spaces, cannot start or end emphasis. */
const BLANK = /((?<=^|\s)_{3,}(?=\s|$))/;

const WORD_CHARACTER = /[^\s\p{P}\p{S}]/u;

function escaped(text: string, dollarsAreUnsafe: boolean): string {
  if (!MAY_BE_MARKUP.test(text)) return text;
  const escapeSigns = (piece: string, n: number): string => (n % 2 ? piece : piece.replace(MARKUP, "\\$&"));
  const safe = text.includes("___") ? text.split(BLANK).map(escapeSigns).join("") : escapeSigns(text, 0);
  return dollarsAreUnsafe ? safe.replaceAll("$", "\\$") : safe;
}

/** A run of backticks longer than any in the text. */
export function fenceFor(text: string, shortest: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), shortest));
}

function codeSpan(text: string): string {
  const [fence, padding] = [fenceFor(text, 1), text.includes("`") ? " " : ""];
  return fence + padding + text.replaceAll("\n", " ") + padding + fence;
}

/** Wraps text in a mark's signs, with the white space at its ends left outside. */
function wrapped(text: string, wrap: (core: string, lead: string, trail: string) => string): string {
  const core = text.trim();
  if (!core) return text;
  const lead = text.slice(0, text.length - text.trimStart().length);
  const trail = text.slice(lead.length + core.length);
  return lead + wrap(core, lead, trail) + trail;
}

/** Asterisks where CommonMark reads them as emphasis; between punctuation and a letter it does not, and a tag serves. */
function emphasised(text: string, mark: "bold" | "italic", before: string, after: string): string {
  return wrapped(text, (core, lead, trail) => {
    const blocks = (inside: string, outside: string): boolean =>
      outside === "*" || (!WORD_CHARACTER.test(inside) && WORD_CHARACTER.test(outside));
    const unreadable = blocks(core[0], lead ? " " : before) || blocks(core.slice(-1), trail ? " " : after);
    const [stars, tag] = mark === "bold" ? ["**", "b"] : ["*", "i"];
    return unreadable ? `<${tag}>${core}</${tag}>` : stars + core + stars;
  });
}

function linked(text: string, href: string): string {
  const target = safeTarget(href);
  if (!target) return text;
  return wrapped(text, (core) => (/[[\]]/.test(core) ? `<a href="${target}">${core}</a>` : `[${core}](${target})`));
}

const NESTING = ["href", "bold", "italic"] as const;

function marked(spans: readonly Span[], level: number, leaf: (span: Span) => string): string {
  const mark = NESTING[level];
  if (!mark || !spans.some(({ href, bold, italic }) => href || bold || italic)) return spans.map(leaf).join("");
  const runs: Span[][] = [];
  for (const span of spans) {
    if (runs.length > 0 && runs[runs.length - 1][0][mark] === span[mark]) runs[runs.length - 1].push(span);
    else runs.push([span]);
  }
  const texts = runs.map((run) => marked(run, level + 1, leaf));
  const pieces = texts.map((text, n) => {
    const value = runs[n][0][mark];
    if (!value) return mark === "href" && n + 1 < runs.length ? text.replace(/!$/, "\\!") : text;
    if (mark === "href") return linked(text, String(value));
    return emphasised(text, mark, texts[n - 1]?.slice(-1) ?? " ", texts[n + 1]?.[0] ?? " ");
  });
  return pieces.join("");
}

/** Text with its marks as Markdown. Line breaks stay newlines, for the caller to write as its context needs. */
export function spansToMarkdown(source: readonly Span[], plain: boolean): string {
  const spans = mergeSpans(
    plain ? source.map((span) => (span.maths ? { text: span.text, maths: true } : { text: plainText(span) })) : source,
  );
  const prose = spans.map((span) => (span.maths ? "" : span.text)).join("");
  const dollarsAreUnsafe =
    prose.includes("$") &&
    (spans.some((span) => span.maths) || prose.includes("$$") || findMaths(prose.replace(/[\\`]/g, "^")).length > 0);
  return marked(spans, 0, (span) => {
    if (span.maths) return `$${span.text.replace(/\s+/g, " ").trim()}$`;
    const text = span.code ? wrapped(span.text, codeSpan) : escaped(span.text, dollarsAreUnsafe);
    const tag = span.script?.slice(0, 3);
    return tag ? wrapped(text, (core) => `<${tag}>${core}</${tag}>`) : text;
  });
}
