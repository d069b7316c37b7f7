/**
 * How soon the next item appears after Enter, in Chromium, with 100,000 items queued. Needs `npm run build`.
 * Each item is on a page of its own that has never been drawn, which is the worst case. The corpus is kept in `.cache/`.
 */
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { loadavg } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { ingest } from "../src/api/index.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { Store } from "../src/corpus/store.ts";
import { submit } from "../src/curate/review/answers.ts";
import { queueDisputes } from "../src/curate/review/disputes.ts";
import { nextItem } from "../src/curate/review/queue.ts";
import { tallies } from "../src/curate/review/summary.ts";
import type { ItemView } from "../src/curate/review/view.ts";
import { median, quantile, sum } from "../src/document/numbers.ts";
import { findChromium } from "../src/io/browser.ts";
import { readText, writeAtomically } from "../src/io/files.ts";
import { serve } from "../src/server/serve.ts";
import { pdfOf, proseOf } from "../test/support/pages.ts";
import { DISORDERED, FORMULA, plant, TABLE } from "../test/support/review.ts";

const [DOCUMENTS, PAGES] = [1000, 100];
const ROOT = ".cache/review-bench";
const TURNS = 30;
/** Milliseconds that the reviewer looks at each item: less than anyone needs. */
const GLANCE = 2000;

/** One ingested PDF, entered a thousand times over, with a dispute on every page. */
async function largeCorpus(root: string): Promise<Store> {
  const [pdf, output] = [join(root, "pages.pdf"), join(root, "corpus")];
  await writeAtomically(pdf, await pdfOf(...Array.from({ length: PAGES }, (_, n) => proseOf(n, 6))));
  await ingest([pdf], { output });
  const store = await Store.open(output);
  store.database.exec(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ${DOCUMENTS - 1})
    INSERT INTO documents SELECT n || id, blob, stem || n, source, format, page_count, split, grouping, worn FROM documents, copies;
    INSERT INTO pages (document, number, width, height, state)
    SELECT documents.id, number, width, height, state FROM documents, pages WHERE documents.id != document`);
  store.database.transaction(() => {
    for (const page of pagesWhere(store, "1")) plant(store, page, [FORMULA, TABLE, DISORDERED][page.id % 3]);
  });
  return store;
}

async function cpuMilliseconds(work: () => unknown): Promise<number> {
  const before = process.cpuUsage();
  await work();
  return sum(Object.values(process.cpuUsage(before))) / 1000;
}

function acceptNext(store: Store): void {
  const { id, version, blocks } = nextItem(store, { reviewer: "library", task: "table" }).item as ItemView;
  submit(store, id, { reviewer: "library", version, contents: blocks.map(({ content }) => content) });
}

/** In the page: presses Enter, and gives the milliseconds until a frame has the next item with its picture. */
async function timeOneTurn(): Promise<number> {
  const [before, start] = [document.querySelector(".desk"), performance.now()];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  do await new Promise(requestAnimationFrame);
  while (before?.isConnected || !document.querySelector<HTMLImageElement>(".sheet img")?.naturalWidth);
  return performance.now() - start;
}

/** In milliseconds. */
type Turn = Record<"wall" | "server" | "browser", number>;

async function turnsInBrowser(url: string): Promise<Turn[]> {
  const browser = await chromium.launch({ executablePath: await findChromium(), args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(url);
  await page.getByLabel("Your name").fill("browser");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => document.querySelector<HTMLImageElement>(".sheet img")?.naturalWidth);
  const devtools = await browser.newBrowserCDPSession();
  const browserTime = async (): Promise<number> =>
    1000 * sum((await devtools.send("SystemInfo.getProcessInfo")).processInfo.map(({ cpuTime }) => cpuTime));
  const times: Turn[] = [];
  for (let turn = 0; turn < TURNS; turn++) {
    await setTimeout(GLANCE);
    const before = await browserTime();
    let wall = 0;
    const server = await cpuMilliseconds(async () => {
      wall = await page.evaluate(timeOneTurn);
    });
    times.push({ wall, server, browser: (await browserTime()) - before });
  }
  await browser.close();
  return times;
}

function print(name: string, times: readonly number[]): void {
  console.log(
    `${name.padEnd(44)} median ${median(times).toFixed(1)} ms, 90th percentile ${quantile(times, 0.9).toFixed(1)} ms`,
  );
}

async function builtOnce(): Promise<Store> {
  const done = join(ROOT, "queued.txt");
  if (!existsSync(done)) {
    await rm(ROOT, { recursive: true, force: true });
    const store = await largeCorpus(ROOT);
    const queueing = await cpuMilliseconds(() => queueDisputes(store));
    await writeAtomically(done, `Queueing every dispute took ${(queueing / 1000).toFixed(1)} s of CPU`);
    store.close();
  }
  console.log(await readText(done));
  await rm(join(ROOT, "corpus", "cache"), { recursive: true, force: true });
  return Store.open(join(ROOT, "corpus"));
}

const store = await builtOnce();
console.log(`${sum(tallies(store).map(({ open }) => open))} items are queued`);
const saves: number[] = [];
for (let turn = 0; turn < TURNS; turn++) saves.push(await cpuMilliseconds(() => acceptNext(store)));
print("Take an item and save its answer (CPU)", saves);
store.close();
const stopped = new AbortController();
const url = await new Promise<string>((onListening, reject) => {
  serve(store.path, { port: 0, signal: stopped.signal, onListening }).catch(reject);
});
const turns = await turnsInBrowser(url).finally(() => stopped.abort());
print(
  "Enter to the next item and its page (wall)",
  turns.map(({ wall }) => wall),
);
print(
  "The same, CPU of the server",
  turns.map(({ server }) => server),
);
print(
  "The same, CPU of all of Chromium",
  turns.map(({ browser }) => browser),
);
console.log(`Load average ${loadavg()[0].toFixed(1)}`);
