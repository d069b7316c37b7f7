// How many pages a second one coordinator can cross-check when its steps take no time: the real command, store, BullMQ
// and Redis, with a worker that replays the real results of one page.
//   npm run build && npx tsx bench/scale/throughput.ts [pages of the shorter kind]
import { equal } from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { readFile, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { serialize } from "node:v8";
import { crosscheck, ingest, Workers } from "../../src/api/index.ts";
import { statusOf } from "../../src/corpus/status.ts";
import { extractPages } from "../../src/io/pdf/extract.ts";
import { pdfOf, proseOf } from "../../test/support/pages.ts";
import { redisServer } from "../../test/support/services.ts";
import { timeNode } from "../support/usage.ts";
import { cpuOf, multiply, questionOf, scratch, tamper } from "./support.ts";

const [root, most, redis] = [scratch(), Number(process.argv[2] ?? 20_000), await redisServer()];

const KINDS = {
  "one paragraph": { pages: most, pdf: await pdfOf(proseOf(1, 1)) },
  "a book's page": { pages: most / 2, pdf: (await extractPages(await readFile("samples/book.pdf"), ["1"]))[0] },
};

/** Cross-checks a corpus with the default parsers, and gives each step's result. */
async function recorded(corpus: string): Promise<Map<string, unknown>> {
  const [workers, answers] = [new Workers(1), new Map<string, unknown>()];
  for (const pool of [workers.threads, workers.processes]) {
    const run = pool.run.bind(pool);
    pool.run = (step, input, options) =>
      run(step, input, options).then((output) => {
        answers.set(questionOf(step, input), output);
        return output as never;
      });
  }
  await crosscheck(corpus, { workers }).finally(() => workers.close());
  return answers;
}

const rows: Record<string, object> = {};
for (const [kind, { pages, pdf }] of Object.entries(KINDS)) {
  const [file, corpus, recording] = ["page.pdf", kind, "recording"].map((name) => join(root, name));
  await writeFile(file, pdf);
  await ingest([file], { output: corpus, splits: [1, 0, 0] });
  const answers = await recorded(corpus);
  await writeFile(recording, serialize(answers));
  await tamper(corpus, (store) => {
    store.database.exec(`UPDATE pages SET checked = NULL, standing = 'pending';
      DELETE FROM verdicts; DELETE FROM elements; DELETE FROM results`);
    multiply(store, "page", pages - 1);
  });
  const worker = fork(new URL("instant-worker.ts", import.meta.url), [redis.url, recording]);
  await once(worker, "message");
  const before = [worker.pid as number, redis.pid()].map(cpuOf);
  const used = await timeNode(["dist/cli/main.js", "crosscheck", corpus, "--queue", redis.url]);
  const [ofWorker, ofRedis] = [worker.pid as number, redis.pid()].map((pid, at) => cpuOf(pid) - before[at]);
  worker.disconnect();
  await once(worker, "exit");
  equal(await tamper(corpus, (store) => statusOf(store).standings.pending ?? 0), 0);
  const perPage = (amount: number): number => Number((amount / pages).toPrecision(2));
  rows[kind] = {
    pages,
    "steps a page": answers.size,
    "kB stored a page": perPage((await stat(join(corpus, "corpus.db"))).size / 1000),
    "pages a CPU second": Math.round(pages / used.cpuSeconds),
    "pages a second": Math.round(pages / used.seconds),
    "peak MB": used.megabytes,
    "Redis, ms a page": perPage(1000 * ofRedis),
    "worker, ms a page": perPage(1000 * ofWorker),
  };
}
console.table(rows);
await redis.stop();
