import { type ElementVerdict, REASONS, type Verdict } from "../../corpus/verdict.ts";
import { heightOf, widthOf } from "../../document/geometry.ts";
import { type Html, html } from "../../document/html/template.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import type { Content } from "../../document/model.ts";
import { diffHtml } from "../diff.ts";
import { inlineImage } from "../html.ts";

export interface Disagreement {
  name: string;
  /** The page, as a JPEG. */
  picture: Uint8Array;
  verdict: Verdict;
}

const MOST_ELEMENTS = 5;

export const DISAGREEMENT_STYLE = `
.page { position: relative; } .page img { width: 100%; }
.spot { position: absolute; outline: 2px solid var(--poor); background: #e0823d22; }
.spot span { position: absolute; right: 100%; margin-right: 2px; padding: 0 5px; background: var(--poor); color: #fff; font-size: 12px; }
.dispute + .dispute { margin-top: 14px; padding-top: 12px; border-top: 1px solid var(--line); }
.dispute .diff { max-height: 15em; overflow-y: auto; }
.dispute p { margin: 4px 0; overflow-wrap: anywhere; }
`;

function asText(contents: readonly Content[]): string {
  return toMarkdown(contents, { plain: true, furniture: "keep", tables: "html" })
    .replace(/<\/t[dh]>/g, " │ ")
    .replace(/<\/?(?:table|tr|t[dh])>/g, "")
    .trim();
}

function spot({ block: { region } }: ElementVerdict, index: number): Html | undefined {
  const at = (share: number): string => `${(100 * share).toFixed(1)}%`;
  return (
    region &&
    html`<div class="spot" style="left:${at(region.left)};top:${at(region.top)};width:${at(widthOf(region))};height:${at(heightOf(region))}"><span>${index + 1}</span></div>`
  );
}

function dispute({ block, from, reason, rivals = {} }: ElementVerdict, index: number, target: string): Html {
  const shown = Object.entries(rivals).filter(([parser]) => reason || parser === target);
  const diffs = shown.map(
    ([parser, contents]) =>
      html`<p class="soft"><del>${from}</del> against <ins>${parser}</ins></p>${diffHtml(asText([block]), asText(contents))}`,
  );
  return html`<div class="dispute"><p><b>${index + 1}. ${reason ? REASONS[reason] : "The experts agree, and the target differs"}</b></p>
${diffs.length > 0 ? diffs : html`<div class="diff">${asText([block])}</div>`}</div>`;
}

function card({ name, picture, verdict }: Disagreement, target: string): Html {
  const all = verdict.elements.filter(({ tier }) => tier === verdict.tier);
  const shown = all.slice(0, MOST_ELEMENTS);
  return html`<div class="card"><h3>${name}</h3><div class="beside">
<div class="page">${inlineImage(picture, `The page ${name}`)}${shown.map(spot)}</div>
<div>${verdict.reasons.map((reason) => html`<div class="dispute"><p><b>${REASONS[reason]}</b></p></div>`)}
${shown.map((element, index) => dispute(element, index, target))}
${all.length > shown.length && html`<p class="soft">And ${all.length - shown.length} more on this page.</p>`}</div></div></div>`;
}

/** Pages beside the differences between their readings; nothing if there are none. */
export function disagreementSection(title: string, pages: readonly Disagreement[], target: string): Html | false {
  return pages.length > 0 && html`<h2>${title}</h2>${pages.map((page) => card(page, target))}`;
}
