import { createReadStream, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, test, vi } from "vitest";
import { PageloomError, parse, parsePages, toMarkdown, Workers } from "../src/api/index.ts";
import { pdfOf, rectangle, show } from "../src/io/pdf/pdf.fixture.ts";
import { runCli } from "./support/cli.ts";
import { scratchFolder } from "./support/scratch.ts";

const saying = (...texts: string[]) => pdfOf(texts.map((text) => show(text, 72, 300)));
const numbered = (count: number) => Array.from({ length: count }, (_, n) => `This is sheet ${n + 1}.`);

function folderWith(files: Record<string, string | Uint8Array>): string {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

describe("the library", () => {
  const workers = new Workers(2);
  const options = { workers, parser: "text" };
  afterAll(() => workers.close());

  test("takes a path, a URL, bytes and streams", async () => {
    const bytes = await saying("Hello there.");
    const path = join(folderWith({ "a.pdf": bytes }), "a.pdf");
    const blob = new Blob([bytes]);
    for (const input of [
      path,
      pathToFileURL(path),
      bytes,
      await blob.arrayBuffer(),
      blob,
      blob.stream(),
      createReadStream(path),
    ]) {
      expect(toMarkdown(await parse(input, options))).toBe("Hello there.\n");
    }
  });

  test("answers 50 calls at once, each with its own text, and never loads PDFium on the caller's thread", async () => {
    const instantiate = vi.spyOn(WebAssembly, "instantiate");
    const texts = numbered(50);
    const documents = await Promise.all(texts.map(async (text) => parse(await saying(text, "The end."), options)));
    expect(documents.map(({ pages }) => toMarkdown(pages[0]).trim())).toEqual(texts);
    expect(instantiate).not.toHaveBeenCalled();
  });

  test("streams the wanted pages in order", async () => {
    const seen = [];
    for await (const page of parsePages(await saying(...numbered(90)), { ...options, pages: "2,5-" }))
      seen.push(toMarkdown(page).trim());
    expect(seen).toEqual(numbered(90).filter((_, n) => n === 1 || n >= 4));
  });

  test("stops when its signal is aborted, and serves the next call", async () => {
    const controller = new AbortController();
    const parsing = parse(await saying(...numbered(200)), {
      ...options,
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(parsing).rejects.toMatchObject({ code: "aborted" });
    expect(toMarkdown(await parse(await saying("Next."), options))).toBe("Next.\n");
  });

  test("stops waiting for a stream that has stalled", async () => {
    const parsing = parse(new ReadableStream(), { ...options, signal: AbortSignal.timeout(10) });
    await expect(parsing).rejects.toMatchObject({ code: "aborted" });
  });

  test("fails a damaged page and keeps its neighbours", async () => {
    const bytes = await pdfOf(
      numbered(40).map((text) => show(text, 72, 300)),
      { finish: ({ context }, pages) => context.delete(pages[20].ref) },
    );
    const { pages } = await parse(bytes, options);
    expect(pages.filter(({ status }) => status !== "ok")).toMatchObject([
      { number: 21, status: "failed", problems: [{ code: "corrupt-file" }] },
    ]);
    expect(pages).toHaveLength(40);
  });

  test.each([
    ["no-such-file.pdf", {}, "not-found"],
    [new Uint8Array(), {}, "empty-file"],
    [Buffer.from("%PDF-1.7 and no more"), {}, "corrupt-file"],
    [Buffer.from("%PDF-"), { pages: "first" }, "usage"],
    [42 as never, {}, "usage"],
  ])("throws a typed error for %s %o", async (input, more, code) => {
    const error = await parse(input, { ...options, ...more }).catch((thrown) => thrown);
    expect([error instanceof PageloomError, error.code]).toEqual([true, code]);
  });
});

describe("the command", () => {
  test("prints standard input's Markdown, and nothing else", async () => {
    expect(await runCli(["parse", "-"], { stdin: await saying("Piped in.") })).toEqual({
      status: 0,
      stdout: "Piped in.\n",
      stderr: "",
    });
  });

  test("names each bad file, finishes the rest and exits with 3", async () => {
    const cwd = folderWith({ "in/good.PDF": await saying("Good."), "in/empty.pdf": "", "in/sub/cut.pdf": "%PDF-1.4" });
    const { status, stderr } = await runCli(["parse", "in", "-o", "out"], { cwd });
    expect([status, readFileSync(join(cwd, "out/good.md"), "utf8")]).toEqual([3, "Good.\n"]);
    expect(stderr).toMatch(/empty\.pdf: The file is empty/);
    expect(stderr).toMatch(/cut\.pdf: The PDF is damaged/);
  });

  test("keeps two inputs with one stem apart", async () => {
    const cwd = folderWith({ "a/report.pdf": await saying("First."), "b/report.pdf": await saying("Second.") });
    await runCli(["parse", "a/report.pdf", "b/report.pdf", "-o", "out"], { cwd });
    const written = readdirSync(join(cwd, "out"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".md"),
    );
    expect(written.map((name) => readFileSync(join(cwd, "out", name), "utf8")).sort()).toEqual([
      "First.\n",
      "Second.\n",
    ]);
  });

  test("spares the user's own Markdown, and does not read its own figures on a second run", async () => {
    const drawing = `q ${rectangle(0, 0, 600, 800)} W n 300 0 0 200 72 250 cm /Grey Do Q ${show("Above the picture.", 72, 300)}`;
    const cwd = folderWith({ "docs/notes.pdf": await pdfOf(drawing), "docs/notes.md": "Mine." });
    const run = async () => JSON.parse((await runCli(["parse", "docs", "-o", "docs", "--json"], { cwd })).stdout);
    expect(await run()).toEqual(await run());
    expect(readFileSync(join(cwd, "docs/notes.md"), "utf8")).toBe("Mine.");
    const [, link] = /!\[]\((.+)\)/.exec(readFileSync(join(cwd, "docs/notes.pdf.md"), "utf8")) ?? [];
    expect(readFileSync(join(cwd, "docs", link)).length).toBeGreaterThan(0);
  });

  test.each([
    ["json", /"blocks"/],
    ["html", /<p>Hello there\.<\/p>/],
    ["chunks", /^\{"id":"\w+","text":"Hello there\."/],
    ["content-list", /"page_idx": 0/],
  ])("writes %s", async (format, pattern) => {
    expect((await runCli(["parse", "-", "--format", format], { stdin: await saying("Hello there.") })).stdout).toMatch(
      pattern,
    );
  });
});
