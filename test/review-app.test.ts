import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { exportCorpus, openCorpus, toMarkdown } from "../src/api/index.ts";
import { startCli } from "./support/cli.ts";
import { proseOf } from "./support/pages.ts";
import { DISORDERED, FORMULA, plannedCorpus, TABLE } from "./support/review.ts";
import { press, useReviewers } from "./support/reviewers.ts";
import { scratchFolder } from "./support/scratch.ts";
import { startServer } from "./support/server.ts";

const signedIn = useReviewers();

const shows = (page: Page, task: string) => page.locator(`.desk[data-task=${task}]`).waitFor();

test("a formula, a table and a page are reviewed by keyboard, outlive a reload, and are in the next export", async () => {
  const root = scratchFolder();
  const corpus = await plannedCorpus(root, [FORMULA, TABLE, DISORDERED]);
  const page = await signedIn(await startServer(corpus, { jobs: 1 }), "ann");

  await shows(page, "formula");
  expect(await page.locator(".candidates ins").allTextContents()).toEqual(["mc^3"]);
  await press(page, "2 e End Backspace");
  await page.keyboard.type("{2");
  await page.locator(".preview .invalid").waitFor();
  await press(page, "Control+Enter");
  await page.getByText("cannot be saved").waitFor();
  await page.reload();
  await shows(page, "formula");
  await press(page, "e End }");
  await page.locator(".preview .katex").waitFor();
  await press(page, "Control+Enter");

  await shows(page, "table");
  await press(page, "x");
  await shows(page, "page");
  await press(page, "u");
  await shows(page, "table");
  await press(page, "e Enter");
  await page.keyboard.type("-12.5");
  await press(page, "Enter ArrowUp Shift+ArrowLeft m ArrowDown ArrowDown r ArrowDown d Escape Enter");

  await shows(page, "page");
  await press(page, "2 Shift+K Shift+K j j t h Enter Shift+K Shift+K Shift+ArrowRight Enter");
  await page.getByText("Nothing is waiting").waitFor();
  await page.reload();
  await page.getByText("Nothing is waiting").waitFor();

  await exportCorpus(corpus, { format: "jsonl", jobs: 1 });
  const lines = readFileSync(join(corpus, "export/jsonl/train.jsonl"), "utf8").trim().split("\n");
  const records = lines.map((line) => JSON.parse(line)).filter(({ tier }) => tier === "person");
  const answerOf = (name: string, task: string) =>
    records.find((record) => record.page === name && record.task === task)?.messages[1].content;
  expect(answerOf("page0", "formula")).toBe("$$\nE = mc^{2}\n$$");
  expect(answerOf("page1", "table").replaceAll("\n", "")).toBe(
    '<table><tr><th colspan="2">Sales</th></tr><tr><td>North</td><td>-12.5</td></tr><tr><td>South</td><td>7</td></tr></table>',
  );
  expect(answerOf("page2", "page")).toBe("# A title\n\nThe first part.\n\nThe second part.");
  expect(JSON.parse(answerOf("page2", "layout"))[0]).toEqual({ kind: "heading", box: [100, 250, 902, 325] });
});

test("a label's markup stays text, a stale page is refused, boxes are dragged, and the other views work", async () => {
  const root = scratchFolder();
  const markup = '<img src="x" onerror="document.title=1">';
  const corpus = await plannedCorpus(root, [{ blocks: [[`\\${markup} $\\href{javascript:1}{x}$`, "Other"]] }]);
  const url = await startServer(corpus, { jobs: 1 });
  const [ann, bo] = [await signedIn(url, "ann"), await signedIn(url, "bo")];
  await shows(ann, "text");
  expect(await ann.locator(".preview").textContent()).toContain(markup);
  expect(await ann.locator(".panel :is(img, a)").count()).toBe(0);

  await bo.getByRole("link", { name: "Corpus" }).click();
  await bo.getByRole("link", { name: "page0" }).click();
  await shows(bo, "page");
  await press(ann, "2 Enter");
  await ann.getByText("Nothing is waiting").waitFor();
  await press(bo, "Enter");
  await bo.getByRole("button", { name: "Load again" }).click();
  await bo.locator(".outline").getByText("Other").waitFor();

  await shows(bo, "page");
  const box = async () =>
    (await bo.locator(".box.selected").boundingBox()) as Record<"x" | "y" | "width" | "height", number>;
  const { x, y, width, height } = await box();
  await bo.mouse.move(x + width + 5, y + height + 5);
  await bo.mouse.down();
  await bo.mouse.move(x + width - 45, y + height + 25, { steps: 2 });
  await bo.mouse.up();
  expect(await box()).toMatchObject({ width: expect.closeTo(width - 50, 0), height: expect.closeTo(height + 20, 0) });
  await bo.keyboard.down("Shift");
  await bo.mouse.move(x, y + 200);
  await bo.mouse.down();
  await bo.mouse.move(x + 100, y + 240, { steps: 3 });
  await bo.mouse.up();
  await bo.keyboard.up("Shift");
  await press(bo, "e N e w Control+Enter");
  await bo.getByRole("link", { name: "page0" }).click();
  await bo.locator(".outline li:nth-child(2):last-child").getByText("New").waitFor();

  await bo.getByRole("link", { name: "Progress" }).click();
  await bo.getByRole("cell", { name: "ann" }).waitFor();
  await bo.getByRole("link", { name: "Diagnosis" }).click();
  await bo.frameLocator("iframe").locator("h1").waitFor();
  await bo.getByRole("link", { name: "Parse" }).click();
  await bo.locator("input[type=file]").setInputFiles(join(root, "docs/page0.pdf"));
  await bo.getByText(proseOf(0)[0][0]).waitFor();
});

test("an acknowledged answer survives kill -9", async () => {
  const corpus = await plannedCorpus(scratchFolder(), [FORMULA]);
  const server = startCli(["serve", corpus, "--port", "0", "--jobs", "1"]);
  onTestFinished(() => void server.kill("SIGKILL"));
  const url = await new Promise((resolve) => {
    for (const stream of [server.stdout, server.stderr])
      stream?.on("data", (data) => /http:\S+\d/.test(data) && resolve(/http:\S+\d/.exec(data)?.[0]));
  });
  const post = (path: string, body = {}) =>
    fetch(url + path, { method: "POST", body: JSON.stringify({ reviewer: "ann", ...body }) });
  const { item } = await (await post("/review/next")).json();
  const contents = [{ kind: "formula", latex: "E = mc^2" }];
  expect((await post(`/review/items/${item.id}/answer`, { version: "old", contents })).status).toBe(409);
  expect((await post(`/review/items/${item.id}/answer`, { version: item.version, contents })).status).toBe(200);
  server.kill("SIGKILL");
  await once(server, "exit");
  const reopened = await openCorpus(corpus);
  onTestFinished(() => reopened.close());
  expect([...reopened.pages("train")].map((page) => toMarkdown(page.contents))).toEqual([
    expect.stringContaining("mc^2"),
  ]);
});
