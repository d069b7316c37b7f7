import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { textOfAll, walk } from "../src/document/blocks.ts";
import type { Document } from "../src/document/model.ts";
import { Chromium } from "../src/io/browser.ts";
import { sha256 } from "../src/io/files.ts";
import { openSource } from "../src/io/open.ts";
import { paintGallery } from "../src/synth/content/pictures.ts";
import { collectSupply } from "../src/synth/content/supplied.ts";
import { type Made, readManifest } from "../src/synth/dataset.ts";
import { finishBatch } from "../src/synth/finish.ts";
import { loadTypefaces } from "../src/synth/fonts.ts";
import type { Plan } from "../src/synth/plan.ts";
import { Press } from "../src/synth/press.ts";
import { PROGRAMS } from "../src/synth/programs/index.ts";
import { templateProgram } from "../src/synth/programs/template.ts";
import { PAGE_KINDS } from "../src/synth/specification.ts";
import { runCli } from "./support/cli.ts";
import { scratchFolder } from "./support/scratch.ts";

const programs = new Map(Object.entries(PROGRAMS));
let chromium: Chromium;
let press: Press;

beforeAll(async () => {
  const typefaces = await loadTypefaces(true);
  chromium = await Chromium.launch();
  press = new Press(
    chromium,
    { programs, typefaces, gallery: await paintGallery(1), supply: await collectSupply([], () => true) },
    1,
  );
});
afterAll(() => chromium.close());

async function make(...plans: Partial<Plan>[]) {
  const whole = plans.map(
    (plan, index): Plan => ({
      name: `test-${index}`,
      kind: "paper",
      language: "en",
      features: [],
      columns: 1,
      pageCount: 1,
      monochrome: true,
      ...plan,
    }),
  );
  return finishBatch({ ...(await press.print(whole)), dpi: 72, severity: 0.8, tracks: false });
}

function makeFrom(...templates: string[]) {
  for (const source of templates) programs.set(source, templateProgram(source, "template.html"));
  return make(...templates.map((kind) => ({ kind })));
}

function fileOf(outcome: unknown, pattern: RegExp) {
  expect(outcome).not.toHaveProperty("rejected");
  return (outcome as Made).files.find(([path]) => pattern.test(path))?.[1] as string & Uint8Array;
}

const labelOf = (outcome: unknown, pattern = /\.json$/): Document => JSON.parse(fileOf(outcome, pattern));

test("every kind gives a page whose own PDF holds its label's characters", async () => {
  const outcomes = await make(
    ...PAGE_KINDS.map(
      (kind, index): Partial<Plan> => ({
        kind,
        language: index % 2 ? "zh-Hans" : "en",
        columns: PROGRAMS[kind].columns[0],
      }),
    ),
    { kind: "book", language: "zh-Hant", features: ["vertical"] },
  );
  const letters = (text: string) => [...text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "")].sort().join("");
  let compared = 0;
  for (const outcome of outcomes) {
    const { blocks } = labelOf(outcome).pages[0];
    const source = await openSource(fileOf(outcome, /\.pdf$/));
    const glyphs = (await source.page(1)).textLayer()?.glyphs;
    source.close();
    if (/"maths":true|"latex"/.test(JSON.stringify(blocks))) continue;
    expect(letters(String.fromCodePoint(...(glyphs?.code.subarray(0, glyphs.count) ?? [])))).toBe(
      letters(textOfAll(blocks)),
    );
    compared++;
  }
  expect(compared).toBeGreaterThan(6);
  const { relations } = labelOf(outcomes[PAGE_KINDS.indexOf("newspaper")]).pages[0];
  expect(new Set(relations.map(({ type }) => type))).toEqual(new Set(["next", "continues", "captionOf", "inArticle"]));
});

test("requested features are in the labels", async () => {
  const [nested, maths, chart, long] = await make(
    { kind: "report", features: ["nested-table"] },
    { language: "zh-Hans", features: ["maths"] },
    { kind: "slide", features: ["chart"], columns: 2 },
    { kind: "statement", features: ["cross-page"], pageCount: 2 },
  );
  const table = labelOf(nested).pages[0].blocks.find(({ kind }) => kind === "table");
  expect([...walk(table ? [table] : [])].filter(({ kind }) => kind === "table").length).toBeGreaterThan(1);
  expect(fileOf(maths, /\.md$/)).toMatch(/\p{Script=Han}.*\$\$/su);
  const [[id, data]] = Object.entries((chart as Made).samples[0].charts ?? {});
  expect(labelOf(chart).pages[0].blocks.find((block) => block.id === id)).toMatchObject({
    type: "chart",
    text: expect.stringContaining(data.categories[0]),
  });
  const { pages, relations } = labelOf(long, /^documents.*json$/);
  const [earlier, later] = pages.map(({ blocks }) => blocks.find(({ kind }) => kind === "table")?.id);
  expect(relations).toEqual([{ type: "continues", from: later, to: earlier }]);
});

test("a template's markup and slots become its label", async () => {
  const [outcome] =
    await makeFrom(`<style>h1 { color: navy }</style><body data-width=500 data-height=400><header>Head</header>
    <h1>Minutes &lt;b&gt;</h1><ol><li>One <i>more</i><li>Two</ol>
    <table><caption>Sums</caption><tr><th colspan=2>Both<tr><td>1<td>2</table>{{ formula }}`);
  expect(labelOf(outcome).pages[0]).toMatchObject({
    width: expect.closeTo(375, 0),
    blocks: [
      { kind: "header" },
      { kind: "heading", spans: [{ text: "Minutes <b>" }], lines: [{ words: [{ text: "Minutes" }, { text: "<b>" }] }] },
      {
        kind: "list",
        items: [
          { marker: "1.", blocks: [{ spans: [{ text: "One " }, { text: "more", italic: true }] }] },
          { marker: "2." },
        ],
      },
      { kind: "caption" },
      { kind: "table", rows: 2, columns: 2, cells: [{ columnSpan: 2, header: true }, {}, {}] },
      { kind: "formula" },
    ],
  });
});

test("each fault rejects its page, with its reason", async () => {
  const faults = {
    "<p style='margin-left:95%;white-space:nowrap'>Far too long to stay on the page</p>": "clipped",
    "<p>Under this</p><p style='margin-top:-1.6em;font-size:1.1em'>Over that</p>": "text-mismatch|overlapping",
    "<p>Words</p><div style='margin-top:-3em'>{{picture}}</div>": "overlapping",
    "<p>A snake: \u{1F40D}</p>": "missing-glyph",
    "<table><tr><td>1<td>2<tr><td>3</table>": "invalid-table",
    "<style>p::after { content: 'unlabelled' }</style><p>Words</p>": "text-mismatch",
    "<p>Seen</p><p style='visibility:hidden'>Unseen</p>": "text-mismatch",
    "<p>Seen</p><p style='color:white'>Unseen</p>": "text-mismatch",
    "<header>Only a head</header>": "empty",
  };
  expect(await makeFrom(...Object.keys(faults))).toMatchObject(
    Object.values(faults).map((reason) => ({ rejected: { reason: expect.stringMatching(reason) } })),
  );
});

test("a tab runs no script and fetches nothing", async () => {
  let requests = 0;
  const server = createServer((_, response) => response.end(String(++requests))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await new Promise((resolve) => server.once("listening", resolve));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const file = join(scratchFolder(), "picture.svg");
  writeFileSync(file, '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  const tab = await chromium.openTab([], "");
  await tab.show(
    `<img src="file://${file}" onload="document.title='ran'" onerror="document.title='ran'"><img src="${address}">`,
  );
  await tab.print();
  function facts() {
    return [document.title, document.images[0].naturalWidth];
  }
  expect(await tab.run([facts])).toEqual(["Page", 0]);
  expect(requests).toBe(0);
});

test("the commands make a repeatable set from the user's text, and worn tracks of it in the same groups", async () => {
  const cwd = scratchFolder();
  writeFileSync(
    join(cwd, "words.txt"),
    "\ufeffThe user's own words, with 1 < 2 & more.\r\n\r\nA second paragraph.\r\n",
  );
  const synth = (output: string, jobs: string) =>
    runCli(
      [
        "synth",
        "-o",
        output,
        "--count",
        "2",
        "--kinds",
        "book",
        "--languages",
        "en",
        "--text",
        "words.txt",
        "--dpi",
        "110",
        "--jobs",
        jobs,
      ],
      { cwd },
    );
  expect((await synth("one", "1")).status).toBe(0);
  await synth("two", "2");
  const hashes = (folder: string) =>
    ["images", "pdfs", "labels"].flatMap((part) =>
      readdirSync(join(cwd, folder, part)).map((name) => sha256(readFileSync(join(cwd, folder, part, name)))),
    );
  expect(hashes("two")).toEqual(hashes("one"));
  const [clean] = await readManifest(join(cwd, "one"));
  expect(clean.parents).toEqual(["words.txt"]);

  writeFileSync(join(cwd, "broken.png"), "not a picture");
  const { status, stderr } = await runCli(["degrade", "one", "broken.png", "-o", "bench", "--tracks"], { cwd });
  expect([status, stderr]).toEqual([3, expect.stringContaining("broken.png")]);
  const copies = (await readManifest(join(cwd, "bench"))).filter(({ source }) => source?.sha256 === clean.sha256);
  expect(copies.map(({ id, group }) => [id, group])).toEqual(
    ["clean", "worn", "photo"].map((track) => [`${track}/${clean.id}`, clean.group]),
  );
  expect(readFileSync(join(cwd, "bench/labels/photo", `${clean.id}.md`), "utf8")).toContain("own words");
  const scored = await runCli(["eval", "bench/labels", "--truth", "bench/labels", "--protocol", "strict"], { cwd });
  expect(scored.stdout).toMatch(/photo.*simulated/);
});

test("a missing browser is named with its remedy", async () => {
  await expect(Chromium.launch(join(scratchFolder(), "none"))).rejects.toMatchObject({
    code: "missing-dependency",
    hint: expect.stringContaining("--chromium"),
  });
});
