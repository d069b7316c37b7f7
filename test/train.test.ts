import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parquetReadObjects } from "hyparquet";
import { afterEach, expect, test, vi } from "vitest";
import { parse as parseYaml } from "yaml";
import { build, compare, exportCorpus, ingest, mix, remove, train } from "../src/api/index.ts";
import { decide, labelOf } from "../src/corpus/labels.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { Store } from "../src/corpus/store.ts";
import { TRAINERS } from "../src/curate/export/trainer-names.ts";
import { runCli } from "./support/cli.ts";
import { agreeingParsers, markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { rowsOf } from "./support/planted.ts";
import { scratchFolder } from "./support/scratch.ts";

afterEach(() => void vi.unstubAllEnvs());

const TOKENIZER = {
  ...{ added_tokens: [], normalizer: null, post_processor: null, decoder: null },
  pre_tokenizer: { type: "Whitespace" },
  model: { type: "WordPiece", vocab: { "?": 0 }, unk_token: "?", continuing_subword_prefix: "##" },
};

/** Pairs of documents that share a split, a scripted trainer, and a model that answers nothing. */
async function prepared() {
  const root = scratchFolder();
  const { docs, ...options } = await agreeingParsers(root, 14);
  await build([docs], {
    ...options,
    experts: ["text", options.experts[0]],
    splits: [2, 1, 1],
    groupBy: "(\\d)$",
    jobs: 1,
  });
  vi.stubEnv("PAGELOOM_PYTHON", fileURLToPath(new URL("support/scripted-python.mjs", import.meta.url)));
  vi.stubEnv("TOKENIZER", put(root, "tokenizer.json", JSON.stringify(TOKENIZER)));
  vi.stubEnv("JOBS", join(root, "jobs"));
  vi.stubEnv("SAYS", proseOf(0)[0].join(" "));
  put(root, "stock/config.json", '{"says": ""}');
  const store = await Store.open(options.output);
  const pages = [...pagesWhere(store, "1")];
  store.close();
  const heldOut = new Set(pages.flatMap(({ split, group }) => (split === "train" ? [] : group)));
  expect(new Set(pages.map(({ split }) => split)).size).toBe(3);
  const isClean = ({ document }: { document: string }) =>
    pages.some((page) => page.document === document && !heldOut.has(page.group));
  const settings = { base: join(root, "stock"), steps: 3, mine: 2, jobs: 1 };
  return { root, corpus: options.output, settings, isClean, jobs: () => rowsOf(join(root, "jobs")) };
}

test("a run resumes, keeps the probe's best checkpoint, diagnoses it, and shows the trainer only the train split", async () => {
  const { root, corpus: unmoved, settings, isClean, jobs } = await prepared();
  vi.stubEnv("DIE_AFTER", "2");
  await expect(train(unmoved, settings)).rejects.toThrow("SIGKILL");
  const corpus = join(root, "moved");
  renameSync(unmoved, corpus);
  vi.stubEnv("DIE_AFTER", "");
  const { folder, weights, base, stages } = await train(corpus, settings);
  const [killed, resumed, second] = jobs();
  expect([killed.resume, resumed.resume]).toEqual([undefined, join(folder, "stage1.checkpoints/checkpoint-2")]);
  expect(resumed.rows).toEqual(killed.rows);
  expect([resumed.visionRate > 0, second.visionRate, second.weights]).toEqual([true, 0, join(folder, "stage1")]);
  expect(jobs().every(({ rows }) => rows.length > 0 && rows.every(isClean))).toBe(true);
  expect(stages).toMatchObject([
    { steps: 3, picked: 2 },
    { picked: 2, account: { target: `model:${join(folder, "stage1")}` } },
  ]);
  expect(readdirSync(folder)).toEqual(["base", "run.json", "stage1", "stage2"]);

  const { overall } = await compare(corpus, [`model:${base}`, `model:${weights}`], { jobs: 1 });
  expect(overall.parsers[1].change?.errors.text).toBeLessThan(0);
  expect((await train(corpus, settings)).folder).toBe(folder);
  expect(jobs()).toHaveLength(3);
  await expect(train(corpus, { ...settings, output: folder, steps: 4 })).rejects.toThrow(/another .*steps/);
  await expect(train(corpus, { ...settings, output: root })).rejects.toThrow("not empty");

  vi.stubEnv("SAYS", "");
  const worse = await train(corpus, { ...settings, base: `model:${weights}`, stages: [1] });
  expect([worse.folder, worse.stages[0].picked]).toEqual([join(corpus, "runs/2"), 0]);

  const onNotice = vi.fn();
  await remove(corpus, [killed.rows[0].page], { onNotice, jobs: 1 });
  expect(onNotice).toHaveBeenCalledWith(expect.stringContaining(`weights in ${folder}`));
  put(weights, "pageloom.json", '{"format": 2}');
  await expect(compare(corpus, ["text", `model:${weights}`])).rejects.toMatchObject({ code: "newer-format" });
});

test("the MinerU recipe trains on reviewed records with replay, and then by GRPO on the middling ones", async () => {
  const { corpus, settings, isClean, jobs } = await prepared();
  const options = { ...settings, recipe: "mineru2.5-pro" as const, rewardRange: [0.001, 0.9] };
  await expect(train(corpus, options)).rejects.toThrow("need Hard samples");
  const store = await Store.open(corpus);
  for (const page of pagesWhere(store, "1")) {
    const [{ block }] = labelOf(store, page).elements;
    decide(store, page, { source: "person", region: block.region, contents: [block] });
  }
  store.close();
  await train(corpus, options);
  const [, hard, grpo] = jobs();
  const tiers = ({ rows }: { rows: { tier: string }[] }) => new Set(rows.map(({ tier }) => tier));
  expect([tiers(hard), tiers(grpo)]).toEqual([new Set(["person", "easy"]), new Set(["person"])]);
  expect(grpo.grpo).toMatchObject({ rollouts: 16, clip: [0.2, 0.28] });
  expect(jobs().every(({ rows }) => rows.every(isClean))).toBe(true);
  expect((await train(corpus, { ...options, stages: [3] })).stages).toMatchObject([{ records: 0, steps: 0 }]);
});

async function exportedRows(folder: string) {
  const shards = readdirSync(folder).filter((name) => name.endsWith(".parquet"));
  if (shards.length === 0) return rowsOf(join(folder, "train.jsonl"));
  const read = (name: string) =>
    parquetReadObjects({ file: Uint8Array.from(readFileSync(join(folder, name))).buffer, utf8: false });
  return (await Promise.all(shards.map(read))).flat();
}

test("exports and mixes for other trainers hold their columns and limits, and no probe or test group", async () => {
  const { corpus, isClean } = await prepared();
  const folderOf = (name: string) => join(corpus, "export", name);
  for (const format of TRAINERS) {
    await exportCorpus(corpus, { format, jobs: 1 });
    await mix(corpus, { format, jobs: 1 });
    for (const folder of [format, "stage1"]) {
      const rows = await exportedRows(folderOf(folder));
      expect([format, rows.length > 0, rows.every(isClean)]).toEqual([format, true, true]);
    }
    await expect(exportCorpus(corpus, { format, split: "probe" })).rejects.toThrow("Only the train split");
  }
  expect(existsSync(folderOf("stage1/train.jsonl"))).toBe(false);
  const [[swift], [verl]] = await Promise.all(["ms-swift", "verl"].map((name) => exportedRows(folderOf(name))));
  expect(swift.solution).toBe(swift.messages[1].content);
  expect(verl).toMatchObject({
    prompt: [swift.messages[0]],
    reward_model: { ground_truth: swift.solution },
    extra_info: { task: swift.task },
  });
  const settings = folderOf("llama-factory/sft.yaml");
  expect(parseYaml(readFileSync(settings, "utf8"))).toMatchObject({ cutoff_len: 16_384, image_max_pixels: 4e6 });
  const script = readFileSync(folderOf("verl/grpo.sh"), "utf8").replace("python -m", "printf '%s\\n'");
  const words = execFileSync("sh", ["-c", script, "grpo.sh", "my model", "a=1"], { encoding: "utf8" }).split("\n");
  expect(words).toEqual(
    expect.arrayContaining(["actor_rollout_ref.model.path=my model", "data.max_response_length=8192", "a=1"]),
  );

  writeFileSync(settings, "mine: true\n");
  await remove(corpus, [swift.page]);
  expect(readFileSync(settings, "utf8")).toBe("mine: true\n");
  for (const name of [...TRAINERS, "stage1"])
    expect((await exportedRows(folderOf(name))).map(({ page }) => page)).not.toContain(swift.page);
});

test("what cannot be trained is refused with its cause, and an empty corpus before Python is looked for", async () => {
  const root = scratchFolder();
  const [corpus, page] = [join(root, "corpus"), put(root, "page.pdf", await pdfOf(proseOf(1)))];
  await ingest([page], { output: corpus, splits: [1, 0, 0], jobs: 1 });
  vi.stubEnv("PAGELOOM_PYTHON", join(root, "no-python"));
  const { status, stderr } = await runCli(["train", corpus]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("no labelled record")]);
  await expect(train(corpus, { stages: [3] })).rejects.toThrow("only the stages 1, 2");
  await expect(train(corpus, { base: "./nowhere/model" })).rejects.toThrow("no config.json");
  await expect(compare(corpus, ["text", `model:${root}`])).rejects.toThrow("no config.json");

  put(root, "labels/page.md", markdownOf(proseOf(1)));
  await ingest([page], { output: corpus, labels: join(root, "labels"), jobs: 1 });
  await expect(train(corpus)).rejects.toMatchObject({ code: "missing-dependency" });
  vi.stubEnv("PAGELOOM_PYTHON", fileURLToPath(new URL("support/scripted-python.mjs", import.meta.url)));
  await expect(train(corpus)).rejects.toMatchObject({ hint: expect.stringContaining("--reads page") });
  await expect(train(corpus, { reads: "page", base: "no/such" })).rejects.toMatchObject({ code: "missing-model" });
});
