/**
 * Pages a second and memory of `pageloom synth`, Chromium's processes included. Linux only.
 *
 *   npm run build && npx tsx bench/synth/speed.ts <folder> [count] [synth's other flags]
 */
import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { sum } from "../../src/document/numbers.ts";

const TICKS_PER_SECOND = 100;
const MEMORY_SAMPLES = 10;

const [folder, count = "1000", ...flags] = process.argv.slice(2);

/** A process may end between two reads. */
function procFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch {
    return "";
  }
}

const statOf = (pid: number): number[] => procFile(pid, "stat").replace(/.*\) /s, "").split(" ").map(Number);

function familyOf(root: number): number[] {
  const parents = readdirSync("/proc")
    .map(Number)
    .filter(Boolean)
    .map((pid) => [pid, statOf(pid)[1]]);
  const family = [root];
  for (const member of family) family.push(...parents.filter(([, parent]) => parent === member).map(([pid]) => pid));
  return family;
}

const started = performance.now();
const child = spawn(process.execPath, ["dist/cli/main.js", "synth", "-o", folder, "--count", count, ...flags], {
  stdio: ["ignore", "inherit", "ignore"],
});
const seconds = new Map<number, number>();
const samples: { pages: number; megabytes: number; cpuSeconds: number }[] = [];
while (child.exitCode === null && !child.signalCode && child.pid) {
  const family = familyOf(child.pid);
  for (const pid of family) {
    const [user, system] = statOf(pid).slice(11);
    if (user + system > 0) seconds.set(pid, (user + system) / TICKS_PER_SECOND);
  }
  const pages = existsSync(join(folder, "images")) ? readdirSync(join(folder, "images")).length : 0;
  if (pages >= ((samples.length + 0.5) * Number(count)) / MEMORY_SAMPLES) {
    const kilobytes = sum(family.map((pid) => Number(/^Pss:\s+(\d+)/m.exec(procFile(pid, "smaps_rollup"))?.[1] ?? 0)));
    samples.push({ pages, megabytes: Math.round(kilobytes / 1024), cpuSeconds: Math.round(sum(seconds.values())) });
  }
  await setTimeout(400);
}

const [cpu, wall] = [sum(seconds.values()), (performance.now() - started) / 1000];
console.table(samples);
if (child.exitCode !== 0) throw new Error("synth did not finish.");
console.table({
  "CPU ms a page": Math.round((1000 * cpu) / Number(count)),
  "of which Node": Math.round((1000 * (seconds.get(child.pid ?? 0) ?? 0)) / Number(count)),
  "pages/s on two cores, from CPU time": Number(((2 * Number(count)) / cpu).toFixed(1)),
  "pages/s by the clock": Number((Number(count) / wall).toFixed(1)),
});
