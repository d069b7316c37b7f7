import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type PDFDocument, PDFString } from "pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { type Article, openCorpus, remove, weave } from "../src/api/index.ts";
import { chatServer } from "./support/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { JUMPING, newspaperOf, paragraphsOn } from "./support/newspaper.ts";
import { put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

async function project(files: Record<string, string | Uint8Array>) {
  const root = scratchFolder();
  for (const [name, data] of Object.entries(files)) put(root, `docs/${name}`, data);
  const output = join(root, "corpus");
  const run = (options: Partial<Parameters<typeof weave>[1]> = {}) =>
    weave([join(root, "docs")], { output, jobs: 1, pictures: false, ...options });
  async function read() {
    const corpus = await openCorpus(output);
    const [pages, articles] = [[...corpus.woven()], [...corpus.articles()]];
    corpus.close();
    return { pages, articles };
  }
  return { root, output, run, read };
}

const textOf = ({ parts }: Article) =>
  parts.flatMap(({ elements }) => elements.filter(({ kind }) => kind === "body").map(({ text }) => text)).join(" ");

const texts = (articles: Article[]) => Object.fromEntries(articles.map((each) => [each.headline, textOf(each)]));

const WHOLE_STORIES = {
  "Harbour to Be Dredged": [...paragraphsOn("harbour"), ...paragraphsOn("harbour", 1)].join(" "),
  "Schools Change Their Hours": [...paragraphsOn("school"), ...paragraphsOn("school", 1)].join(" "),
  "A Record Year for Apples": paragraphsOn("orchard").join(" "),
  "Trains Run Again": paragraphsOn("railway").join(" "),
};

test("a newspaper becomes whole articles with pictures, is not woven twice, and goes with remove", async () => {
  const { root, output, run, read } = await project({ "paper.pdf": await newspaperOf(JUMPING) });
  const first = await runCli(["weave", join(root, "docs"), "-o", output, "--overlay", "--dpi", "72", "--jobs", "1"]);
  expect(first.stdout).toMatch(/2 newspaper; 2 en.*2 visual.*4, with 2 joins across pages \(2 jump\)/s);
  const { pages, articles } = await read();
  expect(texts(articles)).toEqual(WHOLE_STORIES);
  expect(pages[0].scales.random).not.toBe(pages[1].scales.random);
  const folder = join(output, "woven", pages[0].page.document.slice(0, 12));
  const files = readdirSync(folder).filter((name) => name.startsWith("p1."));
  expect(files).toEqual(["p1.high-620x1200.jpg", "p1.json", "p1.overlay.png", expect.stringMatching(/^p1.random-/)]);
  const { width, height } = await sharp(join(folder, files[3])).metadata();
  expect(files[3]).toBe(`p1.random-${width}x${height}.jpg`);
  expect(readFileSync(join(output, "report.html"), "utf8")).toContain("newspaper, en, visual order");

  expect((await run({ dpi: 72 })).weaving).toMatchObject({ woven: 0, known: 2 });
  expect((await run({ dpi: 72, maxPages: 1 })).status.woven).toMatchObject({ articles: 6, joins: {} });
  expect((await remove(output, ["paper"], { jobs: 1 })).status.woven).toBeUndefined();
  expect(existsSync(folder)).toBe(false);
});

test("one-page files that --group-by holds together are one issue", async () => {
  const files = { "day/1.pdf": await newspaperOf([JUMPING[0]]), "day/7.pdf": await newspaperOf([JUMPING[1]]) };
  const { run, read } = await project(files);
  await run({ groupBy: "folder" });
  expect(texts((await read()).articles)).toEqual(WHOLE_STORIES);
});

test("the one-page files of an issue share the HTML files that are named for none of them", async () => {
  const [first, second] = [paragraphsOn("harbour", 0, 6), paragraphsOn("railway", 0, 6)];
  const { run } = await project({
    "day/1.pdf": await newspaperOf([
      { folio: "1", stories: [{ headline: "Harbour to Be Dredged", paragraphs: first }] },
    ]),
    "day/2.pdf": await newspaperOf([{ folio: "2", stories: [{ paragraphs: second }] }]),
    "day/story-10.html": `<h1>Harbour to Be Dredged</h1><p>${[...first, ...second].join("<p>")}`,
  });
  const { weaving, status } = await run({ groupBy: "folder" });
  expect([weaving.aligned, status.woven?.joins]).toEqual([2, { edition: 1 }]);
});

test("an HTML edition that arrives later gives the order, by its publisher's selectors and in its own encoding", async () => {
  const [harbour, school] = [paragraphsOn("harbour"), paragraphsOn("school")];
  const mixed = [{ headline: "Café Society", paragraphs: [...harbour, ...school] }];
  const { root, run, read } = await project({ "post.pdf": await newspaperOf([{ folio: "A1", stories: mixed }]) });
  await run();
  const story = (paragraphs: string[], head = "") => `<div class=story>${head}${paragraphs.join("<br>")}</div>`;
  const html = `<meta charset=windows-1252>${story(school.toReversed())}${story(harbour, "<b class=hed>Café Society</b>")}`;
  put(root, "docs/POST.htm", Buffer.from(html, "latin1"));
  const publishers = {
    other: { files: "^times", ignore: "div" },
    post: { files: "^post", article: ".story", headline: ".hed" },
  };
  expect((await run({ publishers })).weaving).toMatchObject({ woven: 1, aligned: 1 });
  const { pages, articles } = await read();
  expect(pages[0].strategy).toBe("html");
  expect(texts(articles)).toEqual({ "": school.toReversed().join(" "), "Café Society": harbour.join(" ") });

  await expect(run({ publishers: { post: { body: "p[" } } })).rejects.toThrow(
    "publishers.post.body: write a CSS selector",
  );
  put(root, "docs/POST.htm", "<div>".repeat(1000));
  expect((await run()).weaving.failed).toMatchObject([{ page: "post", problem: { code: "limit-exceeded" } }]);
  expect(texts((await read()).articles)).toEqual(texts(articles));

  const notices: string[] = [];
  put(root, "docs/POST.htm", "<p>Yesterday's paper");
  await run({ onNotice: (notice) => notices.push(notice) });
  expect(notices).toEqual([expect.stringContaining("The HTML beside post has none of its text")]);
});

test("notes and highlights are in neither the text nor the pictures, and a black-out stays", async () => {
  function annotate(pdf: PDFDocument): void {
    const annotations = [
      {
        Subtype: "FreeText",
        Rect: [100, 200, 400, 240],
        Contents: PDFString.of("Check this figure"),
        DA: PDFString.of("/Helv 12 Tf"),
      },
      {
        Subtype: "Highlight",
        Rect: [30, 1070, 400, 1096],
        QuadPoints: [30, 1096, 400, 1096, 30, 1070, 400, 1070],
        C: [1, 1, 0],
      },
      { Subtype: "Square", Rect: [30, 1036, 210, 1050], IC: [0, 0, 0], C: [0, 0, 0] },
    ];
    for (const annotation of annotations)
      pdf.getPage(0).node.addAnnot(pdf.context.register(pdf.context.obj({ Type: "Annot", F: 4, ...annotation })));
  }
  const { output, run, read } = await project({ "paper.pdf": await newspaperOf([JUMPING[0]], annotate) });
  await run({ pictures: true, dpi: 72 });
  const [{ page, elements }] = (await read()).pages;
  const text = elements.map((element) => element.text).join(" ");
  expect(text).toContain("Harbour to Be Dredged");
  expect(text).not.toContain("Check this");
  expect(text).not.toContain(paragraphsOn("harbour")[0].slice(0, 25));
  const picture = sharp(join(output, "woven", page.document.slice(0, 12), "p1.high-620x1200.jpg"));
  const pixels = await picture.raw().toBuffer();
  const blueAt = (x: number, y: number) => pixels[3 * ((1200 - y) * 620 + x) + 2];
  expect([blueAt(380, 1083) > 240, blueAt(100, 1043) < 20]).toEqual([true, true]);
});

test("a model judges whether an article goes on, is asked once, and an outage is resumed from", async () => {
  const pages = [
    { folio: "1", stories: [{ headline: "Harbour to Be Dredged", paragraphs: paragraphsOn("harbour", 0, 6) }] },
    { folio: "2", stories: [{ paragraphs: paragraphsOn("railway", 0, 6) }] },
  ];
  const { run } = await project({ "paper.pdf": await newspaperOf(pages) });
  expect((await run()).status.woven?.joins).toEqual({});
  const server = await chatServer([{ status: 503 }]);
  const options = { parsers: { judge: { url: server.url, revision: "1", retries: 0 } } };
  await expect(run(options)).rejects.toMatchObject({ code: "endpoint-failed" });
  server.script = () => '{"similarity": 0.85}';
  expect((await run(options)).status.woven?.joins).toEqual({ model: 1 });
  const asked = server.requests.length;
  expect((await run({ ...options, similarity: 0.85 })).status.woven?.joins).toEqual({});
  expect((await run({ ...options, linker: "lexical" })).status.woven?.joins).toEqual({});
  expect(server.requests).toHaveLength(asked);
});
