import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { pageOf, paragraph } from "../document/blocks.ts";
import { toDocumentJson } from "../document/json.ts";
import { evaluate } from "./evaluate.ts";

function folderWith(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");
const TEXT = "abcdefghij";
const SLIPPED = "abcdefghiX";

test("missing and failed pages stay in the denominator and are listed", async () => {
  const truth = folderWith({ "a.md": TEXT, "b.md": TEXT, "c.md": TEXT, "d.md": TEXT });
  const huge = `<table>${'<tr><td colspan="1000"><td colspan="1000">'.repeat(600)}`;
  const notices = [];
  const predictions = folderWith({ "a.md": TEXT, "b.md": SLIPPED, "d.md": huge, "see.md": TEXT });
  const result = await evaluate(predictions, { truth, onNotice: (message) => notices.push(message) });
  expect(result).toMatchObject({
    summary: { overall: expect.closeTo(47.5), teds: null },
    missing: ["c"],
    failed: ["d"],
  });
  expect(result.pages[3].problem.code).toBe("limit-exceeded");
  expect(notices).toEqual([expect.stringContaining("has no c.md, while see.md matches no page")]);
});

test("files as Windows and macOS save them give the same scores", async () => {
  const truth = folderWith({ "café.md": "# Title\n\nOne line\nand another" });
  const predictions = folderWith({ ["café.MD".normalize("NFD")]: "\ufeff# Title\r\n\r\nOne line\r\nand another\r\n" });
  expect((await evaluate(predictions, { truth })).summary).toMatchObject({ overall: 100, headings: 1 });
});

test("a prediction is found at any depth, but never borrowed from a namesake", async () => {
  const truth = folderWith({ "a.md": TEXT, "x/b.md": TEXT, "y/b.md": TEXT });
  const { missing } = await evaluate(folderWith({ "a/auto/a.md": TEXT, "x/b.md": TEXT }), { truth });
  expect(missing).toEqual(["y/b"]);
});

test("a JSON label is preferred to its Markdown, so that furniture is optional", async () => {
  const page = pageOf(1, [{ kind: "header", spans: [{ text: "Annual report" }] }, paragraph(TEXT)], "test");
  const truth = folderWith({
    "labels/a.md": TEXT,
    "labels/a.json": toDocumentJson({ name: "a", pages: [page], relations: [] }),
  });
  expect((await evaluate(folderWith({ "a.md": `Annual report\n\n${TEXT}` }), { truth })).summary.overall).toBe(100);
});

test("repeated runs are averaged, as files or as folders", async () => {
  const truth = folderWith({ "a.md": TEXT });
  const files = await evaluate(folderWith({ "a_repeat1.md": TEXT, "a_repeat2.md": SLIPPED }), { truth });
  const folders = await evaluate([folderWith({ "a.md": TEXT }), folderWith({ "a.md": SLIPPED })], {
    truth,
    runs: true,
  });
  for (const { pages } of [files, folders]) expect(pages).toMatchObject([{ overall: expect.closeTo(95), runs: 2 }]);
});

test("a paired comparison sees a small steady loss that the separate intervals hide", async () => {
  const pagesOf = (textOf: (n: number) => string) =>
    folderWith(Object.fromEntries(Array.from({ length: 16 }, (_, n) => [`p${n}.md`, textOf(n)])));
  const whole = TEXT.repeat(10);
  const [truth, before, after] = [() => whole, (n) => whole.slice(5 * n), (n) => whole.slice(5 * n + Math.sign(n))].map(
    pagesOf,
  );
  const result = await evaluate([before, after], { truth });
  const [comparison] = result.comparisons;
  expect(comparison.intervals.overall[1]).toBeGreaterThan(result.summary.overall);
  expect(comparison.differenceIntervals.overall[1]).toBeLessThan(0);
  expect([comparison.worse.length, comparison.better]).toEqual([15, 0]);
  expect(await evaluate([before, after], { truth })).toEqual(result);
});

test("tracks are scored each by itself and count equally in the mean", async () => {
  const truth = folderWith({ "clean/a.md": TEXT, "clean/b.md": TEXT, "photo/a.md": TEXT });
  const { summary, breakdowns } = await evaluate(
    folderWith({ "clean/a.md": TEXT, "clean/b.md": TEXT, "photo/a.md": SLIPPED }),
    { truth },
  );
  expect(breakdowns.track).toMatchObject({
    clean: { count: 2, figures: { overall: 100 } },
    photo: { figures: { overall: 90 } },
  });
  expect(summary.overall).toBeCloseTo(95);
});

test("page names and parser output stay text in the CSV and the report", async () => {
  const name = "=SUM(1,2)<img src=x>.md";
  const table = (cell: string) => `<table><tr><td>kept</td><td>${cell}</td></tr></table>`;
  const truth = folderWith({ [name]: `Some words\n\n${table("1")}\n\n$$x^2$$` });
  const output = scratchFolder();
  const attack =
    '<a href="https://example.org" onclick="go()">2</a><img src="https://example.org/p.png"><script>go()</script>';
  const predictions = folderWith({ [name]: `Some &lt;script&gt; words\n\n${table(attack)}\n\n$$x^3$$` });
  const report = readFileSync((await evaluate(predictions, { truth, output })).report, "utf8");
  expect(report).not.toMatch(/<script|<img|<a |onclick/);
  expect(report).toMatch(/<math.*class="added"|class="added".*<math/s);
  expect(readFileSync(join(output, "pages.csv"), "utf8")).toContain(`,"'=SUM(1,2)<img src=x>",ok,`);
});

test.each([
  ["dp-bench", {}, "No .md truth"],
  [
    "olmocr",
    { "tests.jsonl": `\n${lines({ pdf: "a.pdf", page: 1, id: "1", type: "order", before: "a" })}` },
    "line 2: after",
  ],
  [
    "mosaicdoc",
    { "pages.jsonl": lines({ id: "a", paragraphs: [] }, { id: "a", paragraphs: [] }) },
    "two pages named a",
  ],
] as const)("unusable %s truth is refused with its cause", async (protocol, files, message) => {
  await expect(evaluate(scratchFolder(), { truth: folderWith(files), protocol })).rejects.toThrow(message);
});

describe("olmocr", () => {
  const check = (pdf: string, type: string, text: string) => ({ pdf, page: 1, id: pdf + text, type, text });
  const truthFiles = {
    "text.jsonl": lines(
      check("a.pdf", "present", "one"),
      check("a.pdf", "present", "two"),
      check("a.pdf", "present", "six"),
    ),
    "heads.jsonl": lines(check("sub/b.pdf", "absent", "header")),
  };

  test("overall is the mean over tests files and the added baselines, and a missing page fails even its absent tests", async () => {
    const { summary } = await evaluate(folderWith({ "a.md": "one two" }), {
      truth: folderWith(truthFiles),
      protocol: "olmocr",
    });
    expect(summary).toMatchObject({ passRate: 0.5, overall: expect.closeTo((2 / 3 + 0 + 1 / 2) / 3) });
  });

  test("a test passes when more than half of the repeats pass", async () => {
    const repeats = { "a_pg1_repeat1.md": "one two", "a_pg1_repeat2.md": "one six", "a_pg1_repeat3.md": "one two" };
    const { pages } = await evaluate(folderWith(repeats), { truth: folderWith(truthFiles), protocol: "olmocr" });
    expect(pages.find(({ id }) => id === "a")).toMatchObject({ passRate: 2 / 3, runs: 3 });
  });
});

describe("mosaicdoc", () => {
  const text = [
    "The ferry sailed at dawn",
    "with forty souls aboard.",
    "Markets were quiet today",
    "ahead of the long holiday.",
  ];
  const page = {
    id: "a",
    paragraphs: [text.slice(0, 2), text.slice(2)],
    questions: [
      { id: 1, question: "When?", answer: "at dawn", alternatives: ["dawn"], boxes: [[0, 0, 10, 10]] },
      { id: 2, question: "Which?", answer: ["ferry", "markets"] },
    ],
    regions: [{ category: "text", box: [0, 0, 10, 10] }],
  };
  const score = async (files: Record<string, string>) =>
    evaluate(folderWith(files), { truth: folderWith({ "pages.jsonl": lines(page) }), protocol: "mosaicdoc" });

  test("scores answers, text, order and boxes", async () => {
    const answers = {
      text: [text[2], text[3], text[0], text[1]].join("\n"),
      answers: { 1: { answer: "Dawn", boxes: [[0, 0, 10, 5]] }, 2: ["Markets"] },
      regions: [{ category: "title", box: [0, 0, 10, 10] }],
    };
    const { summary } = await score({ "a.json": JSON.stringify(answers) });
    expect(summary).toMatchObject({
      anls: 1,
      anlsl: 0.75,
      lineF1: 2 / 3,
      paragraphF1: 0,
      localisation: 0.5,
      layoutIou: 0,
    });
  });

  test("takes Markdown for the text alone, and names the fault in an answer file", async () => {
    expect((await score({ "a.md": text.join("\n") })).summary).toMatchObject({
      crr: 1,
      ocrr: 1,
      lineF1: 1,
      paragraphF1: 1,
      anlsl: 0,
    });
    expect((await score({ "a.json": '{"answer": {}}' })).pages[0].problem.message).toContain('"answer"');
  });
});
