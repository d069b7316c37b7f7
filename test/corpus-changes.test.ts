import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { build, exportCorpus, ingest, openCorpus } from "../src/api/index.ts";
import { sha256 } from "../src/io/files.ts";
import { agreeingParsers, pdfOf, proseOf, put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

async function contentsOf(path: string) {
  const corpus = await openCorpus(path);
  const contents = { documents: corpus.documents(), pages: [...corpus.pages("all")] };
  corpus.close();
  return contents;
}

test("a changed file keeps its name and split, also when it is changed back", async () => {
  const root = scratchFolder();
  const output = join(root, "corpus");
  for (const [version, splits] of [
    [1, [0, 0, 1]],
    [2, [1, 0, 0]],
    [1, [1, 0, 0]],
  ] as const) {
    const pdf = await pdfOf(proseOf(version));
    await ingest([put(root, "report.pdf", pdf)], { output, splits: [...splits] });
    const { documents } = await contentsOf(output);
    expect(documents.find(({ name }) => name === "report")?.id).toBe(sha256(pdf));
    expect(documents.filter(({ split }) => split !== "test")).toEqual([]);
  }
});

test("a file that is named like a page of another does not share that page's name", async () => {
  const root = scratchFolder();
  const files = [
    put(root, "report.pdf", await pdfOf(proseOf(1), proseOf(2))),
    put(root, "Report_p2.pdf", await pdfOf(proseOf(3))),
  ];
  for (const [n, inputs] of [files, files.toReversed()].entries()) {
    const output = join(root, `corpus${n}`);
    await ingest(inputs, { output });
    expect(new Set((await contentsOf(output)).pages.map(({ name }) => name.toLowerCase())).size).toBe(3);
  }
});

test("held-out pages stay out of training when exports share a folder, or lie among the inputs", async () => {
  const root = scratchFolder();
  const { docs, ...options } = await agreeingParsers(root, 1);
  await build([docs], { ...options, splits: [0, 0, 1] });
  const output = join(docs, "exported");
  const labels = () => readdirSync(output).filter((name) => name.endsWith(".md"));
  await exportCorpus(options.output, { format: "markdown", split: "all", output });
  expect(labels()).toEqual(["page0.md"]);
  await exportCorpus(options.output, { format: "markdown", output });
  expect(labels()).toEqual([]);
  expect((await exportCorpus(options.output, { split: "test", output })).records.region).toBe(4);
  expect((await ingest([docs], { output: options.output })).ingested).toMatchObject({ added: 0, known: 1 });
});
