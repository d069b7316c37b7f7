import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import sharp from "sharp";
import { afterEach, expect, it, vi } from "vitest";
import { build, estimateBuild, exportCorpus } from "../src/api/index.ts";
import { rectangle, show } from "../src/io/pdf/pdf.fixture.ts";
import { chatServer } from "./support/chat-server.ts";
import { BODY, PRINT, reportIn, TITLE } from "./support/report-page.ts";
import { scratchFolder } from "./support/scratch.ts";

const MARKDOWN = `# ${TITLE}\n\n${BODY}`;
const DOCTAGS = `<doctag><title><loc_50><loc_40><loc_163><loc_53>${TITLE}</title><text><loc_50><loc_76><loc_315><loc_90>${BODY}</text></doctag>`;

afterEach(() => vi.unstubAllEnvs());

async function setUp(pages: string | string[] = PRINT) {
  const folder = scratchFolder();
  const [inputs, output] = [join(folder, "in"), join(folder, "corpus")];
  await mkdir(inputs);
  await reportIn(inputs, pages);
  const common = { output, splits: [1, 0, 0], jobs: 1, target: "model", experts: ["text"] };
  return {
    inputs,
    output,
    common,
    run: (parsers: object, more = {}) => build([inputs], { ...common, parsers: parsers as never, ...more }),
  };
}

async function rowsOf(file: string) {
  return (await readFile(file, "utf8"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

it("leaves pages pending through an outage, and keeps a revision's raw answers", async () => {
  const { run } = await setUp();
  const server = await chatServer([{ status: 503 }]);
  const model = { url: server.url, retries: 0, revision: "a" };
  expect((await run({ model })).status.standings).toEqual({ pending: 1 });
  server.script = () => MARKDOWN;
  expect((await run({ model })).status.standings).toEqual({ easy: 1 });
  // Another witness has the page decoded afresh, from the answer that is stored.
  expect((await run({ model: { ...model, witness: "other" } })).crosschecked.checked).toBe(1);
  expect(server.requests).toHaveLength(2);
  await run({ model: { ...model, revision: "b" } });
  expect(server.requests).toHaveLength(3);
});

it("keeps the answers of a model with no revision for one run and its resumption", async () => {
  const { run } = await setUp();
  const [target, expert] = [await chatServer([MARKDOWN]), await chatServer([{ status: 503 }, MARKDOWN])];
  const parsers = { model: { url: target.url }, other: { url: expert.url, retries: 0, dialect: "wevisdoc" } };
  const asked = async () => run(parsers, { experts: ["other"] }).then(() => target.requests.length);
  expect([await asked(), await asked(), await asked()]).toEqual([1, 1, 2]);
});

it("gives no second vote to a fallback, nor to a second server of one model", async () => {
  const { run } = await setUp();
  const [loops, sound] = [await chatServer([{ loop: "and so on " }]), await chatServer([MARKDOWN])];
  const fallenBack = await run({ model: { url: loops.url } }, { target: "text", experts: ["model"] });
  const twins = await run({ model: { url: sound.url }, twin: { url: sound.url } }, { experts: ["twin"] });
  expect([fallenBack.status.standings, twins.status.standings]).toEqual([{ hard: 1 }, { hard: 1 }]);
});

it("asks the target once, and stores no key, address or command", async () => {
  vi.stubEnv("TEST_KEY", "sk-secret");
  const { run, output } = await setUp();
  const server = await chatServer([{ text: "Annual", end: "length" }]);
  const command = [process.execPath, "-e", `console.log(${JSON.stringify(MARKDOWN)}) // unstored`, "{image}"];
  const { status } = await run(
    { model: { url: server.url, keyEnv: "TEST_KEY" }, mine: { command } },
    { experts: ["text", "mine"] },
  );
  expect([server.requests.length, status.standings]).toEqual([1, { medium: 1 }]);
  const files = (await readdir(output, { recursive: true, withFileTypes: true })).filter((entry) => entry.isFile());
  const stored = (await Promise.all(files.map((file) => readFile(join(file.parentPath, file.name), "latin1")))).join(
    "",
  );
  expect(["truncated", "sk-secret", "unstored", server.url].map((text) => stored.includes(text))).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

it("exports in a dialect's prompts, picture sizes and syntax", async () => {
  const { run, output } = await setUp();
  await run({ model: { url: (await chatServer([DOCTAGS])).url, dialect: "doctags" } });
  const exported = async (name: string, task: string, parsers = {}) => {
    const [file] = (await exportCorpus(output, { for: name, parsers, jobs: 1 })).files;
    const row = (await rowsOf(file)).find((each) => each.task === task);
    const { width, height } = row
      ? await sharp(join(dirname(file), row.images[0])).metadata()
      : { width: 0, height: 0 };
    return [width, height, ...(row?.messages.map(({ content }: { content: string }) => content) ?? [])];
  };
  expect(await exported("mineru", "layout")).toEqual([
    1036,
    1036,
    "You are a helpful assistant.",
    "<image>\nLayout Detection:",
    expect.stringMatching(/^<\|box_start\|>\d{3} .*title/),
  ]);
  expect(await exported("doctags", "page")).toEqual([
    1200,
    1600,
    "<image>Convert this page to docling.",
    expect.stringMatching(/^<doctag><title><loc_/),
  ]);
  expect(await exported("paddleocr-vl", "page")).toEqual([0, 0]);
  const parsers = { ours: { url: "http://localhost/v1", dialect: "olmocr", prompt: "Read." } };
  expect(await exported("ours", "page", parsers)).toEqual([
    966,
    1288,
    "Read.<image>",
    expect.stringContaining(`---\n${MARKDOWN}`),
  ]);
  await expect(exportCorpus(output, { for: "minerU" })).rejects.toThrow(/neither a dialect/);
});

it("exports a chart's table only when two models agree on it", async () => {
  const bars = [60, 110, 90].map(
    (height, n) =>
      `${rectangle(120 + 70 * n, 500 - height, 160 + 70 * n, 500)} f ${show(`${2021 + n}`, 128 + 70 * n, 514, { size: 8 })}`,
  );
  const { run } = await setUp(`${PRINT} 100 300 m 420 300 l S 100 300 m 100 480 l S ${bars.join(" ")}`);
  const reading = (value: number) =>
    JSON.stringify({ type: "chart", content: `| Year | Sales |\n| --- | --- |\n| 2021 | ${value} |` });
  const analyst = async (model: string, value: number) => ({
    model,
    url: (await chatServer(({ body }) => (body.response_format ? reading(value) : MARKDOWN))).url,
  });
  const figures = async (value: number) => {
    const { exports } = await run(
      { model: await analyst("a", 60), other: await analyst("b", value) },
      { experts: ["text", "other"], analyseFigures: true },
    );
    return (await rowsOf(exports["jsonl train"].files[0])).filter(({ task }) => task === "figure");
  };
  expect(await figures(60)).toMatchObject([{ messages: [{}, { content: reading(60) }] }]);
  expect(await figures(61)).toEqual([]);
});

it("estimates a build from a few pages, and names an endpoint that does not answer", async () => {
  const { inputs, output, common } = await setUp(
    Array.from({ length: 40 }, (_, n) => PRINT + show(`Part ${n}`, 60, 300)),
  );
  const [up, down] = [await chatServer([MARKDOWN]), await chatServer([{ status: 401 }])];
  const parsers = { model: { url: up.url }, down: { url: down.url } };
  const estimate = await estimateBuild([inputs], { ...common, parsers, experts: ["text", "down"] });
  expect(estimate).toMatchObject({
    pages: 40,
    sampled: 4,
    parsers: [
      { name: "model", outputTokens: 40 * Math.ceil(MARKDOWN.length / 4) },
      { name: "down", problem: { code: "endpoint-failed" } },
    ],
  });
  expect([up.requests.length, estimate.hours > 0, estimate.diskBytes > 100_000, existsSync(output)]).toEqual([
    4,
    true,
    true,
    false,
  ]);
});
