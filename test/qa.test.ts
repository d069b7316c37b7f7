import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { exportCorpus, qa, remove } from "../src/api/index.ts";
import { allPairs } from "../src/corpus/pairs.ts";
import { barChart } from "../src/curate/qa/prompts/phrasebook.ts";
import { reviewPair } from "../src/curate/qa/review.ts";
import { typeset, typesetChart, typesetTable } from "../src/curate/qa/typeset.fixture.ts";
import { chatServer, type Reply, type SeenRequest } from "./support/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { type TypesetPage, withStore, wovenCorpus } from "./support/woven-corpus.ts";

const OPENED = "The new bridge over the Esk opened on 9 June after four years of work.";
const COST = "It cost £12 million, which the county borrowed.";
const TOLL = "Cars pay a toll of £2, and bicycles cross for nothing at any hour of the day.";
const BUILT = "白沙大桥于六月九日通车，全长三公里，历时四年建成。";
const PRICE = "大桥总投资十二亿元，由县里贷款筹得，小汽车过桥收费十元。";
const [MAY, JUNE, JULY] = [
  ["May", "30"],
  ["June", "45"],
  ["July", "70"],
].map(([label, value]) => ({ label, value }));

const ENGLISH: TypesetPage = {
  name: "herald",
  threads: [
    [typeset(["Bridge opens"], 0.1, 0.05, "headline"), typeset([OPENED, COST, TOLL])],
    [
      typesetTable([
        ["Town", "Cars", "Bicycles"],
        ["Leith", "1,200", "80"],
        ["Hull", "350", "95"],
        ["Tyne", "410", "60"],
      ]),
    ],
    [typesetChart(barChart("Crossings, thousands", [MAY, JUNE, JULY]))],
  ],
};
const CHINESE: TypesetPage = { name: "daily", language: "zh", threads: [[typeset([BUILT, PRICE])]] };

const spans = (question: string, ...own: [string, string][]) => ({
  question,
  reasoning: "Both are stated.",
  spans: own.map(([context, answer]) => ({ context, answer })),
});
const cells = (question: string, cited: string, operation: string, answer: string) => ({
  question,
  cells: cited.split(" "),
  operation,
  answer,
});
const points = (question: string, cited: object[], operation: string, answer: string) => ({
  question,
  points: cited,
  operation,
  answer,
});

/** Every question that must not survive says "invented". */
const CLAIMS = {
  single: [
    spans("When did the bridge over the Esk open?", [OPENED, "9 June"]),
    spans("What invented sum did the bridge cost?", [COST, "£15 million"]),
    spans("Who invented the design of the bridge?", ["It was designed by the county.", "the county"]),
  ],
  multi: [
    spans("What did the Esk bridge cost, and what is the toll?", [COST, "£12 million"], [TOLL, "£2"]),
    spans("What invented tolls do cars and lorries pay?", [TOLL, "£2"], ["Lorries pay £5.", "£5"]),
  ],
  chinese: [spans("白沙大桥全长多少？", [BUILT, "三公里"]), spans("白沙大桥 invented 投资多少？", [PRICE, "二十亿元"])],
  table: [
    cells("How many cars came from Hull?", "B3", "lookup", "350"),
    cells("How many cars came from the three towns in all?", "B2 B3 B4", "sum", "1960"),
    cells("Did more bicycles come from Leith or Tyne?", "C2 C4", "largest", "Leith"),
    cells("Which town sent the most bicycles?", "C2 C3 C4", "largest", "Hull"),
    cells("What invented total of bicycles crossed?", "C2 C3 C4", "sum", "245"),
    cells("What invented number of cars came from Dover?", "B5", "lookup", "410"),
    cells("Which invented town sent the fewest cars?", "B2 B3 B4", "smallest", "Tyne"),
  ],
  chart: [
    points("How many thousand crossings were made in June?", [JUNE], "lookup", "45"),
    points("Which month had the fewest crossings?", [MAY, JUNE, JULY], "smallest", "May"),
    points("What was the trend of crossings from May to July?", [MAY, JUNE, JULY], "trend", "Increasing"),
    points("By what percentage did crossings grow from May to June?", [MAY, JUNE], "percent-change", "50"),
    points("What invented number crossed in May?", [{ ...MAY, value: "70" }], "lookup", "70"),
    points("What invented trend did crossings show?", [MAY, JUNE, JULY], "trend", "falling"),
  ],
};
const HONEST = Object.values(CLAIMS)
  .flat()
  .map(({ question }) => question)
  .filter((question) => !question.includes("invented"));

const scores = (clarity: number) =>
  JSON.stringify({ faults: "", completeness: 5, consistency: 4, conciseness: 5, clarity, reasoning: 5 });

/** A generator that lies as often as not, and a guard that passes everything. */
function scripted({ text, body }: SeenRequest): Reply {
  const schema = JSON.stringify(body.response_format);
  const isChinese = text.includes("白沙");
  if (schema.includes('"summary"')) return '{"summary":"A bridge opened."}';
  if (schema.includes('"supported"')) return JSON.stringify({ evidence: [COST, "Invented."], supported: !isChinese });
  if (schema.includes('"faults"')) return scores(5);
  const kind = (["cells", "points", "reasoning"] as const).find((key) => schema.includes(`"${key}"`));
  const { table, chart, multi, single, chinese } = CLAIMS;
  const claims = kind ? { cells: table, points: chart, reasoning: multi }[kind] : isChinese ? chinese : single;
  return JSON.stringify({ questions: claims });
}

const isGuarding = ({ text }: SeenRequest) => text.includes('{"faults"');
const served = (url: string, more = {}) => ({ url, model: "writer", retries: 0, ...more });
const jsonLines = (path: string) =>
  readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

async function exportedQuestions(corpus: string) {
  const { files } = await exportCorpus(corpus, { format: "benchmark", split: "all", jobs: 1 });
  return jsonLines(join(files[0], "pages.jsonl")).flatMap(({ questions }) => questions);
}

async function asked(pages = [ENGLISH, CHINESE], script = scripted) {
  const [corpus, server] = [await wovenCorpus(pages), await chatServer(script)];
  const run = (more = {}) => qa(corpus, { parsers: { writer: served(server.url, more) }, questions: 8, jobs: 1 });
  return { corpus, server, run };
}

test("a model's invented answers, quotations and sums are never exported, and its honest ones are", async () => {
  const { corpus, run } = await asked();
  const { pairs } = await run();
  const questions = (await exportedQuestions(corpus)).filter(({ generator }) => generator === "writer");
  expect(questions.map(({ question }) => question).sort()).toEqual(HONEST.toSorted());
  expect(Object.keys(pairs.types)).toHaveLength(10);
  expect(pairs.dropped).toMatchObject({
    "answer-not-found": 2,
    "context-not-found": 2,
    "wrong-result": 3,
    "cell-not-found": 1,
    "value-not-found": 1,
  });
  expect(questions.find(({ type }) => type === "table-calculation")).toMatchObject({
    answer: ["1,960"],
    alternatives: ["1960"],
    reasoning: "1,200 + 350 + 410 = 1,960",
  });
  expect(questions[0]).toMatchObject({
    answer: ["9 June"],
    boxes: [[290, 100, 320, 115]],
    spans: [{ places: [{ page: "herald", words: [{ text: "9" }, { text: "June" }] }] }],
  });
  const card = readFileSync(join(corpus, "export/benchmark/all/README.md"), "utf8");
  expect(card).toContain(`${pairs.kept} of ${pairs.proposed} proposed pairs were kept`);
  expect(card).toContain("The labels are model-made");
});

describe("the guard", () => {
  test("is another model, passes only scores above 3, and never a reply that cannot be read", async () => {
    const [corpus, writer] = [await wovenCorpus([ENGLISH]), await chatServer(scripted)];
    const judge = await chatServer((request) => {
      const pair = isGuarding(request) ? request.text.slice(request.text.lastIndexOf("</input>")) : "";
      if (pair.includes("When did the bridge")) return scores(3);
      if (pair.includes("came from Hull")) return "All fine: 5, 5, 5, 5, 5";
      if (pair.includes("made in June")) return request.body.temperature === 0 ? scores(6) : scores(4);
      return scripted(request);
    });
    const parsers = {
      writer: served(writer.url),
      alias: served(writer.url),
      judge: served(judge.url, { model: "other" }),
    };
    const { roles, pairs, unreadable } = await qa(corpus, { parsers, questions: 8, vision: "writer", jobs: 1 });
    expect(roles).toMatchObject({ generator: "writer", guard: "judge", discriminator: "judge" });
    expect([pairs.dropped["low-clarity"], pairs.dropped["guard-unreadable"], unreadable]).toEqual([1, 1, { judge: 1 }]);
    expect(judge.requests.filter(({ text }) => text.includes("came from Hull"))).toHaveLength(3);
    expect(pairs.types["chart-value"]).toBe(1);
    expect(writer.requests.some(isGuarding)).toBe(false);
    expect(
      writer.requests.filter(({ images }) => images.length > 0).map(({ text }) => text.includes("Crossings")),
    ).toEqual([true, true]);
    await expect(qa(corpus, { parsers, generator: "writer", guard: "alias" })).rejects.toThrow("approve its mistakes");
  });
});

test("a question that another page has already is dropped", async () => {
  const { run } = await asked([CHINESE, { ...CHINESE, name: "reprint" }]);
  expect(await run()).toMatchObject({ asked: 2, pairs: { kept: 1, dropped: { duplicate: 1 } } });
});

test("an outage resumes where it stopped, and replies outlast a run only with a revision", async () => {
  const { corpus, server, run } = await asked([CHINESE], (request) =>
    isGuarding(request) ? { status: 503 } : scripted(request),
  );
  await expect(run()).rejects.toMatchObject({ code: "endpoint-failed" });
  server.script = scripted;
  const requestsOf = async (more = {}) => {
    server.requests.length = 0;
    expect((await run(more)).pairs.kept).toBe(1);
    return server.requests.length;
  };
  expect([await requestsOf(), await requestsOf()]).toEqual([1, 4]);
  expect([await requestsOf({ revision: "1" }), await requestsOf({ revision: "1" })]).toEqual([4, 0]);
  expect(await qa(corpus)).toMatchObject({ untouched: 1, pairs: { kept: 1 } });
});

test("a refused passage is named, and the rest of its page goes on", async () => {
  const { run } = await asked([ENGLISH], (request) =>
    request.text.includes(TOLL) ? { status: 400, text: "too long" } : scripted(request),
  );
  expect(await run()).toMatchObject({ failed: [{ page: "herald" }], pairs: { types: { "chart-value": 1 } } });
});

test("corrections are exported as gold, and no later run changes their page", async () => {
  const { corpus, server, run } = await asked();
  await run();
  await withStore(corpus, (store) => {
    const [date, both] = [...allPairs(store, "all")].filter(({ dropped }) => !dropped);
    expect(() => reviewPair(store, date.id, { reviewer: "r", answer: ["10 June"] })).toThrow("is not printed");
    reviewPair(store, date.id, { reviewer: "r", answer: ["on 9 june"] });
    reviewPair(store, both.id, { reviewer: "r", reject: true });
  });
  server.script = () => "{}";
  expect(await run()).toMatchObject({ untouched: 1, pairs: { gold: 1, dropped: { rejected: 1 } } });
  const questions = await exportedQuestions(corpus);
  expect(questions.filter(({ gold }) => gold)).toMatchObject([
    { answer: ["on 9 June"], boxes: [[275, 100, 320, 115]] },
  ]);
  expect(questions.map(({ type }) => type)).not.toContain("multi-span");
});

test("training data holds the train split alone, and a benchmark the test split", async () => {
  const { corpus, run } = await asked([ENGLISH, { ...CHINESE, split: "train" }]);
  await run();
  const [file] = (await exportCorpus(corpus, { format: "qa", jobs: 1 })).files;
  const messages = [{ content: "<image>白沙大桥全长多少？" }, { role: "assistant", content: "三公里" }];
  expect(jsonLines(file)).toMatchObject([{ split: "train", images: ["images/daily.jpg"], messages }]);
  expect(["daily", "herald"].map((name) => existsSync(join(file, `../images/${name}.jpg`)))).toEqual([true, false]);
  const [folder] = (await exportCorpus(corpus, { format: "benchmark", jobs: 1 })).files;
  expect(jsonLines(join(folder, "pages.jsonl")).map(({ id }) => id)).toEqual(["herald"]);
  await expect(exportCorpus(corpus, { format: "qa", split: "all" })).rejects.toThrow("never exported from all");
  await expect(exportCorpus(corpus, { format: "benchmark", split: "probe" })).rejects.toThrow("in its probe split");
});

test("a corpus with no test page is by default a benchmark or training data, but never both", async () => {
  for (const [first, second, split] of [
    ["benchmark", "qa", "train"],
    ["qa", "benchmark", "all"],
  ] as const) {
    const corpus = await wovenCorpus([{ ...ENGLISH, split: "train" }]);
    await qa(corpus, { jobs: 1 });
    expect((await exportCorpus(corpus, { format: first, jobs: 1 })).records.question).toBe(5);
    await expect(exportCorpus(corpus, { format: second })).rejects.toThrow("has been exported");
    expect((await exportCorpus(corpus, { format: second, split, jobs: 1 })).records.question).toBe(5);
  }
});

test("an article across documents is asked about whole, and what was made of it goes with either document", async () => {
  const [start, rest] = [typeset([OPENED, COST]), typeset([TOLL])];
  const { corpus, run } = await asked([
    { name: "front", threads: [[start]] },
    { name: "inside", threads: [[rest]] },
  ]);
  await withStore(corpus, ({ database }) =>
    database.run(
      "INSERT INTO woven_joins (page, element, next_page, next_element, evidence) VALUES (1, ?, 2, ?, 'jump')",
      start.id,
      rest.id,
    ),
  );
  await run();
  const across = (await exportedQuestions(corpus)).find(({ type }) => type === "multi-span");
  expect([across.images, across.boxes]).toEqual([["images/front.jpg", "images/inside.jpg"], undefined]);
  await remove(corpus, ["inside"], { jobs: 1 });
  expect(readFileSync(join(corpus, "export/benchmark/all/pages.jsonl"), "utf8")).not.toContain("toll");
  expect(readFileSync(join(corpus, "corpus.db"), "latin1")).not.toContain("bicycles cross");
});

test("the command makes table questions with no model, and refuses one that is not configured", async () => {
  const corpus = await wovenCorpus([ENGLISH]);
  const { status, stdout, stderr } = await runCli(["qa", corpus]);
  expect([status, stdout, stderr]).toEqual([
    0,
    expect.stringContaining("5 of 5 kept"),
    expect.stringContaining("only tables"),
  ]);
  await expect(qa(corpus, { generator: "qwen" })).rejects.toThrow('no served model called "qwen"');
});
