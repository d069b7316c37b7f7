import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { Store } from "../src/corpus/store.ts";
import { rasterPipeline } from "../src/io/images/codec.ts";
import { openSource } from "../src/io/open.ts";
import { runCli, startCli } from "./support/cli.ts";
import { agreeingParsers, markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";
import { describeShared, sharedPath } from "./support/shared.ts";

const FOLDERS = ["--target", "folder:a", "--experts", "folder:b,folder:c", "--splits", "1,0,0"];

async function built(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = await runCli(["build", ...args, "--json"], { cwd });
  return { exit: status, stderr, ...JSON.parse(stdout) };
}

async function rowsIn(corpus: string, table: string) {
  const store = await Store.open(corpus);
  const rows = store.database.all(`SELECT rowid, * FROM ${table}`);
  store.close();
  return rows;
}

test("with default settings, a PDF and a scan both end as right labels", async () => {
  const cwd = scratchFolder();
  put(cwd, "docs/digital.pdf", await pdfOf(proseOf(1, 2)));
  const page = await (await openSource(await pdfOf(proseOf(2, 2)))).page(1);
  put(cwd, "docs/scan.jpg", await (await rasterPipeline(await page.render({ scale: 3 }))).blur(0.7).jpeg().toBuffer());
  expect(await built(cwd, "docs", "-o", "corpus", "--splits", "1,0,0")).toMatchObject({
    exit: 0,
    status: { target: "ocr", accepted: 2 },
  });
  await runCli(["export", "corpus", "--format", "markdown", "--plain", "-o", "labels"], { cwd });
  expect(readFileSync(join(cwd, "labels/digital.md"), "utf8")).toBe(markdownOf(proseOf(1, 2)));
  expect(readFileSync(join(cwd, "labels/scan.md"), "utf8")).toBe(markdownOf(proseOf(2, 2)));
});

test("without the models, the samples still give labels, and what is missing is said once", async () => {
  const cwd = scratchFolder();
  const samples = fileURLToPath(new URL("../samples", import.meta.url));
  const { status, stdout, stderr } = await runCli(["build", samples, "-o", "corpus", "--splits", "1,0,0"], {
    cwd,
    env: { PAGELOOM_MODELS: cwd },
  });
  expect(status).toBe(0);
  expect(stderr.match(/Missing models/g)).toHaveLength(1);
  expect(stdout).toMatch(
    /tesseract, checked by text\nAccepted +[1-9].*Report +corpus\/report\.html\nNext +npx pageloom/s,
  );
});

test("after kill -9 the same command finishes with the same export, and keeps what was done", async () => {
  const cwd = scratchFolder();
  await agreeingParsers(cwd, 16);
  await built(cwd, "docs", "-o", "unbroken", ...FOLDERS);
  const corpus = join(cwd, "broken");
  const killedWhen = async (reached: () => Promise<boolean>) => {
    const child = startCli(["build", "docs", "-o", "broken", ...FOLDERS], { cwd });
    const closed = once(child, "close");
    while (child.exitCode === null && !(existsSync(join(corpus, "lease")) && (await reached()))) await setTimeout(40);
    child.kill("SIGKILL");
    await closed;
  };
  await killedWhen(async () => (await rowsIn(corpus, "documents")).length > 2);
  await killedWhen(async () => (await rowsIn(corpus, "verdicts")).length > 2);
  const done = await rowsIn(corpus, "verdicts");
  await killedWhen(async () => existsSync(join(corpus, "export/jsonl/images")));
  expect((await built(cwd, "docs", "-o", "broken", ...FOLDERS)).exit).toBe(0);
  const verdicts = await rowsIn(corpus, "verdicts");
  expect([verdicts.length, verdicts.slice(0, done.length)]).toEqual([16, done]);
  for (const file of ["export/jsonl/train.jsonl", "export/parquet/train-00000.parquet"]) {
    expect(readFileSync(join(corpus, file)).equals(readFileSync(join(cwd, "unbroken", file)))).toBe(true);
  }
});

test("a second run does nothing, a new file costs only itself, and the corpus is never its own input", async () => {
  const cwd = scratchFolder();
  await agreeingParsers(cwd, 2);
  const run = () => built(cwd, "docs", ".", "-o", "corpus", ...FOLDERS);
  await run();
  const jsonl = join(cwd, "corpus/export/jsonl/train.jsonl");
  const picture = join(cwd, "corpus/export/jsonl", JSON.parse(readFileSync(jsonl, "utf8").split("\n")[0]).images[0]);
  const written = [jsonl, picture].map((path) => statSync(path).mtimeMs);
  expect(await run()).toMatchObject({ ingested: { added: 0, known: 2 }, crosschecked: { checked: 0 } });
  expect(statSync(jsonl).mtimeMs).toBe(written[0]);
  await agreeingParsers(cwd, 1, 2);
  expect(await run()).toMatchObject({
    ingested: { added: 1 },
    crosschecked: { checked: 1 },
    status: { documents: 3, accepted: 3 },
  });
  expect(statSync(picture).mtimeMs).toBe(written[1]);
});

test("bad files are named with their causes, the rest complete, and the exit status is 3", async () => {
  const cwd = scratchFolder();
  await agreeingParsers(cwd, 1);
  put(cwd, "docs/empty.pdf", "");
  put(cwd, "docs/cut.pdf", (await pdfOf(proseOf(5))).subarray(0, 300));
  const { exit, stderr, status } = await built(cwd, "docs", "-o", "corpus", ...FOLDERS);
  expect([exit, status.accepted]).toEqual([3, 1]);
  expect(stderr).toMatch(/cut\.pdf: .*(damaged|corrupt).*\n.*empty\.pdf: .*empty/);
});

test("settings come from the named file, flags win, and a misspelt one is refused", async () => {
  const cwd = scratchFolder();
  await agreeingParsers(cwd, 1);
  put(
    cwd,
    "good.yml",
    "parsers:\n  mine: { folder: a }\nbuild:\n  target: mine\n  experts: [text]\n  output: corpus\n",
  );
  const { status } = await built(cwd, "docs", "--config", "good.yml", "--experts", "folder:b");
  expect(status).toMatchObject({ target: "mine", experts: [expect.stringMatching(/^folder:.*b$/)] });
  put(cwd, "bad.yml", "build:\n  expert: [text]\n");
  expect(await built(cwd, "docs", "--config", "bad.yml")).toMatchObject({
    exit: 2,
    error: { message: expect.stringContaining("build.expert") },
  });
});

describeShared("locked files", () => {
  test("are reported, and once opened need no password again", async () => {
    const cwd = scratchFolder();
    await agreeingParsers(cwd, 1);
    const locked = sharedPath("corpus/awkward/password-userpass-table.pdf");
    const refused = await runCli(["ingest", "docs", locked, "-o", "corpus"], { cwd });
    expect([refused.status, refused.stderr]).toEqual([3, expect.stringContaining("--password")]);
    expect((await runCli(["ingest", locked, "-o", "corpus", "--password", "userpass"], { cwd })).status).toBe(0);
    expect((await runCli(["crosscheck", "corpus", ...FOLDERS.slice(0, 4)], { cwd })).status).toBe(0);
  });
});
