import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type * as library from "../../src/api/index.ts";

/** One piece of work, as both the command and the library take it. Paths are relative to a scratch folder. */
export interface Job {
  command: string;
  /** Tells several jobs of one command apart. */
  variant?: string;
  /** The library's function. It takes `inputs` and then `options`. */
  call: keyof typeof library;
  inputs: (string | string[])[];
  options: Record<string, string | number | boolean | string[] | number[]>;
  /** How much work it is; none for a job whose work does not grow. */
  pages?: number;
  /** Makes its inputs from what earlier jobs wrote. */
  prepare?: (folder: string) => void;
}

/** Commands that are no job with an end, or whose time is another program's, with the benchmark that times each. */
export const TIMED_ELSEWHERE: Record<string, string> = {
  serve: "the requests below",
  mcp: "the requests below",
  worker: "bench/scale/",
  train: "bench/training/",
};

/** Jobs that run a model or wear pixels are given one page in this many. */
const STRIDE = { ocr: 20, wear: 10 };

const WITHDRAWN = fileURLToPath(new URL("../../samples/report.pdf", import.meta.url));

const shared = (path: string): string => fileURLToPath(new URL(`../../../shared/corpus/${path}`, import.meta.url));

export function filesIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => !name.startsWith("."))
    .sort()
    .map((name) => join(folder, name));
}

function someOf(from: string, to: string, count: number): Job["prepare"] {
  return (folder) => {
    mkdirSync(join(folder, to));
    for (const name of readdirSync(join(folder, from)).sort().slice(0, count)) {
      copyFileSync(join(folder, from, name), join(folder, to, name));
    }
  };
}

/** In order: each works on what the earlier ones wrote, starting from pages with a seed that no rule was tuned on. */
export function jobsFor(pages: number): Job[] {
  const [scans, worn] = [Math.ceil(pages / STRIDE.ocr), Math.ceil(pages / STRIDE.wear)];
  // With these the engine's own work is timed, and not OCR's.
  const parsers = { target: "folder:read", experts: ["folder:pages/labels", "text"] };
  const job = (command: string, call: Job["call"], inputs: Job["inputs"], options: Job["options"] = {}): Job => ({
    command,
    call,
    inputs,
    options,
    pages,
  });
  const stage = (name: Job["call"], options?: Job["options"]): Job => job(name, name, ["corpus"], options);
  const building = job("build", "build", [["pages/pdfs"]], { output: "built", ...parsers });
  return [
    job("synth", "synthesise", [], { output: "pages", count: pages, seed: 90_001 }),
    {
      ...job("degrade", "degrade", [["clean"]], { output: "worn" }),
      pages: worn,
      prepare: someOf("pages/images", "clean", worn),
    },
    { ...job("parse", "parseFiles", [["pages/pdfs"]], { output: "read" }), variant: "PDFs" },
    {
      ...job("parse", "parseFiles", [["scans"]], { output: "recognised" }),
      variant: "images",
      pages: scans,
      prepare: someOf("pages/images", "scans", scans),
    },
    job("eval", "evaluate", ["read"], { truth: "pages/labels", output: "scores" }),
    job("ingest", "ingest", [["pages/pdfs", WITHDRAWN]], { output: "corpus", splits: [60, 20, 20] }),
    stage("cluster"),
    { ...stage("sample", { budget: pages / 2, ...parsers }), pages: pages / 2 },
    { ...stage("crosscheck"), pages: pages / 2 },
    stage("refine"),
    stage("review", { audit: 5 }),
    stage("diagnose"),
    stage("mix"),
    job("export", "exportCorpus", ["corpus"]),
    job("compare", "compare", ["corpus", ["folder:read", "text"]]),
    stage("check"),
    job("status", "openCorpus", ["corpus"]),
    job("remove", "remove", ["corpus", [WITHDRAWN]]),
    building,
    { ...building, variant: "again" },
    {
      ...job("build", "build", [["scans"]], { output: "built-scans" }),
      variant: "images",
      pages: scans,
    },
    job("weave", "weave", [["pages/pdfs"]], { output: "woven" }),
    job("qa", "qa", ["woven"]),
    {
      ...job("export", "exportCorpus", ["woven"], { format: "benchmark", split: "all", output: "benchmark" }),
      variant: "benchmark",
    },
    // A folder of answers stands in for a served model, whose time is not ours.
    job("benchmark", "benchmark", ["benchmark"], { models: ["folder:read"] }),
    {
      ...job("crops", "cutCrops", [shared("omnidocbench-demo/truth.json")], { output: "crops" }),
      pages: undefined,
    },
    { ...job("init", "init", ["pageloom.yaml"]), pages: undefined },
    { ...job("models", "listModels", []), pages: undefined },
  ];
}
