import { describe, expect, test } from "vitest";
import { textOfAll, walk } from "../src/document/blocks.ts";
import { readHtml } from "../src/document/html/read.ts";
import { toDocumentJson } from "../src/document/json.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { Random } from "../src/document/random.ts";
import { FAULTS, fatesOfCopies, soundFiles } from "./support/damage.ts";
import { documentOf, READERS, SCORERS, soupOf, WRITERS } from "./support/readers.ts";
import { scratchFolder } from "./support/scratch.ts";

/** `FUZZ=10000` makes it a longer search. */
const RUNS = Number(process.env.FUZZ ?? 100);

function soups(name: string, pieces: readonly string[]): string[] {
  return Array.from({ length: RUNS }, (_, n) => soupOf(pieces, new Random(name, n)));
}

test.each(Object.entries(READERS))("any %s gives a valid document that every writer takes", (name, { pieces, run }) => {
  for (const text of soups(name, pieces)) {
    const write = () => {
      const document = readDocumentJson(toDocumentJson(documentOf(run(text))));
      return JSON.stringify(Object.values(WRITERS).map((writer) => writer(document)));
    };
    expect(write, text).not.toThrow();
    if (!/fdd0|\ufdd0/i.test(text)) expect(write(), text).not.toMatch(/NaN|undefined|\ufdd0|%EF%B7%90/);
  }
});

test.each(Object.entries(SCORERS))("%s gives any prediction a score", (name, { pieces, run }) => {
  for (const text of soups(name, pieces)) expect(run(text).every(Number.isFinite), text).toBe(true);
});

describe("what fuzzing found", () => {
  test("dollar signs stay as they were written where no formula can stand", () => {
    const [link, image, code] = walk(readMarkdown("[a](x/$b$c)\n\n![](p$1$.png)\n\n<pre>\\(a\\) $$b$$</pre>"));
    expect(link).toMatchObject({ spans: [{ href: "x/$b$c" }] });
    expect(image).toMatchObject({ source: "p$1$.png" });
    expect(code).toMatchObject({ text: "\\(a\\) $$b$$" });
  });

  test("an item whose number is no number is counted on", () => {
    expect(textOfAll(readHtml('<ol><li value="4">a<li value="e">b</ol>'))).toBe("4. a\n5. b");
  });

  test.each(["> ", "- ", "1. "])("text under 200 levels of %j is kept", (mark) => {
    expect(textOfAll(readMarkdown(`${mark.repeat(200)}deepest\n\nafter`))).toMatch(/deepest\nafter$/);
  });
});

test("damaged copies of PDFs and of every image format end in a result or a named error", async () => {
  const fates = await fatesOfCopies(await soundFiles(["slide"]), { count: 33, seed: 1, scratch: scratchFolder() });
  expect(fates.filter(({ codes }) => codes.some((code) => FAULTS.includes(code)))).toEqual([]);
  expect(fates.map(({ codes }) => codes[0])).toEqual(expect.arrayContaining([undefined, "corrupt-file"]));
});
