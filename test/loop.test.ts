import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { expect, test } from "vitest";
import { build, cluster, compare, diagnose, ingest, mix, remove, review, sample } from "../src/api/index.ts";
import { Store } from "../src/corpus/store.ts";
import { submit } from "../src/curate/review/answers.ts";
import { nextItem } from "../src/curate/review/queue.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import { rasterPipeline } from "../src/io/images/codec.ts";
import { openSource } from "../src/io/open.ts";
import { runCli } from "./support/cli.ts";
import { markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { FORMULA, plannedCorpus } from "./support/review.ts";
import { scratchFolder } from "./support/scratch.ts";

async function slideOf(prose: string[][]) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const [page, font] = [pdf.addPage([700, 400]), await pdf.embedFont(StandardFonts.Helvetica)];
  for (const [n, lines] of prose.entries())
    page.drawText(lines.join("\n"), { x: 40, y: 330 - 110 * n, size: 16, lineHeight: 20, font });
  return pdf.save();
}

const garbled = (markdown: string) => markdown.replace(/[aer]/g, "x");

/** Every fourth document is a slide, which the target `a` garbles. The experts `b` and `c` are always right. */
async function plantedCorpus(count: number) {
  const root = scratchFolder();
  for (let n = 0; n < count; n++) {
    const [prose, isSlide] = [proseOf(n, 3), n % 4 === 0];
    const name = `${isSlide ? "slide" : "page"}${n}x`;
    put(root, `docs/${name}.pdf`, await (isSlide ? slideOf(prose) : pdfOf(prose)));
    for (const parser of "abc")
      put(root, `${parser}/${name}.md`, isSlide && parser === "a" ? garbled(markdownOf(prose)) : markdownOf(prose));
  }
  const [target, ...experts] = [..."abc"].map((parser) => `folder:${join(root, parser)}`);
  return { root, docs: [join(root, "docs")], output: join(root, "corpus"), target, experts, jobs: 1 };
}

const rowsOf = (file: string) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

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
