import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { build, exportCorpus, ingest, openCorpus, toMarkdown } from "../src/api/index.ts";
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

test("a label is imported only where it is plain which page it is for, and what it says", async () => {
  const root = scratchFolder();
  const output = join(root, "corpus");
  put(root, "set/pdfs/report.pdf", await pdfOf(proseOf(1)));
  const importing = (inputs: string, labels: string) =>
    ingest([join(root, inputs)], { output, labels: join(root, labels) });
  const label = async () => toMarkdown((await contentsOf(output)).pages[0].contents);
  for (const year of [2022, 2023]) put(root, `years/${year}/report.md`, `Of ${year}`);
  await expect(importing("set/pdfs", "years")).rejects.toThrow("2022/report and 2023/report");
  put(root, "years/report.md", "Exact");
  await importing("set/pdfs", "years");
  expect(await label()).toBe("Exact\n");
  put(root, "set/labels/report.md", Buffer.from("Café", "latin1"));
  await expect(importing("set/pdfs", "set")).rejects.toThrow("not in UTF-8");
  put(root, "set/labels/report.md", "Café");
  const whole = await ingest([join(root, "set")], { output: join(root, "other"), labels: join(root, "set") });
  expect(whole.status.standings).toEqual({ imported: 1 });
});

test("a page that waits for a folder is named as the file that is wanted", async () => {
  const root = scratchFolder();
  const { docs, ...options } = await agreeingParsers(root, 1);
  put(root, "docs/long.pdf", await pdfOf(proseOf(1), proseOf(2)));
  const notices: string[] = [];
  await build([docs], { ...options, onNotice: (notice) => notices.push(notice) });
  expect(notices.join()).toContain("2, such as long_p1.md");
});
