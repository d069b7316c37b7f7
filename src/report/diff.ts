import { diffArrays } from "diff";
import { type Html, html } from "../document/html/template.ts";

/** Characters of unchanged text kept on each side of a change. */
const CONTEXT = 90;

/** Past this many changed words a diff helps nobody and takes seconds, so both texts are shown whole. */
const MAX_CHANGED_WORDS = 1500;

const WORD = /\s+|\p{sc=Han}|[^\s\p{sc=Han}\p{P}\p{S}]+|./gsu;

/** Two texts as one, with what only `before` has struck out and what only `after` has marked as added. */
export function diffHtml(before: string, after: string): Html {
  const changes = diffArrays(before.match(WORD) ?? [], after.match(WORD) ?? [], { maxEditLength: MAX_CHANGED_WORDS });
  const pieces = changes?.map(({ added, removed, value }) => {
    const text = value.join("");
    if (added) return html`<ins>${text}</ins>`;
    if (removed) return html`<del>${text}</del>`;
    if (text.length < 3 * CONTEXT) return text;
    return html`${text.slice(0, CONTEXT)}<span class="soft"> […] </span>${text.slice(-CONTEXT)}`;
  });
  return html`<div class="diff">${pieces ?? html`<del>${before}</del>\n<ins>${after}</ins>`}</div>`;
}
