import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parquetReadObjects } from "hyparquet";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { build, crosscheck, exportCorpus, ingest, openCorpus, remove } from "../src/api/index.ts";
import { decide } from "../src/corpus/labels.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { splitOf } from "../src/corpus/splits.ts";
import { Store } from "../src/corpus/store.ts";
import { sha256 } from "../src/io/files.ts";
import { rasterPipeline } from "../src/io/images/codec.ts";
import { openSource } from "../src/io/open.ts";
import { agreeingParsers, markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

async function pictureOf(pdf: Uint8Array) {
  const source = await openSource(pdf);
  return rasterPipeline(await (await source.page(1)).render({ scale: 2 }));
}

async function documentsIn(path: string) {
  const corpus = await openCorpus(path);
  const documents = Object.fromEntries(corpus.documents().map((document) => [document.name, document]));
  corpus.close();
  return documents;
}

const recordsIn = (corpus: string) =>
  readFileSync(join(corpus, "export/jsonl/train.jsonl"), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe("ingest", () => {
  test("a JPEG and a crooked rescan join their original's split, other pages stand alone, and a blank one is set aside", async () => {
    const root = scratchFolder();
    const original = await pdfOf(proseOf("original", 5));
    put(root, "docs/a-original.pdf", original);
    put(root, "docs/b-copy.JPG", await (await pictureOf(original)).jpeg({ quality: 40 }).toBuffer());
    const crooked = await (await pictureOf(original)).rotate(1.3, { background: "white" }).blur(0.8).png().toBuffer();
    put(
      root,
      "docs/c-rescan.png",
      await sharp(crooked).extend({ left: 60, background: "white" }).linear(0.8, 20).png().toBuffer(),
    );
    for (const n of [1, 2, 3]) put(root, `docs/other${n}.pdf`, await pdfOf(proseOf(n, 5)));
    put(root, "docs/empty.pdf", await pdfOf([]));
    const { status } = await ingest([join(root, "docs")], { output: join(root, "corpus"), splits: [1, 1, 1] });
    expect(status).toMatchObject({ duplicates: { exact: 0, near: 2 }, states: { usable: 6, blank: 1 } });
    const documents = await documentsIn(join(root, "corpus"));
    expect(new Set(["a-original", "b-copy", "c-rescan"].map((name) => documents[name].split)).size).toBe(1);
  });

  test("a page shared by documents of two splits is usable in only one, and chains nothing", async () => {
    const root = scratchFolder();
    const splits = [];
    for (let n = 0; n < 4; n++) {
      const pdf = await pdfOf(proseOf("disclaimer"), proseOf(n), proseOf(n + 100));
      splits.push(splitOf(sha256(pdf), { seed: 0, shares: [1, 1, 1] }));
      put(root, `docs/report${n}.pdf`, pdf);
    }
    const { status } = await ingest([join(root, "docs")], { output: join(root, "corpus"), splits: [1, 1, 1] });
    expect(Object.values(await documentsIn(join(root, "corpus"))).map(({ split }) => split)).toEqual(splits);
    expect(status.duplicates.exact).toBe(3);
    expect(status.states.withheld).toBe(splits.filter((split) => split !== splits[0]).length);
  });

  test("--group-by keeps documents together, and a split outlasts a change of seed", async () => {
    const root = scratchFolder();
    for (let n = 0; n < 5; n++) put(root, `docs/acme-${n}.pdf`, await pdfOf(proseOf(n)));
    const output = join(root, "corpus");
    await ingest([join(root, "docs")], { output, splits: [1, 1, 1], groupBy: "^[a-z]+" });
    const before = (await documentsIn(output))["acme-0"].split;
    put(root, "docs/acme-9.pdf", await pdfOf(proseOf(9)));
    await ingest([join(root, "docs")], { output, seed: 5 });
    expect(Object.values(await documentsIn(output)).map(({ split }) => split)).toEqual(Array(6).fill(before));
  });

  test("imported Markdown is the label, as saved on Windows too, and importing it again changes nothing", async () => {
    const root = scratchFolder();
    put(root, "docs/two pages.pdf", await pdfOf(proseOf(1), proseOf(2)));
    put(root, "truth/Two Pages_p2.MD", "\ufeff# True\r\n\r\nText\r\n");
    const options = { output: join(root, "corpus"), labels: join(root, "truth") };
    for (const _ of [1, 2])
      expect((await ingest([join(root, "docs")], options)).status.standings).toEqual({ imported: 1, pending: 1 });
    await exportCorpus(options.output, { format: "markdown", split: "all", output: join(root, "out") });
    expect(readFileSync(join(root, "out/two pages_p2.md"), "utf8")).toBe("# True\n\nText\n");
    const store = await Store.open(options.output);
    const [page] = pagesWhere(store, "number = 2");
    expect(page.revision).toBe(1);
    expect(() => decide(store, { ...page, revision: 0 }, { source: "person", contents: null })).toThrow(/has changed/);
    store.close();
  });

  test("a folder with other files is not made a corpus, nor is a corpus opened by two pipelines or an older release", async () => {
    const root = scratchFolder();
    const { docs, output } = await agreeingParsers(root, 1);
    await expect(ingest([docs], { output: docs })).rejects.toMatchObject({ code: "would-overwrite" });
    const store = await Store.open(output, { create: true });
    store.lease();
    await expect(ingest([docs], { output })).rejects.toMatchObject({ code: "corpus-busy" });
    store.database.exec("PRAGMA user_version = 99");
    store.close();
    await expect(openCorpus(output)).rejects.toMatchObject({ code: "newer-format" });
  });
});

describe("cross-checking", () => {
  test("pages wait for an expert that has not run, but only those in dispute", async () => {
    const root = scratchFolder();
    const { docs, ...options } = await agreeingParsers(root, 2);
    put(root, "a/page1.md", markdownOf(proseOf(1)).replace("-", ""));
    for (const n of [0, 1]) rmSync(join(root, `c/page${n}.md`));
    expect((await build([docs], options)).status.standings).toEqual({ easy: 1, pending: 1 });
    put(root, "c/page1.md", markdownOf(proseOf(1)));
    const { status, crosschecked } = await crosscheck(options.output);
    expect([status.standings, crosschecked.checked]).toEqual([{ easy: 1, medium: 1 }, 1]);
  });

  test("probe and test pages never reach the training export", async () => {
    const root = scratchFolder();
    const { docs, ...options } = await agreeingParsers(root, 6);
    const { status } = await build([docs], { ...options, splits: [1, 1, 1] });
    const train = Object.values(await documentsIn(options.output)).filter(({ split }) => split === "train");
    expect([status.accepted, train.length > 0 && train.length < 6]).toEqual([6, true]);
    expect(new Set(recordsIn(options.output).map(({ page }) => page))).toEqual(new Set(train.map(({ name }) => name)));
    await expect(exportCorpus(options.output, { split: "all" })).rejects.toMatchObject({ code: "usage" });
  });

  test("a disputed page yields its agreed crops, in JSONL and Parquet, and the report shows the dispute as text", async () => {
    const root = scratchFolder();
    const { docs, ...options } = await agreeingParsers(root, 1);
    for (const [n, parser] of [..."abc"].entries())
      put(root, `${parser}/page0.md`, markdownOf(proseOf(0)).replace(/-\d+/, `\\<script>${n}`));
    const { report, exports } = await build([docs], options);
    const records = recordsIn(options.output);
    expect(records.map(({ task, messages }) => [task, messages[1].content])).toEqual(
      proseOf(0)
        .slice(1)
        .map((lines) => ["region", lines.join(" ")]),
    );
    const picture = readFileSync(join(options.output, "export/jsonl", records[0].images[0]));
    expect((await sharp(picture).metadata()).height).toBeLessThan(150);
    const [row] = await parquetReadObjects({
      file: new Uint8Array(readFileSync(exports["parquet train"].files[0])).buffer,
      utf8: false,
    });
    expect([row.messages, Buffer.from(row.images[0].bytes)]).toEqual([records[0].messages, picture]);
    expect(readFileSync(report, "utf8")).toMatch(/<ins>[^<]*&lt;/);
    expect(readFileSync(report, "utf8")).not.toContain("<script");
  });
});

test("remove leaves nothing of a document in the corpus, and a later build does not bring it back", async () => {
  const root = scratchFolder();
  const { docs, ...options } = await agreeingParsers(root, 2);
  await build([docs], options);
  const id = sha256(readFileSync(join(docs, "page1.pdf")));
  expect((await remove(options.output, [join(docs, "page1.pdf")])).removed).toEqual(["page1"]);
  const files = readdirSync(options.output, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const holding = (text: string) => files.filter((path) => existsSync(path) && readFileSync(path).includes(text));
  expect(holding(proseOf(0)[0][0])).not.toEqual([]);
  expect([...holding(proseOf(1)[0][0]), ...files.filter((path) => path.includes(id.slice(0, 16)))]).toEqual([]);
  expect((await build([docs], options)).ingested).toMatchObject({ added: 0, withdrawn: 1 });
  expect((await build([docs], { ...options, readmit: true })).status.accepted).toBe(2);
});
