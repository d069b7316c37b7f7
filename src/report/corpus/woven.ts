import type { WovenStatus } from "../../corpus/woven-status.ts";
import { type Html, html } from "../../document/html/template.ts";
import { figuresTable } from "../html.ts";

/** The woven pages by publication, language and strategy. */
export function wovenSection(status: WovenStatus): Html {
  const rows = [
    ...status.kinds.map((kind) => ({ name: `${kind.publication}, ${kind.language}, ${kind.strategy} order`, ...kind })),
    { name: "All", ...status },
  ].map(({ name, pages, dropped, articles, gold }) => [
    name,
    ...[pages, dropped, articles, gold].map((count) => count.toLocaleString("en")),
  ]);
  return html`<h2>Woven pages</h2>
<p class="soft">A page is dropped when more than five links of its reading order are geometrically invalid. Order is model-labelled until a reviewer has checked the page.</p>
<div class="card">${figuresTable(["", "Pages", "Dropped", "Articles", "Checked"], rows)}</div>`;
}
