import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { buildOptions } from "../src/api/build.ts";
import { evaluate, exportCorpus, ingest, parseFiles, remove } from "../src/api/index.ts";
import { readSettings } from "../src/api/settings.ts";
import { markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

describe("a settings file", () => {
  const read = (text: string | Buffer) =>
    readSettings(put(scratchFolder(), "pageloom.yaml", text), "build", { build: async () => buildOptions });

  test.each([
    ["\ufeffjobs: 2\r\n", { jobs: 2 }],
    ['jobs: "2"', { jobs: 2 }],
    ["jobs:\nbuild:\n", {}],
    ["# nothing yet\n", {}],
    ["build:\n  password: 0123", { password: "0123" }],
    ["experts: text, ocr\nsplits: 90,5,5", { experts: ["text", "ocr"], splits: [90, 5, 5] }],
    ["build:\n  <<: { seed: 3 }", { seed: 3 }],
  ])("%j means what its flags would", async (text, settings) => {
    expect(await read(text)).toEqual(settings);
  });

  test("in UTF-16, or with a wrong value, is refused with the cause", async () => {
    await expect(read(Buffer.from("\ufeffjobs: 2", "utf16le"))).rejects.toThrow("is not in UTF-8");
    await expect(read("jobs: many")).rejects.toThrow("pageloom.yaml: jobs");
  });
});

test("a prediction in another encoding fails its page, and is not scored as garbled text", async () => {
  const root = scratchFolder();
  put(root, "truth/a.md", "Café");
  put(root, "mine/a.md", Buffer.from("Café", "latin1"));
  const { pages } = await evaluate(join(root, "mine"), { truth: join(root, "truth"), jobs: 1 });
  expect(pages[0]).toMatchObject({ status: "failed", problem: { message: expect.stringContaining("not in UTF-8") } });
});

test("a rule for grouping that matches no document is refused before any split is given", async () => {
  const root = scratchFolder();
  const inputs = [put(root, "a.pdf", await pdfOf(proseOf(0)))];
  await expect(ingest(inputs, { output: join(root, "corpus"), groupBy: "folders" })).rejects.toThrow("finds nothing");
});

test("names with spaces, CJK, decomposed accents and upper-case extensions match from parsing to removal", async () => {
  const root = scratchFolder();
  const names = ["年度 报告 #1", "Résumé 100%"];
  for (const [n, name] of names.entries()) {
    put(root, `my docs/${name.normalize("NFD")}.PDF`, await pdfOf(proseOf(n)));
    put(root, `my labels/${name}.MD`, markdownOf(proseOf(n)));
  }
  const [docs, labels, corpus, parsed] = ["my docs", "my labels", "语料 ?", "out"].map((name) => join(root, name));
  const { files } = await parseFiles([docs], { parser: `folder:${labels}`, output: parsed, jobs: 1 });
  expect(files.map(({ problems }) => problems)).toEqual([[], []]);
  expect((await evaluate(parsed, { truth: labels, jobs: 1 })).summary.textEdit).toBe(0);
  expect((await ingest([docs], { output: corpus, labels, jobs: 1 })).status.accepted).toBe(2);
  await remove(corpus, [`${names[1]}.PDF`], { jobs: 1 });
  await exportCorpus(corpus, { format: "markdown", split: "all", output: join(root, "kept") });
  expect(readdirSync(join(root, "kept"))).toContain(`${names[0]}.md`);
  expect(readdirSync(join(root, "kept")).filter((name) => name.endsWith(".md"))).toHaveLength(1);
});
