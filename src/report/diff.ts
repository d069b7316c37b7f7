import { type Html, html } from "../document/html/template.ts";
import { wordChanges } from "../document/word-changes.ts";

/** Characters of unchanged text kept on each side of a change. */
const CONTEXT = 90;

/** Two texts as one, with what only `before` has struck out and what only `after` has marked as added. */
export function diffHtml(before: string, after: string): Html {
  const pieces = wordChanges(before, after)?.map(({ added, removed, text }) => {
    if (added) return html`<ins>${text}</ins>`;
    if (removed) return html`<del>${text}</del>`;
    if (text.length < 3 * CONTEXT) return text;
    return html`${text.slice(0, CONTEXT)}<span class="soft"> […] </span>${text.slice(-CONTEXT)}`;
  });
  return html`<div class="diff">${pieces ?? html`<del>${before}</del>\n<ins>${after}</ins>`}</div>`;
}
