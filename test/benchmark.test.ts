import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { type BenchmarkResult, benchmark, evaluate, exportCorpus, qa } from "../src/api/index.ts";
import { typeset, typesetTable } from "../src/curate/qa/typeset.fixture.ts";
import { chatServer, type Reply, type SeenRequest } from "./support/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";
import { wovenCorpus } from "./support/woven-corpus.ts";

const FERRY = [
  ["The ferry sailed at dawn with", "forty souls on board."],
  ["It reached the island by noon,", "as the timetable promised."],
];
const MARKET = [
  ["Markets were quiet on Monday", "ahead of the long holiday."],
  ["Wheat alone gained a little", "ground before the close."],
];
const BRIDGE = [
  ["白沙大桥于六月九日通车，", "全长三公里。"],
  ["大桥总投资十二亿元，", "由县里贷款筹得。"],
];
const TABLE = [
  ["Town", "Cars"],
  ["Leith", "1,200"],
  ["Hull", "350"],
  ["Tyne", "410"],
];

const article = (paragraphs: string[][], left: number) =>
  paragraphs.map((lines, at) => typeset(lines, left, 0.1 + at * 0.1));
const prose = (...paragraphs: string[][]) => paragraphs.map((lines) => lines.join(" ")).join("\n\n");
const htmlRow = (cells: string[]) => `<tr><td>${cells.join("</td><td>")}</td></tr>`;

function scoreOf({ rows }: BenchmarkResult, model: string, figure: string, value?: string) {
  return rows.find((row) => row.figure === figure && row.slice?.value === value)?.scores[model];
}

test("an exported benchmark gives full marks for its own truth, with its articles in any order", async () => {
  const corpus = await wovenCorpus([
    { name: "herald", threads: [article(FERRY, 0.1), article(MARKET, 0.5), [typesetTable(TABLE)]] },
    { name: "weekly", language: "zh", publication: "magazine", threads: [article(BRIDGE, 0.1)] },
  ]);
  await qa(corpus);
  const [bench, output] = [scratchFolder(), scratchFolder()];
  await exportCorpus(corpus, { format: "benchmark", output: bench, jobs: 1 });
  const { questions } = JSON.parse(readFileSync(join(bench, "pages.jsonl"), "utf8").split("\n")[0]);
  const good = await chatServer(({ text }) => {
    const { answer, boxes, contextBoxes } =
      questions.find(({ question }: { question: string }) => text.endsWith(question)) ?? {};
    if (answer) return JSON.stringify({ answer, boxes, contextBoxes });
    return text.includes("转写")
      ? prose(...BRIDGE)
      : prose(MARKET[0], [`<table>${TABLE.map(htmlRow).join("")}</table>`], MARKET[1], ...FERRY);
  });
  const poor = await chatServer(({ text }) =>
    text.includes("Transcribe") ? prose(FERRY[0], MARKET[0], FERRY[1], MARKET[1]) : "I cannot tell.",
  );
  const parsers = { good: { url: good.url, revision: "1" }, poor: { url: poor.url, revision: "1" } };
  const result = await benchmark(bench, { models: ["good", "poor"], parsers, output, jobs: 1 });
  expect(new Set(result.rows.map(({ task }) => task)).size).toBe(4);
  expect(result.rows.filter(({ scores }) => scores.good?.value !== 1)).toEqual([]);
  expect(scoreOf(result, "good", "crr")?.interval).toEqual([1, 1]);
  expect(scoreOf(result, "poor", "anlsl", "table-cell")?.value).toBe(0);
  expect(scoreOf(result, "poor", "paragraphF1", "newspaper")?.value).toBe(0);
  expect(scoreOf(result, "poor", "lineF1", "en")?.value).toBeCloseTo((2 * 4) / (7 + 6));
  expect(result.models[1].unreadable).toBe(questions.length);
  expect((await evaluate(result.models[0].folder, { truth: bench, protocol: "mosaicdoc" })).summary.overall).toBe(1);

  const asked = good.requests.length + poor.requests.length;
  const config = put(output, "settings.yaml", JSON.stringify({ parsers }));
  const { status, stdout } = await runCli([
    "benchmark",
    bench,
    "--models",
    "good,poor",
    "--config",
    config,
    "-o",
    output,
  ]);
  expect([status, good.requests.length + poor.requests.length]).toEqual([0, asked]);
  expect(stdout).toMatch(/OCR, CRR +2 +1\.000 \(1\.000–1\.000\) +0\.\d+ \(/);
});

async function benchmarkOf(...pages: object[]) {
  const bench = scratchFolder();
  put(
    bench,
    "a.png",
    await sharp({ create: { width: 8, height: 8, channels: 3, background: "white" } })
      .png()
      .toBuffer(),
  );
  put(
    bench,
    "b.png",
    await sharp({ create: { width: 9, height: 9, channels: 3, background: "white" } })
      .png()
      .toBuffer(),
  );
  put(bench, "pages.jsonl", pages.map((page) => JSON.stringify(page)).join("\n"));
  const server = await chatServer(answering);
  const output = scratchFolder();
  const run = (more = {}) =>
    benchmark(bench, { models: ["m"], parsers: { m: { url: server.url, retries: 0 } }, output, ...more });
  return { server, run };
}

const answering = (_: SeenRequest): Reply => '{"answer":["dawn"],"boxes":[[10,5,0,0]],"contextBoxes":[]}';
const PAGE = {
  id: "a",
  image: "a.png",
  questions: [
    { id: 1, question: "When?", answer: "dawn", boxes: [[0, 0, 10, 10]], gold: true },
    { id: 2, question: "Where?", answer: "Leith", images: ["a.png", "b.png"] },
  ],
};

test("a run resumes after an outage, and the next one asks a model with no revision again", async () => {
  const { server, run } = await benchmarkOf(PAGE);
  server.script = (request) => (request.text.endsWith("Where?") ? { status: 503 } : answering(request));
  await expect(run()).rejects.toMatchObject({ code: "endpoint-failed" });
  server.script = answering;
  const result = await run();
  expect([scoreOf(result, "m", "anlsl")?.value, scoreOf(result, "m", "localisation")?.value]).toEqual([0.5, 0.5]);
  await run();
  expect(server.requests.map(({ images }) => images.length)).toEqual([1, 2, 2, 1, 2]);
});

test("--gold asks only what people checked, and a refused request scores 0 and is named", async () => {
  const { server, run } = await benchmarkOf(PAGE);
  expect(await run({ gold: true })).toMatchObject({ questions: 1, rows: [{ scores: { m: { value: 1 } } }, {}] });
  await expect(run({ models: ["m", "auto"] })).rejects.toThrow("auto only reads pages");
  server.script = () => ({ status: 413 });
  const result = await run();
  expect([result.models[0].failed.length, scoreOf(result, "m", "anlsl")?.value]).toEqual([2, 0]);
});

test.each([
  [{ image: "../a.png" }, "has no picture at ../a.png"],
  [{ image: "pages.jsonl" }, "has no picture"],
  [{ id: "../a" }, "cannot name a file"],
  [{ paragraphs: [["One"]], threads: [0, 1] }, "one entry of threads"],
])("a page with %j is refused before anything is asked", async (fault, message) => {
  const { server, run } = await benchmarkOf({ ...PAGE, ...fault });
  await expect(run()).rejects.toThrow(message);
  expect(server.requests).toEqual([]);
});
