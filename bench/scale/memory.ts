// The memory of one whole `build`, with its worker threads, through each stage.
//   npm run build && npx tsx bench/scale/memory.ts [pages]
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { build } from "../../src/api/build.ts";
import type { Progress } from "../../src/run/progress.ts";
import { slips } from "../../test/support/slips.ts";
import { scratch, withoutModels } from "./support.ts";

const PAGES_EACH = 20;
const PARTS = 5;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");
const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)}`.padStart(5);

const [root, pages] = [scratch(), Number(process.argv[2] ?? 10_000)];
withoutModels(root);
const [documents, , target, , experts] = await slips(root, pages / PAGES_EACH, PAGES_EACH);

console.log(
  `${pages} pages. Peak resident MB in each fifth of a stage, the main thread's live heap at its end, and CPU so far`,
);
let stage = { task: "", peaks: [] as number[] };

function onProgress({ task, done, total }: Progress): void {
  if (task !== stage.task) stage = { task, peaks: [] };
  const part = Math.min(PARTS - 1, Math.floor((PARTS * done) / total));
  stage.peaks[part] = Math.max(stage.peaks[part] ?? 0, process.memoryUsage.rss());
  if (done < total - 1e-6) return;
  collectGarbage();
  const { user, system } = process.cpuUsage();
  const ending = `heap ${megabytes(process.memoryUsage().heapUsed)}   ${Math.round((user + system) / 1e6)} s`;
  console.log(`${task.padEnd(20)}${stage.peaks.map(megabytes).join("")}   ${ending}`);
}

const { status, exports } = await build([documents], {
  output: `${root}/corpus`,
  target,
  experts: experts.split(","),
  onProgress,
});
const records = JSON.stringify(exports["jsonl train"].records);
console.log(
  `${status.accepted} pages accepted, records ${records}; peak ${megabytes(process.resourceUsage().maxRSS * 1024)} MB`,
);
