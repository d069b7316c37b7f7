import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readHtml } from "../../src/document/html/read.ts";
import { escapeHtml } from "../../src/document/html/write.ts";
import type { Table } from "../../src/document/model.ts";

interface Annotation {
  filename: string;
  html: { structure: { tokens: string[] }; cells: { tokens: string[] }[] };
}

function htmlOf({ structure, cells }: Annotation["html"]): string {
  const texts = cells.map(({ tokens }) =>
    tokens.map((token) => (token.length > 1 ? token : escapeHtml(token))).join(""),
  );
  let next = 0;
  return `<table>${structure.tokens.map((token) => (token === "</td>" ? texts[next++] + token : token)).join("")}</table>`;
}

/** Each image of the PubTabNet examples with its table. */
export function readPubTabNet(folder: string): { path: string; tables: Table[] }[] {
  const lines = readFileSync(join(folder, "truth.jsonl"), "utf8").trim().split("\n");
  return lines.map((line) => {
    const { filename, html } = JSON.parse(line) as Annotation;
    const tables = readHtml(htmlOf(html)).filter((content) => content.kind === "table");
    return { path: join(folder, "images", filename), tables };
  });
}
