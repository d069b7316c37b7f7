import katex from "katex";
import { type Fragment, Html, html } from "../../document/html/template.ts";
import type { Span } from "../../document/model.ts";

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A formula that keeps its source for the label. One that does not compile is shown as text and rejected later. */
export function maths(latex: string, displayMode = false): Html {
  const typeset = katex.renderToString(latex, { output: "html", displayMode, strict: "ignore", throwOnError: false });
  return html`<span class="tex" data-latex="${latex}">${new Html(typeset)}</span>`;
}

export function displayFormula(latex: string, number?: string): Html {
  const printedNumber = number && html`<span class="number">${number}</span>`;
  return html`<div class="formula" data-kind="formula">${maths(latex, true)}${printedNumber}</div>`;
}

export function inline(spans: readonly Span[], hyphenate = false): Html {
  return html`${spans.map((span) => {
    if (span.maths) return maths(span.text);
    const text = hyphenate && !span.code ? withSoftHyphens(span.text) : span.text;
    let part = html`${text.split("\n").map((line, index) => html`${index > 0 && html`<br>`}${line}`)}`;
    if (span.code) part = html`<code>${part}</code>`;
    if (span.script) part = span.script === "super" ? html`<sup>${part}</sup>` : html`<sub>${part}</sub>`;
    if (span.italic) part = html`<i>${part}</i>`;
    return span.bold ? html`<b>${part}</b>` : part;
  })}`;
}

/** Chromium has no hyphenation dictionary offline. Long words may break before a suffix or between two consonants. */
function withSoftHyphens(text: string): string {
  return text.replace(/\b[a-z]{8,}\b/g, (word) =>
    word.replace(/(?<=\w{3})(?=tion|ment|ture)|(?<=\w[aeiou][cflmnprs])(?=[bcdmnpstv][aeiou]\w\w)/g, "\u00ad"),
  );
}

export function list(items: readonly Fragment[], marker: (index: number) => string, className = ""): Html {
  return html`<ul class="${className}">${items.map(
    (item, index) => html`<li><span class="marker">${marker(index)}</span><div>${item}</div></li>`,
  )}</ul>`;
}

/** A box that the story of this name is poured into. Frames of one name fill in document order. */
export function frame(name: string, style = "", inside: Fragment = false): Html {
  return html`<div class="frame" data-frame="${name}" style="${style}">${inside}</div>`;
}

export function columns(name: string, count: number, className = ""): Html {
  return html`<div class="columns ${className}">${times(count, () => frame(name))}</div>`;
}

/** What does not fit is dropped. A `closed` story then ends with a sentence; another runs off the page, as books do. */
export function story(name: string, blocks: Fragment, ending: "open" | "closed" = "open"): Html {
  return html`<template data-story="${name}" data-ending="${ending}">${blocks}</template>`;
}
