import { type Fragment, Html, html } from "../document/html/template.ts";

export function inlineImage(jpeg: Uint8Array, description: string): Html {
  return html`<img alt="${description}" src="data:image/jpeg;base64,${Buffer.from(jpeg).toString("base64")}">`;
}

/** A table whose columns after the first hold figures. */
export function figuresTable(head: readonly Fragment[], rows: readonly (readonly Fragment[])[]): Html {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table class="figures"><tr>${head.map((cell) => html`<th>${cell}</th>`)}</tr>${body}</table>`;
}

const STYLE = `
:root { color-scheme: light dark; --ink: light-dark(#1c2330, #e4e8ef); --soft: light-dark(#5d6879, #9aa5b5);
  --line: light-dark(#dde2ea, #333c4a); --card: light-dark(#fff, #1b212b); --paper: light-dark(#f5f6f9, #12161d);
  --good: #2f9e6b; --fair: #3d7fd9; --poor: #e0823d; --bad: #d64c4c; }
body { margin: 0 auto; max-width: 1180px; padding: 28px 24px 64px; background: var(--paper); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; }
h1 { font-size: 26px; margin: 0; } h2 { font-size: 19px; margin: 36px 0 10px; } h3 { font-size: 15px; margin: 0 0 8px; }
.soft { color: var(--soft); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 16px; margin: 12px 0; overflow-x: auto; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(160px, 1fr)); gap: 0 12px; }
.tiles b { display: block; font-size: 28px; }
table { border-collapse: collapse; } td, th { padding: 5px 10px; border: 1px solid var(--line); vertical-align: top; }
.figures { width: 100%; font-variant-numeric: tabular-nums; }
.figures td, .figures th { border-width: 0 0 1px; text-align: right; }
.figures th { color: var(--soft); font-weight: 500; } .figures :is(td, th):first-child { text-align: left; }
.beside { display: grid; grid-template-columns: minmax(0, 2fr) minmax(0, 3fr); gap: 20px; align-items: start; }
.beside img { max-width: 100%; border: 1px solid var(--line); box-sizing: border-box; display: block; }
.diff { white-space: pre-wrap; overflow-wrap: anywhere; font: 13px/1.55 ui-monospace, monospace; }
del { background: #d64c4c38; } ins { background: #2f9e6b40; text-decoration: none; }
@media (max-width: 760px) { .beside { grid-template-columns: 1fr; } }
`;

/** A whole report. Its content policy lets it run no script and load nothing from anywhere. */
export function reportPage(title: string, body: Html, extraStyle: string = ""): string {
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'">
<title>${title}</title><style>${new Html(STYLE + extraStyle)}</style></head>
<body><h1>${title}</h1>${body}</body></html>
`.markup;
}
