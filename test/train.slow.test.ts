import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { build, compare, diagnose, ingest, pullModels, train } from "../src/api/index.ts";
import { flagName } from "../src/cli/flags.ts";
import { decide, labelOf } from "../src/corpus/labels.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { Store } from "../src/corpus/store.ts";
import { sha256 } from "../src/io/files.ts";
import { runCli, startCli } from "./support/cli.ts";
import { markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { plantedCorpus } from "./support/planted.ts";
import { scratchFolder } from "./support/scratch.ts";

/** The first run sets up Python and fetches the model. */
const HOUR = 3_600_000;
process.env.OMP_NUM_THREADS ??= "1";

/** SmolVLM-256M reads nothing at this size, but takes a step in a second. */
const TINY = {
  base: "HuggingFaceTB/SmolVLM-256M-Instruct",
  reads: "crops",
  imageSide: 128,
  batch: 1,
  maxTokens: 8,
} as const;

/** Each split is built by itself, since so few pages could otherwise leave one empty. */
async function corpusOfLines() {
  const root = scratchFolder();
  const [output, target, experts] = [join(root, "corpus"), `folder:${root}/a`, ["text", `folder:${root}/b`]];
  for (const [split, numbers] of [[0, 1, 2, 3, 4, 5], [6], [7]].entries()) {
    for (const n of numbers) {
      const line = [proseOf(n)[0].slice(0, 1)];
      put(root, `docs${split}/page${n}.pdf`, await pdfOf(line));
      for (const parser of "ab") put(root, `${parser}/page${n}.md`, markdownOf(line));
    }
    await build([join(root, `docs${split}`)], { output, target, experts, splits: [0, 0, 0].with(split, 1), jobs: 1 });
  }
  return output;
}

/** A hash of the weights of the vision tower, and one of those of the language model. */
function hashesOf(folder: string) {
  const file = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + Number(file.readBigUInt64LE());
  const tensors = Object.entries<{ data_offsets: number[] }>(JSON.parse(file.toString("utf8", 8, start)));
  expect(tensors.filter(([name]) => name.includes("lora"))).toEqual([]);
  const hashOf = (part: string) =>
    tensors
      .filter(([name]) => name.includes(part) && name.includes("layers.3."))
      .map(
        ([
          ,
          {
            data_offsets: [from, to],
          },
        ]) => sha256(file.subarray(start + from, start + to)),
      )
      .join();
  return { vision: hashOf("vision_model"), language: hashOf("text_model") };
}

/** Which parts each folder's weights change from those of the one before. */
function changes(run: string, ...folders: string[]) {
  const hashes = folders.map((folder) => hashesOf(join(run, folder)));
  const parts = ["vision", "language"] as const;
  return hashes.slice(1).map((after, at) => parts.filter((part) => after[part] !== hashes[at][part]));
}

const isRunning = (pid: string) =>
  execFileSync("ps", ["-A", "-o", "pid=,stat="], { encoding: "utf8" }).match(`(?<!\\d)${pid} [^Z]`);

test(
  "WeVisDoc's stages run with LoRA, resume after kill -9, and give weights that serve as the target",
  async () => {
    const corpus = await corpusOfLines();
    const flags = Object.entries({ ...TINY, steps: 4, checkpoints: 2, probe: 0, mine: 1, jobs: 1 });
    const args = ["train", corpus, "--json", ...flags.flatMap(([key, value]) => [flagName(key), String(value)])];
    const child = startCli(args);
    let said = "";
    child.stderr?.on("data", (text) => (said += text));
    const third = /Stage 1, step 3 of 4: loss [\d.]+\n/;
    await vi.waitUntil(() => third.test(said) || child.exitCode !== null, { timeout: HOUR, interval: 20 });
    expect(said).toMatch(third);
    const [python] = execFileSync("pgrep", ["-P", String(child.pid)], { encoding: "utf8" }).split("\n");
    child.kill("SIGKILL");
    await once(child, "close");
    await vi.waitUntil(() => !isRunning(python), { timeout: 60_000 });

    const { status, stdout, stderr } = await runCli(args);
    expect([status, stderr]).toEqual([0, expect.stringContaining("Stage 1 resumes after step 2 of 4")]);
    expect(stderr.match(third)?.[0]).toBe(said.match(third)?.[0]);
    const { folder, base, weights } = JSON.parse(stdout);
    expect(changes(folder, "base", "stage1", "stage2")).toEqual([["vision", "language"], ["language"]]);

    const { diagnosis } = await diagnose(corpus, { target: `model:${weights}`, mine: 0, jobs: 1 });
    expect([diagnosis.pages > 0, diagnosis.unscored]).toEqual([true, 0]);
    const { leftOut, overall } = await compare(corpus, [`model:${base}`, `model:${weights}`], { jobs: 1 });
    expect([overall.pages > 0, leftOut.unanswered]).toEqual([true, 0]);
  },
  HOUR,
);

test(
  "MinerU2.5-Pro's stages run on all weights, the last by GRPO with our rewards",
  async () => {
    const corpus = await corpusOfLines();
    const store = await Store.open(corpus);
    for (const page of pagesWhere(store, "pages.id % 2")) {
      const [{ block }] = labelOf(store, page).elements;
      decide(store, page, { source: "refined", region: block.region, contents: [block] });
    }
    store.close();
    const notices: string[] = [];
    const { folder, stages } = await train(corpus, {
      ...TINY,
      ...{ recipe: "mineru2.5-pro", tuning: "full", hard: "refined", steps: 2, checkpoints: 1, probe: 0, jobs: 1 },
      rewardRange: [0, 1],
      onNotice: (notice) => notices.push(notice),
    });
    expect(stages.map(({ data, steps }) => `${data} ${steps}`)).toEqual(["broad 2", "hard 2", "middling 2"]);
    expect(Number(notices.join().match(/Stage 3, step 1 of 2: reward ([\d.]+)/)?.[1])).toBeGreaterThan(0);
    expect(changes(folder, "base", "stage1", "stage2", "stage3")).toEqual(Array(3).fill(["vision", "language"]));
  },
  HOUR,
);

test(
  "DINOv2's embeddings alone tell slides from pages",
  async () => {
    const { root, docs, output } = await plantedCorpus(8);
    await pullModels(["dinov2-small"], { to: join(root, "models") });
    await ingest(docs, { output, splits: [1, 0, 0], jobs: 1 });
    const args = ["cluster", output, ..."--structure-weight 0.01 --jobs 1 --json".split(" ")];
    const { stdout, stderr } = await runCli(args, { env: { PAGELOOM_MODELS: join(root, "models") } });
    expect(stderr).not.toContain("structure alone");
    expect(JSON.parse(stdout).clusters.page).toMatchObject([{ size: 6 }, { size: 2 }]);
  },
  HOUR,
);
