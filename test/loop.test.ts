import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import {
  build,
  cluster,
  compare,
  diagnose,
  ingest,
  mix,
  openCorpus,
  refine,
  remove,
  review,
  sample,
  toMarkdown,
} from "../src/api/index.ts";
import { Store } from "../src/corpus/store.ts";
import { submit } from "../src/curate/review/answers.ts";
import { nextItem } from "../src/curate/review/queue.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { rasterPipeline } from "../src/io/images/codec.ts";
import { openSource } from "../src/io/open.ts";
import { runCli, startCli } from "./support/cli.ts";
import { markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { garbled, plantedCorpus, rowsOf, slideOf } from "./support/planted.ts";
import { FORMULA, plannedCorpus } from "./support/review.ts";
import { scratchFolder } from "./support/scratch.ts";

test("build finds a planted weakness and mixes towards it, and the later commands take it from there", async () => {
  const { root, docs, ...options } = await plantedCorpus(84);
  const { output, target, experts } = options;
  const notices: string[] = [];
  const run = () => build(docs, { ...options, splits: [55, 35, 10], onNotice: (notice) => notices.push(notice) });
  const { diagnosis, manifest, report, status } = await run();
  expect(notices).toEqual([expect.stringContaining("structure alone")]);
  const { clusters } = await cluster(output);
  const [need, ...others] = diagnosis?.needs ?? [];
  expect([clusters.page[need.cluster].description, others]).toEqual([expect.stringContaining("landscape"), []]);
  expect(need).toMatchObject({ channel: "text", lacks: "support", synthesis: { kinds: ["slide"] } });
  expect(diagnosis?.causes).toEqual({ gap: status.splits.train?.medium });
  const { natural, realised } = manifest?.stage2?.byCluster[need.cluster] ?? { natural: 1, realised: 0 };
  expect(realised).toBeGreaterThan(2 * natural);
  expect(readFileSync(report, "utf8")).toMatch(/Where the target is weak.*Data needs.*<circle.*The mix/s);

  const stages = ["stage1", "stage2"].map((stage) => join(output, "export", stage, "train.jsonl"));
  const trained = new Set(rowsOf(join(output, "export/jsonl/train.jsonl")).map(({ document }) => document));
  for (const stage of stages) {
    for (const { split, document, images } of rowsOf(stage))
      expect([split, trained.has(document), existsSync(join(stage, "..", images[0]))]).toEqual(["train", true, true]);
  }
  expect(rowsOf(stages[0])).toHaveLength(manifest?.stage1.records ?? 0);

  const times = () => [...stages, report].map((file) => statSync(file).mtimeMs);
  const before = times();
  expect(await run()).toMatchObject({ diagnosis, manifest });
  expect([times(), notices.length]).toEqual([before, 1]);
  expect((await mix(output, { tokens: 9000 })).manifest.stage1.tokens / 9000).toBeCloseTo(1, 0.8);

  await expect(diagnose(output, { target: experts[0] })).rejects.toThrow("one of the experts");
  const compared = await compare(output, [target, experts[0]]);
  expect(compared.voters).toEqual([experts[0]]);
  expect(compared.by.tier.easy.parsers[1].change?.errors.text).toBe(0);
  expect(compared.by.tier.medium.parsers[1].change?.errors.text).toBeLessThan(-0.15);
  for (const [args, line] of [
    [["diagnose"], /Weak: cluster \d \(text\).*pageloom synth -o made/s],
    [["compare", target, experts[0]], /Change \(95%\).*flatter every parser/s],
  ] as const)
    expect((await runCli([args[0], output, ...args.slice(1), "--jobs", "1"])).stdout).toMatch(line);

  const supplied = await diagnose(output, { synthesise: true, enoughSupport: need.support + 3, jobs: 1 });
  const made = (split: "train" | "probe" | "test") => supplied.status.splits[split]?.synthetic ?? 0;
  expect([made("train"), made("probe"), made("test")]).toEqual([3, 0, 0]);
  const withMade = await mix(output, { tokens: 1e9, jobs: 1 });
  expect(rowsOf(stages[0]).some(({ tier }) => tier === "synthetic")).toBe(true);
  expect(withMade.manifest.stage1.byCluster[need.cluster].natural).toBeGreaterThan(natural);

  const [{ page, document }] = rowsOf(stages[1]);
  await remove(output, [page]);
  const files = readdirSync(output, { recursive: true, encoding: "utf8" }).filter((file) =>
    statSync(join(output, file)).isFile(),
  );
  const traces = files.filter(
    (file) => file.includes(document.slice(0, 16)) || readFileSync(join(output, file)).includes(page),
  );
  expect(traces).toEqual([]);
}, 240_000);

test("a budget is never passed, goes to the difficult pages, and is spent alike after an interruption", async () => {
  const { root, docs, ...options } = await plantedCorpus(36);
  const settings = { ...options, splits: [1, 0, 0], budget: 14 };
  const { status, sampled } = await build(docs, settings);
  expect([status.standings.pending, sampled?.drawn]).toEqual([22, 14]);
  // A uniform sample would have a quarter.
  expect(status.standings.medium).toBeGreaterThanOrEqual(7);
  expect((await build(docs, options)).crosschecked.checked).toBe(0);

  const [output, stop] = [join(root, "broken"), new AbortController()];
  let checked = 0;
  const onProgress = ({ task }: { task: string }) =>
    void (task === "Cross-checking" && ++checked === 6 && stop.abort());
  await expect(build(docs, { ...settings, output, onProgress, signal: stop.signal })).rejects.toThrow();
  await build(docs, { ...settings, output });
  const [broken, unbroken] = [output, options.output].map((corpus) => rowsOf(join(corpus, "export/jsonl/train.jsonl")));
  expect(broken).toEqual(unbroken);

  const foreign = await sample(output, { budget: 30, scripts: ["han"], jobs: 1 });
  expect(foreign.sampled.drawn).toBe(14);
}, 240_000);

test("planted faults of all four kinds are attributed to their causes", async () => {
  const root = scratchFolder();
  const planted = new Map<string, string>();
  for (let n = 0; n < 20; n++) {
    const cause = ["label", "degeneration", "observability", "gap"][n % 4];
    const [name, prose, turn] = [`page${n}`, proseOf(n, 3), Math.floor(n / 4)];
    const truth = markdownOf(prose);
    const wrong = turn % 2 ? garbled(truth) : markdownOf(prose.slice(1));
    const looping = markdownOf(prose.slice(0, 2)) + `${prose[2][0]} `.repeat(6 + 10 * turn);
    planted.set(name, cause);
    put(root, `labels/${name}.md`, cause === "label" ? wrong : truth);
    put(root, `a/${name}.md`, cause === "label" ? truth : cause === "degeneration" ? looping : wrong);
    put(root, `b/${name}.md`, cause === "observability" ? garbled(wrong) : truth);
    const page = await (await openSource(await pdfOf(prose))).page(1);
    const scan = await rasterPipeline(await page.render({ scale: 2, channels: 1 }));
    put(
      root,
      `docs/${name}.jpg`,
      await scan
        .blur(cause === "observability" ? 2.6 + 0.2 * turn : 0.4 + 0.15 * turn)
        .jpeg()
        .toBuffer(),
    );
  }
  const output = join(root, "corpus");
  const lineup = { target: `folder:${join(root, "a")}`, experts: [`folder:${join(root, "b")}`], jobs: 1 };
  await build([join(root, "docs")], { output, labels: join(root, "labels"), splits: [1, 0, 0], ...lineup });
  const { audits, diagnosis } = await diagnose(output, { jobs: 1 });
  expect(new Map(audits.map(({ page, cause }) => [page, cause]))).toEqual(planted);
  expect(diagnosis.ranked).toBe(false);
  await mix(output, { tokens: 1e9, jobs: 1 });
  const mixed = new Set(rowsOf(join(output, "export/stage1/train.jsonl")).map(({ page }) => planted.get(page)));
  expect(mixed).toEqual(new Set(["degeneration", "observability", "gap"]));

  await refine(output, { jobs: 1 });
  // Importing the same labels again does not bring the wrong ones back.
  await build([join(root, "docs")], { output, labels: join(root, "labels"), ...lineup });
  const corpus = await openCorpus(output);
  for (const { name, standing, contents } of corpus.pages("train")) {
    expect([name, standing]).toEqual([name, planted.get(name) === "label" ? "easy" : "imported"]);
    expect(toMarkdown(contents)).toBe(markdownOf(proseOf(Number(name.slice(4)), 3)));
  }
  corpus.close();
}, 240_000);

/** An ONNX graph that averages a picture of 32 by 32 pixels in blocks of 8. */
const TINY_ENCODER =
  "CAg6hAEKPAoBeBIBcCILQXZlcmFnZVBvb2wqFQoMa2VybmVsX3NoYXBlQAhACKABByoQCgdzdHJpZGVzQAhACKABBwoPCgFwEgF5IgdGbGF0dGVuEgFnWhsKAXgSFgoUCAESEAoCCAEKAggDCgIIIAoCCCBiEwoBeRIOCgwIARIICgIIAQoCCDBCBAoAEA0=";

test("any ONNX encoder serves, a wrong one is refused, and a later page joins the frozen clusters", async () => {
  const { root, docs, output } = await plantedCorpus(6);
  const running = { output, splits: [1, 0, 0], jobs: 1 };
  await ingest(docs, running);
  const options = {
    encoder: put(root, "tiny.onnx", Buffer.from(TINY_ENCODER, "base64")),
    structureWeight: 0.01,
    jobs: 1,
  };
  await expect(cluster(output, options)).rejects.toThrow("does not work as an image encoder");
  const sizes = async (given: object) => (await cluster(output, given)).clusters.page.map(({ size }) => size);
  expect(await sizes({ ...options, encoderSide: 32 })).toEqual([4, 2]);
  for (const n of [1, 2, 3]) put(root, `docs/later${n}.pdf`, await slideOf(proseOf(100 + n, 3)));
  await ingest(docs, running);
  expect(await sizes({ jobs: 1 })).toEqual([4, 5]);
}, 240_000);

test("embeddings tell apart crops that their boxes do not, and a mix can be in a model's own words", async () => {
  const root = scratchFolder();
  const output = await plannedCorpus(root, Array(12).fill({ blocks: ["One block.", "One block.", "One block."] }));
  const options = { encoder: put(root, "tiny.onnx", Buffer.from(TINY_ENCODER, "base64")), encoderSide: 32, jobs: 1 };
  const crops = async (embedCrops: boolean) => (await cluster(output, { ...options, embedCrops })).clusters.region;
  expect([(await crops(false))?.length, (await crops(true))?.length]).toEqual([1, 2]);

  await mix(output, { for: "glm-ocr", tokens: 1e9, jobs: 1 });
  const rows = rowsOf(join(output, "export/stage1/train.jsonl"));
  expect(new Set(rows.map(({ task, messages }) => `${task} ${messages[0].content}`))).toEqual(
    new Set(["region <image>Text Recognition:"]),
  );
  expect(rows[0].images[0]).toMatch(/\.jpg$/);

  // The mix's shares are by clusters that are then no more.
  const { report } = await cluster(output, { clusters: 1, jobs: 1 });
  expect(readFileSync(report, "utf8")).not.toContain("The mix");
}, 240_000);

test("cluster, diagnose and mix, each killed part of the way, end as if they had not been", async () => {
  const { root, docs, ...options } = await plantedCorpus(24);
  await build(docs, { ...options, splits: [2, 1, 0] });
  const [unbroken, broken] = [options.output, join(root, "broken")];
  cpSync(unbroken, broken, { recursive: true });
  const store = await Store.open(broken);
  const has = (sql: string) => () => store.database.get(`SELECT 1 FROM ${sql}`) !== undefined;
  const begun = {
    cluster: has("results WHERE step = 'measure'"),
    diagnose: has("findings"),
    mix: () => existsSync(join(broken, "export/stage1/images")),
  };
  for (const [name, hasBegun] of Object.entries(begun)) {
    const child = startCli([name, broken, "--jobs", "1"]);
    await vi.waitUntil(hasBegun, { timeout: 200_000, interval: 2 });
    child.kill("SIGKILL");
    await once(child, "close");
    for (const corpus of [broken, unbroken]) await { cluster, diagnose, mix }[name]?.(corpus, { jobs: 1 });
  }
  store.close();
  for (const file of ["mix.json", "stage1/train.jsonl", "stage2/train.jsonl"])
    expect(readFileSync(join(broken, "export", file), "utf8")).toBe(
      readFileSync(join(unbroken, "export", file), "utf8"),
    );
}, 240_000);

test("compare scores on the gold set, each page weighted by those that it stands for", async () => {
  const root = scratchFolder();
  const corpus = await plannedCorpus(root, [...Array(6).fill({ blocks: ["Plain."] }), FORMULA], [0, 0, 1]);
  await review(corpus, { gold: 3 });
  const store = await Store.open(corpus);
  for (let n = 0; n < 3; n++) {
    const { id = 0, version } = nextItem(store, { reviewer: "one" }).item ?? {};
    submit(store, id, {
      reviewer: "one",
      version: version as NonNullable<typeof version>,
      contents: readMarkdown("Gold."),
    });
  }
  store.close();
  for (let n = 0; n < 7; n++) {
    put(root, `a/page${n}.md`, n === 6 ? "xyz" : "Gold.");
    put(root, `b/page${n}.md`, "Gold.");
  }
  const { labels, overall } = await compare(corpus, [`folder:${root}/a`, `folder:${root}/b`], { jobs: 1 });
  expect(labels).toEqual({ person: 3 });
  expect(overall.parsers[1].change?.errors.text).toBeCloseTo(-1 / 7, 6);
}, 240_000);
