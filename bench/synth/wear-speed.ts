/**
 * CPU time a page for each capture path beside Augraphy's with comparable effects, on pages of a `pageloom synth`
 * folder at 875 by 1241 pixels. Augraphy is installed into `.cache/` on first use.
 *
 *   npx tsx bench/synth/wear-speed.ts <folder> [pages]
 */
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../../src/document/numbers.ts";
import { Random } from "../../src/document/random.ts";
import { writeAtomically } from "../../src/io/files.ts";
import { encodePng, resize } from "../../src/io/images/codec.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import type { Raster } from "../../src/raster/raster.ts";
import { readManifest } from "../../src/synth/dataset.ts";
import { CAPTURES } from "../../src/synth/specification.ts";
import { CAPTURE_PATHS } from "../../src/synth/wear/captures.ts";
import { wornCopy } from "../../src/synth/wear/wear.ts";

const HOME = ".cache/augraphy";
const SIZE = { width: 875, height: 1241 };
const SEVERITY = 0.8;
/** Each path draws its effects at random, so every page is worn several times. */
const ROUNDS = 3;

const [folder, count = "4"] = process.argv.slice(2);
const samples = (await readManifest(folder))
  .filter(({ kind }) => kind === "paper" || kind === "report")
  .slice(0, Number(count));
const pages = await Promise.all(
  samples.map(async ({ image }) => resize(await decodeImage(readFileSync(join(folder, image))), SIZE)),
);

async function millisecondsOf(wear: (page: Raster, seed: string) => Promise<unknown>): Promise<number> {
  for (const [index, page] of pages.entries()) await wear(page, `warm ${index}`);
  const before = process.cpuUsage();
  for (let run = 0; run < ROUNDS * pages.length; run++) await wear(pages[run % pages.length], String(run));
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / (ROUNDS * pages.length);
}

if (!existsSync(HOME)) {
  execFileSync("python3", ["-m", "venv", HOME]);
  execFileSync(`${HOME}/bin/pip`, ["install", "--quiet", "augraphy==8.2.6"]);
}
const paths = pages.map((_, index) => `${HOME}/pages/${index}.png`);
for (const [index, page] of pages.entries()) await writeAtomically(paths[index], await encodePng(page));
const env = { ...process.env, NUMBA_NUM_THREADS: "1", OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1" };
const peer: Record<string, number> = JSON.parse(
  execFileSync(`${HOME}/bin/python`, ["bench/synth/run-augraphy.py", ...paths], { encoding: "utf8", env }),
);

const rows: [string, number[]][] = [];
for (const capture of CAPTURES) {
  const effects = await millisecondsOf((page, seed) => CAPTURE_PATHS[capture](page, SEVERITY, new Random(seed)));
  const gated = await millisecondsOf((page, seed) => wornCopy(page, undefined, { capture, severity: SEVERITY, seed }));
  rows.push([capture, [peer[capture], effects, gated]]);
}
rows.push(["mean", [0, 1, 2].map((column) => sum(rows.map(([, times]) => times[column])) / CAPTURES.length)]);
console.table(
  rows.map(([path, [theirs, effects, gated]]) => ({
    path,
    "Augraphy, ms": Math.round(theirs),
    "ours, ms": Math.round(effects),
    times: Number((theirs / effects).toFixed(1)),
    "ours with the gate, ms": Math.round(gated),
    "times, with the gate": Number((theirs / gated).toFixed(1)),
  })),
);
