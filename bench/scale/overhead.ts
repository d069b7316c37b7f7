// What a queue and a bucket add to OCR work: scanned pages are ingested and cross-checked here, and then on a worker.
//   npm run build && npx tsx bench/scale/overhead.ts [pages]
import { equal } from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import { crosscheck, ingest, Workers } from "../../src/api/index.ts";
import { writeAtomically } from "../../src/io/files.ts";
import { encodeJpeg } from "../../src/io/images/codec.ts";
import { openFile } from "../../src/io/open.ts";
import { startWorker } from "../../test/support/knocks.ts";
import { redisServer, s3Server } from "../../test/support/services.ts";
import { secondsSince } from "../support/usage.ts";
import { cpuOf, cpuOfChildren, scratch } from "./support.ts";

const SAMPLES = ["book", "paper", "report"];

const [root, pages] = [scratch(), Number(process.argv[2] ?? 6)];

/** Pictures of the samples' first pages, each a little larger than the last so that no two are the same file. */
async function scans(name: string, count: number): Promise<string[]> {
  const files = Array.from({ length: count }, (_, n) => join(root, name, `${n}.jpg`));
  for (const [n, file] of files.entries()) {
    const pdf = await openFile(`samples/${SAMPLES[n % SAMPLES.length]}.pdf`);
    await writeAtomically(file, await encodeJpeg(await (await pdf.page(1)).render({ scale: (150 + n) / 72 }), 85));
    pdf.close();
  }
  return files;
}

type Where = { workers: Workers; queue?: string; blobs?: string };

async function check(name: string, files: string[], where: Where): Promise<void> {
  const output = join(root, name, "corpus");
  await ingest(files, { output, splits: [1, 0, 0], ...where });
  const { crosschecked } = await crosscheck(output, where);
  equal(crosschecked.checked, files.length);
}

/** Seconds of each account and of the clock, after a first page has loaded the code and the models. */
async function measured(
  name: string,
  where: Where,
  accounts: Record<string, () => number>,
): Promise<Record<string, number>> {
  await check(`${name} first`, await scans(`${name} first`, 1), where);
  const files = await scans(name, pages);
  const [before, start] = [Object.values(accounts).map((read) => read()), performance.now()];
  await check(name, files, where);
  const used = Object.entries(accounts).map(([account, read], at) => [
    account,
    Number((read() - before[at]).toFixed(2)),
  ]);
  return { ...Object.fromEntries(used), clock: secondsSince(start) };
}

/** This thread alone: the others run steps. */
function coordinator(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1e6;
}

const stepsUnder = (pid: number) => (): number => cpuOf(process.pid) - coordinator() + cpuOfChildren(pid);

const workers = new Workers(1);
const local = await measured("local", { workers }, { steps: stepsUnder(process.pid), coordinator });
workers.close();

const [redis, s3] = await Promise.all([redisServer(), s3Server()]);
Object.assign(process.env, s3.env);
const [queue, blobs] = [redis.url, `s3://${s3.bucket}`];
const worker = await startWorker(["--queue", queue, "--blobs", blobs, "--jobs", "1", "--encoder", "none"], {});
const queued = await measured(
  "queued",
  { workers, queue, blobs },
  {
    steps: stepsUnder(worker.pid as number),
    coordinator,
    worker: () => cpuOf(worker.pid as number),
    redis: () => cpuOf(redis.pid()),
    s3: () => cpuOf(s3.pid),
  },
);
worker.kill();
await Promise.all([once(worker, "exit"), s3.stop()]);
await redis.stop();
workers.close();

console.log(`${pages} pages, in CPU seconds`);
console.table({ local, queued });
const whole = local.steps + local.coordinator;
const added = queued.coordinator - local.coordinator + queued.worker + queued.redis + queued.s3;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
console.log(`Around the steps, the queue and the bucket add ${percent(added / whole)} to the local run's CPU time.`);
console.log(
  `With the steps: ${percent((added + queued.steps - local.steps) / whole)} more CPU, ${percent(queued.clock / local.clock - 1)} more time.`,
);
