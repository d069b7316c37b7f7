// The recognisers in floats and in integers, on threads and on processes: npx tsx bench/ocr/runtime.ts [cores]
// Lines a second mean something only on an idle machine.
import { execFile } from "node:child_process";
import { availableParallelism } from "node:os";
import { promisify } from "node:util";
import { mean, sum } from "../../src/document/numbers.ts";
import { GRAPH_FILE, type ModelId } from "../../src/io/models/registry.ts";
import { readModelFile } from "../../src/io/models/store.ts";
import { quantised } from "../../src/io/quantise.ts";
import { STRIP_HEIGHT } from "../../src/parse/ocr/recognise.ts";
import { rounded } from "./readers.ts";

const WIDTH = 480;
const LINES = 40;

interface Trial {
  model: ModelId;
  integers: boolean;
  threads: number;
}

interface Speed {
  cpuMs: number;
  linesASecond: number;
}

async function speedOf({ model, integers, threads }: Trial): Promise<Speed> {
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const { InferenceSession, Tensor } = await import("onnxruntime-node");
  const graph = await readModelFile(model, GRAPH_FILE);
  const options = { intraOpNumThreads: threads, enableMemPattern: false, logSeverityLevel: 4 } as const;
  const session = await InferenceSession.create(integers ? quantised(graph) : graph, options);
  const pixels = Float32Array.from({ length: 3 * STRIP_HEIGHT * WIDTH }, (_, at) => Math.sin(at));
  const feeds = { [session.inputNames[0]]: new Tensor(pixels, [1, 3, STRIP_HEIGHT, WIDTH]) };
  await session.run(feeds);
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  for (let line = 0; line < LINES; line++) await session.run(feeds);
  const { user, system } = process.cpuUsage(cpu);
  return { cpuMs: (user + system) / 1000 / LINES, linesASecond: (1000 * LINES) / (performance.now() - start) };
}

async function inProcess(trial: Trial): Promise<Speed> {
  const command = [...process.execArgv, process.argv[1], "--trial", JSON.stringify(trial)];
  return JSON.parse((await promisify(execFile)(process.execPath, command)).stdout);
}

if (process.argv[2] === "--trial") console.log(JSON.stringify(await speedOf(JSON.parse(process.argv[3]))));
else {
  const cores = Number(process.argv[2] ?? availableParallelism());
  const rows: object[] = [];
  for (const [model, integers, threads, processes] of [
    ["pp-ocrv6-tiny-rec", false, 1, 1],
    ["pp-ocrv6-tiny-rec", true, 1, 1],
    ["pp-ocrv6-small-rec", false, 1, 1],
    ["pp-ocrv6-small-rec", true, 1, 1],
    ["pp-ocrv6-small-rec", true, cores, 1],
    ["pp-ocrv6-small-rec", true, 1, cores],
  ] as const) {
    const speeds = await Promise.all(Array.from({ length: processes }, () => inProcess({ model, integers, threads })));
    const cpuMs = rounded(mean(speeds.map((speed) => speed.cpuMs)));
    const linesASecond = rounded(sum(speeds.map((speed) => speed.linesASecond)));
    rows.push({ model, integers, threads, processes, cpuMs, linesASecond });
  }
  console.table(rows);
}
