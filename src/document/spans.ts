import type { Span } from "./model.ts";

const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uff65]/u;

/** Whether a character belongs to a script that is written without spaces between words. */
export function isUnspaced(character: string): boolean {
  return UNSPACED_SCRIPT.test(character);
}

function sameMarks(a: Span, b: Span): boolean {
  return (
    a.bold === b.bold &&
    a.italic === b.italic &&
    a.code === b.code &&
    a.script === b.script &&
    a.maths === b.maths &&
    a.href === b.href
  );
}

/** Fresh spans with no empty ones and no two neighbours alike. */
export function mergeSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const span of spans) {
    const last = merged.at(-1);
    if (!span.text) continue;
    if (last && sameMarks(last, span)) last.text += span.maths ? ` ${span.text}` : span.text;
    else merged.push({ ...span });
  }
  return merged;
}

/** As `mergeSpans`, and without white space at either end. */
export function trimSpans(spans: readonly Span[]): Span[] {
  const first = spans.findIndex((span) => span.text.trim());
  const last = spans.findLastIndex((span) => span.text.trim());
  if (first < 0) return [];
  const trimmed = mergeSpans(spans.slice(first, last + 1));
  trimmed[0].text = trimmed[0].text.trimStart();
  trimmed[trimmed.length - 1].text = trimmed[trimmed.length - 1].text.trimEnd();
  return trimmed;
}

/** Text that was broken off at the foot of a column or page, followed by its rest. */
export function joinSpans(earlier: readonly Span[], later: readonly Span[]): Span[] {
  const [end, start] = [earlier.at(-1), later.at(0)];
  if (!end || !start) return [...earlier, ...later];
  if (!end.maths && /\p{Ll}[-\u00ad]$/u.test(end.text) && /^\p{Ll}/u.test(start.text)) {
    return mergeSpans([...earlier.slice(0, -1), { ...end, text: end.text.slice(0, -1) }, ...later]);
  }
  const touching = /\S[-–—/]$/.test(end.text) || isUnspaced(end.text.slice(-1)) || isUnspaced(start.text[0]);
  const space = sameMarks(end, start) && !end.maths ? { ...end, text: " " } : { text: " " };
  return mergeSpans([...earlier, ...(touching ? [] : [space]), ...later]);
}
