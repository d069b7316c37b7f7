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
    ["build:\n\u00a0\u00a0seed:\u00a03", { seed: 3 }],
    ["parsers:\n  a:\n    folder: out\n    pixelsOnly:\n", { parsers: { a: { folder: "out" } } }],
    ["device: CPU", { device: "cpu" }],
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

describe("truth", () => {
  function scored(name: string, truth: string, prediction: string) {
    const root = scratchFolder();
    put(root, `truth/${name}`, truth);
    put(root, "truth/b.md", "More");
    put(root, "mine/a.md", prediction);
    const protocol = name.endsWith(".jsonl") ? "mosaicdoc" : "strict";
    return evaluate(join(root, "mine"), { truth: join(root, "truth"), protocol, jobs: 1 });
  }

  test("with no-break spaces after its markers has its headings and lists", async () => {
    const { pages } = await scored("a.md", "#\u00a0Dues\n\n-\u00a0Rope\n-\u00a0Tar", "# Dues\n\n- Rope\n- Tar");
    expect(pages[0]).toMatchObject({ textEdit: 0, headings: 1 });
  });

  test("from a data frame may have null for what it lacks", async () => {
    const page = '{"id":"a","image":null,"paragraphs":[[{"text":"Dues","box":null}]],"questions":null,"regions":null}';
    expect((await scored("pages.jsonl", page, "Dues")).summary.crr).toBe(1);
  });

  test.each([
    [
      "pages.jsonl",
      '\n{"id":"a","paragraphs":[[{"text":"Dues","box":[0,0,"9",9]}]]}',
      "line 2: paragraphs.0.0.box.2: expected number",
    ],
    ["a.json", "", "a.json is not a Pageloom document"],
  ])("in a faulty %s is refused with the place", async (name, truth, fault) => {
    await expect(scored(name, truth, "Dues")).rejects.toThrow(fault);
  });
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
