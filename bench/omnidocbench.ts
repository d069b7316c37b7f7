/**
 * Agreement with the OmniDocBench v1.6 scorer, and speed in CPU time. Run `npm run build` first.
 *
 *   npx tsx bench/omnidocbench.ts [--pages 1651] [--reference "<a shell command that scores the demo>"]
 */
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { mean } from "../src/document/numbers.ts";
import { type AnnotatedPage, pageId } from "../src/document/omnidocbench.ts";
import { scorePage } from "../src/score/benchmarks/omnidocbench/score.ts";
import { truthBlocks } from "../src/score/benchmarks/omnidocbench/truth.ts";
import { cdm } from "../src/score/metrics/cdm.ts";
import { differingFigures, ORACLES, records, referencePages } from "./omnidocbench-oracles.ts";

const DEMO = join(ORACLES, "omnidocbench-demo");
const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
/** As recorded with the oracles, on one core. */
const RECORDED = { demoSeconds: 58, pairsPerSecond: 0.5, overall: 78.8428 };

const { values } = parseArgs({
  options: { pages: { type: "string", default: "1651" }, reference: { type: "string" } },
});

function cpuSeconds(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** What a command prints, and the CPU time of it and all that it starts. */
function timed(command: string[]): { output: string; seconds: number } {
  const options = { encoding: "utf8", maxBuffer: 2 ** 28, stdio: "pipe" } as const;
  const lines = execFileSync("bash", ["-c", '"$@" && echo && times', "-", ...command], options)
    .trimEnd()
    .split("\n");
  const parts = Array.from(
    lines[lines.length - 1].matchAll(/(\d+)m([\d.]+)s/g),
    (time) => 60 * Number(time[1]) + Number(time[2]),
  );
  return { output: lines.slice(0, -2).join("\n"), seconds: parts[0] + parts[1] };
}

function evaluate(predictions: string, truth: string): { overall: number; seconds: number } {
  const flags = ["--truth", truth, "--protocol", "omnidocbench", "--jobs", "1", "--json"];
  const { output, seconds } = timed([process.execPath, CLI, "eval", predictions, ...flags]);
  return { overall: JSON.parse(output).summary.overall, seconds };
}

function evaluateRepeatedDemo(count: number): number {
  const demo: AnnotatedPage[] = JSON.parse(readFileSync(join(DEMO, "ground-truth.json"), "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "omnidocbench-"));
  try {
    const pages = Array.from({ length: count }, (_, index) => {
      const page = demo[index % demo.length];
      copyFileSync(join(DEMO, "predictions", `${pageId(page)}.md`), join(folder, `${index}.md`));
      return { ...page, page_info: { ...page.page_info, image_path: `${index}.jpg` } };
    });
    writeFileSync(join(folder, "truth.json"), JSON.stringify(pages));
    return evaluate(folder, join(folder, "truth.json")).seconds;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function reportFormulas(): void {
  const pairs = records<{ gt: string; pred: string; cdm: number }>("cdm/pairs.jsonl");
  const rate = (passes: number, strict: boolean): string => {
    const work = Array.from({ length: passes }, () => pairs).flat();
    return `${(work.length / cpuSeconds(() => work.map(({ gt, pred }) => cdm(gt, pred, { strict })))).toFixed(0)} pairs/s`;
  };
  console.log(`CDM, first pass with loading and compiling: ${rate(1, false)}`);
  const differences = pairs.map((pair) => Math.abs(cdm(pair.gt, pair.pred) - pair.cdm));
  console.log(`CDM, later passes: ${rate(10, false)} (reference, as recorded: ${RECORDED.pairsPerSecond})`);
  console.log(`Strict CDM: ${rate(10, true)}`);
  console.log(
    `CDM's difference on ${pairs.length} pairs: mean ${mean(differences).toFixed(4)}, largest ${Math.max(...differences).toFixed(3)}`,
  );
}

function reportPages(): void {
  for (const [name, pages] of Object.entries(referencePages())) {
    const equal = pages.filter(
      ({ ground_truth, prediction, scores }) =>
        differingFigures(scorePage(truthBlocks(ground_truth), prediction).figures, scores).length === 0,
    );
    console.log(`${name}: ${equal.length} of ${pages.length} pages equal`);
  }
}

function reportLoops(): void {
  const [{ ground_truth }] = referencePages().demo.filter(({ page }) => page.includes("physletb"));
  const loop = (unit: (index: number) => string): string =>
    Array.from({ length: 50_000 }, (_, index) => unit(index))
      .join("")
      .slice(0, 50_000);
  const predictions = {
    words: loop(() => "the constraints "),
    paragraphs: loop((index) => `the ${index} constraints\n\n`),
    "one formula": `$$${loop(() => "x_{i}+")}$$`,
    "lines of a formula": `$$${loop((index) => `a=${index} \\\\ `)}$$`,
    "unbalanced LaTeX": `$$${loop(() => "\\left(\\frac{")}$$`,
  };
  for (const [name, prediction] of Object.entries(predictions)) {
    const seconds = cpuSeconds(() => scorePage(truthBlocks(ground_truth), prediction));
    console.log(`A 50,000-character loop of ${name}: ${seconds.toFixed(2)} s`);
  }
}

function reportCommand(): void {
  const reference = values.reference ? timed(["bash", "-c", values.reference]).seconds : RECORDED.demoSeconds;
  const { overall, seconds } = evaluate(join(DEMO, "predictions"), join(DEMO, "ground-truth.json"));
  console.log(`The demo's Overall: ${overall.toFixed(4)} (reference ${RECORDED.overall})`);
  console.log(`The reference on the demo: ${reference.toFixed(1)} s${values.reference ? "" : ", as recorded"}`);
  console.log(`The demo, whole command: ${seconds.toFixed(2)} s, ${(reference / seconds).toFixed(0)}x`);
  const count = Number(values.pages);
  const repeated = evaluateRepeatedDemo(count);
  console.log(
    `${count} pages: ${repeated.toFixed(1)} s, ${((reference * count) / 18 / repeated).toFixed(0)}x the reference at its demo rate`,
  );
}

reportFormulas();
reportPages();
reportLoops();
reportCommand();
