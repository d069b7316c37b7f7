export type Delimiters = readonly (readonly [open: string, close: string])[];

export interface Enclosed {
  start: number;
  end: number;
  open: string;
  inner: string;
}

export const INLINE_MATHS: Delimiters = [
  ["$", "$"],
  ["\\(", "\\)"],
];
export const ANY_MATHS: Delimiters = [["$$", "$$"], ["\\[", "\\]"], ...INLINE_MATHS];

/** Finds `needle` from places that never go backwards, without searching the same stretch twice. */
export function finder(text: string, needle: string): (from: number) => number {
  let found = -1;
  return (from) => {
    if (found < from) {
      found = text.indexOf(needle, from);
      if (found < 0) found = Infinity;
    }
    return found;
  };
}

/**
 * The shortest delimited stretches, left to right, as the pattern `open(.*?)close|…` finds them. Unlike that pattern it
 * takes linear time on a page of openers that never close.
 */
export function enclosed(text: string, pairs: Delimiters, within: "line" | "page" = "page"): Enclosed[] {
  const searches = pairs.map(([open, close]) => ({
    open,
    close,
    opener: finder(text, open),
    closer: finder(text, close),
  }));
  const lineEnd = finder(text, "\n");
  const spans: Enclosed[] = [];
  for (let from = 0; ;) {
    const start = Math.min(...searches.map(({ opener }) => opener(from)));
    if (start === Infinity) return spans;
    const limit = within === "line" ? lineEnd(start) : Infinity;
    const pair = searches.find(
      ({ open, opener, closer }) => opener(from) === start && closer(start + open.length) < limit,
    );
    from = start + 1;
    if (!pair) continue;
    const innerEnd = pair.closer(start + pair.open.length);
    from = innerEnd + pair.close.length;
    spans.push({ start, end: from, open: pair.open, inner: text.slice(start + pair.open.length, innerEnd) });
  }
}

/** `spans` are in order and do not overlap. A span for which `replace` gives undefined stays. */
export function replaceSpans<S extends { start: number; end: number }>(
  text: string,
  spans: readonly S[],
  replace: (span: S) => string | undefined,
): string {
  let result = "";
  let from = 0;
  for (const span of spans) {
    result += text.slice(from, span.start) + (replace(span) ?? text.slice(span.start, span.end));
    from = span.end;
  }
  return result + text.slice(from);
}

export function replaceEnclosed(
  text: string,
  pairs: Delimiters,
  replace: (inner: string) => string | undefined,
  within: "line" | "page" = "page",
): string {
  return replaceSpans(text, enclosed(text, pairs, within), ({ inner }) => replace(inner));
}

export function blankOut(text: string, spans: readonly { start: number; end: number }[]): string {
  return replaceSpans(text, spans, ({ start, end }) => " ".repeat(end - start));
}

/** The stretches from an opener to its own closer that lie in no other such stretch. */
export function outermost(text: string, opener: RegExp, closer: string): { start: number; end: number }[] {
  const open: number[] = [];
  const spans: { start: number; end: number }[] = [];
  const marks = new RegExp(`(${opener.source})|${closer.replace(/[\\{}*]/g, "\\$&")}`, "g");
  for (const { index, 1: opens } of text.matchAll(marks)) {
    const start = opens ? undefined : open.pop();
    if (opens) open.push(index);
    if (start === undefined) continue;
    while (spans.length > 0 && spans[spans.length - 1].start > start) spans.pop();
    spans.push({ start, end: index + closer.length });
  }
  return spans;
}

export function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

export function collapsed(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}
