import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { pageOf } from "./blocks.ts";
import { toDocumentJson } from "./json.ts";
import { documentJsonSchema, readDocumentJson } from "./json-schema.ts";
import { readMarkdown } from "./markdown/read.ts";

const markdown =
  "# Title\n\nSome *text* and $x$.\n\n- item\n\n| a |\n|-|\n| 1 |\n\n$$y \\tag{1}$$\n\n![alt](a.png)\n\n```js\ncode\n```";
const document = { name: "a.pdf", pages: [pageOf(1, readMarkdown(markdown), "test")], relations: [] };

test("a document comes back whole from its JSON", () => {
  expect(readDocumentJson(toDocumentJson(document))).toEqual(document);
});

test("a newer format is refused by name", () => {
  expect(() => readDocumentJson(toDocumentJson(document).replace('"version":1', '"version":2'))).toThrow(
    /format version 2/,
  );
});

test("a fault is reported with its place", () => {
  expect(() => readDocumentJson(toDocumentJson(document).replace('"level":1', '"level":9'))).toThrow(
    /pages\.0\.blocks\.0\.level/,
  );
});

test("the published schema is current (npm run schema rewrites it)", () => {
  expect(JSON.parse(readFileSync(new URL("../../schema/document.schema.json", import.meta.url), "utf8"))).toEqual(
    documentJsonSchema(),
  );
});
