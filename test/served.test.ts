import { readFile } from "node:fs/promises";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { parse, toMarkdown } from "../src/api/index.ts";
import { textOf } from "../src/document/blocks.ts";
import { rectangle, show } from "../src/io/pdf/pdf.fixture.ts";
import { DIALECT_NAMES, type DialectName } from "../src/parse/served/settings.ts";
import { type ChatServer, chatServer, type Reply, type SeenRequest } from "./support/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { BODY, PRINT, reportIn, ruledTable, TITLE } from "./support/report-page.ts";
import { scratchFolder } from "./support/scratch.ts";

const MARKDOWN = `# ${TITLE}\n\n${BODY}`;
const region = (box: string, type: string, more = "<|rotate_up|>") =>
  `<|box_start|>${box}<|box_end|><|ref_start|>${type}<|ref_end|>${more}`;
const LAYOUT = `${region("095 075 400 108", "title")}\n${region("095 150 700 185", "text")}`;

async function cropText({ images }: SeenRequest): Promise<string> {
  const { width, height } = await sharp(images[0]).metadata();
  return width / height < 9 ? TITLE : BODY;
}

/** What each model would answer about the page, written from its maker's description. */
const MODELS: Record<DialectName, (request: SeenRequest) => string | Promise<string>> = {
  general: () => `\`\`\`markdown\n${MARKDOWN}\n\`\`\``,
  wevisdoc: () => MARKDOWN,
  mineru: async (request) => `${request.text === "\nLayout Detection:" ? LAYOUT : await cropText(request)}<|im_end|>`,
  "paddleocr-vl": cropText,
  "glm-ocr": cropText,
  dots: () =>
    JSON.stringify([
      { bbox: [160, 170, 660, 240], category: "Title", text: `# ${TITLE}` },
      { bbox: [160, 330, 1160, 410], category: "Text", text: BODY },
    ]),
  olmocr: () =>
    `---\nprimary_language: en\nis_rotation_valid: True\nrotation_correction: 0\nis_table: False\nis_diagram: False\n---\n${MARKDOWN}`,
  "deepseek-ocr": () =>
    `<|ref|>title<|/ref|><|det|>[[95, 75, 400, 108]]<|/det|>\n# ${TITLE}\n\n<|ref|>text<|/ref|><|det|>[[95, 150, 700, 185]]<|/det|>\n${BODY}<｜end▁of▁sentence｜>`,
  doctags: () =>
    `<doctag><title><loc_47><loc_37><loc_200><loc_54>${TITLE}</title>\n<text><loc_47><loc_75><loc_350><loc_92>${BODY}</text>\n<|end_of_text|>`,
};

const FIRST_REQUESTS: Record<DialectName, object> = {
  general: { text: expect.stringContaining("Markdown") },
  wevisdoc: { text: "Convert this document image to Markdown.", body: { max_tokens: 8192, temperature: 0 } },
  mineru: { system: "You are a helpful assistant.", body: { top_k: 1, skip_special_tokens: false } },
  "paddleocr-vl": { text: "OCR:", system: undefined, body: { max_tokens: 4096 } },
  "glm-ocr": { text: "Text Recognition:", body: { repetition_penalty: 1.1 } },
  dots: { text: expect.stringMatching(/^<\|img\|><\|imgpad\|><\|endofimg\|>/) },
  olmocr: { order: ["text", "image"], body: { temperature: 0.1 } },
  "deepseek-ocr": { text: "<|grounding|>Convert the document to markdown.", body: { vllm_xargs: { ngram_size: 30 } } },
  doctags: { text: "Convert this page to docling.", body: { skip_special_tokens: false } },
};

async function read(server: ChatServer, settings: object = {}, options: object = {}, pages: string | string[] = PRINT) {
  const parsers = { model: { url: server.url, ...settings } };
  return parse(await reportIn(scratchFolder(), pages), { parser: "model", parsers, jobs: 1, ...options });
}

const codesOf = ({ problems }: { problems: { code: string }[] }) => [...new Set(problems.map(({ code }) => code))];

describe.each(DIALECT_NAMES)("a served %s model", (dialect) => {
  it("reads a page through refusals, a stall, a loop and a truncation", async () => {
    const faults: Reply[] = [
      { status: 429, headers: { "retry-after": "0" } },
      { status: 500, headers: { "retry-after": "0" } },
      { text: "An", end: "stall" },
      { loop: "and so on " },
      { text: "Annual", end: "length" },
    ];
    const server = await chatServer((request) => faults[request.index] ?? MODELS[dialect](request));
    const document = await read(server, { dialect, timeout: 1, retries: 10, concurrency: 1 });
    expect(toMarkdown(document)).toBe(`${MARKDOWN}\n`);
    expect(server.requests[0]).toMatchObject(FIRST_REQUESTS[dialect]);
    const [{ status, blocks, width }] = document.pages;
    const witness = dialect === "general" ? "scripted" : dialect;
    const order = ["paddleocr-vl", "glm-ocr"].includes(dialect) ? "geometry" : witness;
    expect([status, width, blocks[1].lineage.text, blocks[1].lineage.order]).toEqual(["ok", 600, [witness], [order]]);
  });

  it("falls back on the text layer when it only loops, and is then no witness", async () => {
    const document = await read(await chatServer([{ loop: "and so on " }]), { dialect, attempts: 2 });
    const [page] = document.pages;
    expect([page.status, codesOf(page), toMarkdown(document)]).toEqual(["degraded", ["loop"], `${MARKDOWN}\n`]);
    expect(page.blocks.map(({ lineage }) => lineage.text)).toEqual([["text-layer"], ["text-layer"]]);
  });
});

describe("the checks on an answer", () => {
  const INVENTED = "Penguins gather every winter beside frozen harbours, singing quietly together.";

  it.each([
    ["unsupported-text", `${MARKDOWN}\n\n${INVENTED}`, MARKDOWN],
    ["unsupported-text", MARKDOWN.replace("12,480", "12,430"), MARKDOWN],
    ["missing-text", `# ${TITLE}`, MARKDOWN],
    ["broken-latex", `${MARKDOWN}\n\n$$\n\\frac{a\n$$`, undefined],
    ["ragged-table", `${MARKDOWN}\n\n<table><tr><td>a<td>b<tr><td>c</table>`, undefined],
  ])("find %s, ask again more warmly, and mend what they can", async (code, answer, mended) => {
    const server = await chatServer([answer]);
    const document = await read(server);
    expect(server.requests.map(({ body }) => body.temperature)).toEqual([0, 0.3, 0.6]);
    expect([document.pages[0].status, codesOf(document.pages[0])]).toEqual(["degraded", [code]]);
    if (mended) expect(toMarkdown(document)).toBe(`${mended}\n`);
    else expect(document.pages[0].blocks.map(({ confidence }) => confidence < 0.5)).toEqual([false, false, true]);
  });

  it("leave a model's first answer as it is under raw, with the defect recorded", async () => {
    const server = await chatServer([`${MARKDOWN}\n\n${INVENTED}`]);
    const document = await read(server, {}, { raw: true });
    expect([server.requests.length, codesOf(document.pages[0])]).toEqual([1, ["unsupported-text"]]);
    expect(toMarkdown(document)).toContain(INVENTED);
  });

  it("hold an image's answer against its ink", async () => {
    const blank = await sharp({ create: { width: 400, height: 500, channels: 3, background: "#eee" } })
      .png()
      .toBuffer();
    const parsers = { model: { url: (await chatServer([INVENTED])).url } };
    const { pages } = await parse(blank, { parser: "model", parsers, raw: true, jobs: 1 });
    expect(pages[0].problems).toMatchObject([
      { code: "unsupported-text", message: expect.stringContaining("too little ink") },
    ]);
  });

  it("fail a page, and invent nothing, while the server is down", async () => {
    const { pages } = await read(await chatServer([{ status: 503 }]), { retries: 0 });
    expect(pages).toMatchObject([{ status: "failed", problems: [{ code: "endpoint-failed" }], blocks: [] }]);
  });
});

it("has as many requests under way as the endpoint allows, on one core", async () => {
  let open = (): void => {};
  const allThere = new Promise<void>((resolve) => {
    open = resolve;
  });
  const server = await chatServer(async ({ index }) => {
    if (index === 11) open();
    return allThere.then(() => MARKDOWN);
  });
  const { pages } = await read(server, { concurrency: 12 }, {}, Array(14).fill(PRINT));
  expect([server.peak, pages.filter(({ status }) => status === "ok").length]).toEqual([12, 14]);
});

it("turns a page that olmOCR finds on its side", async () => {
  const server = await chatServer((request) =>
    request.index ? MODELS.olmocr(request) : "---\nis_rotation_valid: False\nrotation_correction: 90\n---",
  );
  expect(toMarkdown(await read(server, { dialect: "olmocr" }))).toBe(`${MARKDOWN}\n`);
  expect(await sharp(server.requests[1].images[0]).metadata()).toMatchObject({ width: 1288, height: 966 });
});

describe("MinerU", () => {
  const scripted = (layouts: string[], answers: Record<string, string[]>) =>
    chatServer(({ text }) => (text.includes("Layout") ? layouts : answers[text.trim().split(/\s/)[0]]).shift() ?? "");
  const SETTINGS = { dialect: "mineru", concurrency: 1 };

  it("has a table's pictures masked and restored", async () => {
    const { masksFor } = await import("../src/parse/served/table-pictures.ts");
    const picture = { left: 0.6, top: 0.3, right: 0.8, bottom: 0.4 };
    const [{ label }] = masksFor([{ kind: "figure", region: picture }]);
    const server = await scripted([`${region("100 280 900 420", "table")}\n${region("600 300 800 400", "image")}`], {
      Table: [`<fcel>Logo<fcel>ours [ ${label.slice(1)}<nl>`],
    });
    const { pages } = await read(
      server,
      SETTINGS,
      {},
      `${show("Logo", 80, 280)} q 1 0 0 rg ${rectangle(362, 242, 478, 318)} f Q`,
    );
    expect(pages[0].blocks).toMatchObject([
      { cells: [{}, { blocks: [{ spans: [{ text: "ours" }] }, { kind: "figure", region: picture }] }] },
    ]);
    const mask = await sharp(server.requests[1].images[0])
      .extract({ left: 850, top: 60, width: 300, height: 190 })
      .raw()
      .toBuffer();
    const isRed = (level: number, at: number) => at % 3 === 0 && level > mask[at + 1] + 50;
    expect([mask.some(isRed), mask.includes(0)]).toEqual([false, true]);
  });

  it("joins a paragraph across columns, numbers formulas and stacks their rows", async () => {
    const layout = [
      region("100 700 480 800", "text"),
      region("520 100 900 200", "text", "<|rotate_up|><|txt_contd_tgt|>"),
      region("520 300 800 340", "equation"),
      region("850 305 900 335", "formula_number"),
      region("520 400 900 500", "equation_block"),
      region("520 400 900 440", "equation"),
      region("520 460 900 500", "equation"),
    ];
    const server = await scripted([layout.join("\n")], {
      Text: ["It runs", "on here.", "(7)"],
      Formula: ["\\[a\\]", "\\[b\\]", "\\[c\\]"],
    });
    expect(toMarkdown(await read(server, SETTINGS, {}, show("It runs on here.", 60, 600)))).toBe(
      "It runs on here.\n\n$$\na \\tag{7}\n$$\n\n$$\n\\begin{array}{l} b \\\\ c \\end{array}\n$$\n",
    );
  });

  it("is asked which cells a page break split", async () => {
    const layouts = [region("100 700 900 900", "table"), region("100 100 900 300", "table")];
    const tables = [
      "<fcel>Id<fcel>Item<nl><fcel>A1<fcel>Net Sales<nl>",
      "<fcel>Id<fcel>Item<nl><fcel>A2<fcel>Abroad<nl>",
    ];
    const server = await scripted(layouts, { Table: tables, Please: ["[0, 1]"] });
    const document = await read(server, SETTINGS, {}, [show("Id Item", 70, 600), show("Item Id", 70, 100)]);
    expect(server.requests.at(-1)?.text).toContain("**Last Row(s) Data:**\n[['A1', 'Net Sales']]");
    expect(toMarkdown(document)).toContain("<td>Net Sales Abroad</td></tr>\n<tr><td>A2</td><td></td></tr>");
  });
});

describe("an assisting model", () => {
  const assisted = (server: ChatServer, pages: string, options: object = {}) =>
    read(server, { retries: 0 }, { parser: "auto", assist: "model", ...options }, pages);
  const bars = [60, 110, 90, 150].map(
    (height, n) =>
      `${rectangle(120 + 70 * n, 500 - height, 160 + 70 * n, 500)} f ${show(`${2021 + n}`, 128 + 70 * n, 514, { size: 8 })}`,
  );
  const CHART = `${PRINT} 100 300 m 420 300 l S 100 300 m 100 480 l S ${bars.join(" ")}`;

  it("is sent nothing of a page that is beyond doubt", async () => {
    const server = await chatServer(["?"]);
    await assisted(
      server,
      PRINT +
        ruledTable(
          [
            ["a", "b", "c"],
            ["1", "2", "3"],
          ],
          300,
        ),
    );
    expect(server.requests).toEqual([]);
  });

  it("reads a chart as a table", async () => {
    const server = await chatServer([
      JSON.stringify({ type: "chart", content: "| Year | Sales |\n|---|---|\n| 2021 | 60 |" }),
    ]);
    const document = await assisted(server, CHART, { analyseFigures: true });
    expect(toMarkdown(document)).toContain("| 2021 | 60 |");
    expect(document.pages[0].blocks.at(-1)).toMatchObject({ type: "chart", lineage: { table: ["scripted"] } });
  });

  it("leaves our own reading, figure types included, when it is down", async () => {
    const [page] = (await assisted(await chatServer([{ status: 503 }]), CHART, { analyseFigures: true })).pages;
    expect([page.status, codesOf(page), textOf(page.blocks[1])]).toEqual(["degraded", ["endpoint-failed"], BODY]);
    expect(page.blocks.at(-1)).toMatchObject({ kind: "figure", type: "chart" });
  });
});

describe("a command", () => {
  const run = async (script: string, words: string[], settings = {}) => {
    const parsers = { mine: { command: [process.execPath, "-e", script, ...words], ...settings } };
    return parse(await reportIn(scratchFolder(), [PRINT, PRINT], "$(exit 1) x"), { parser: "mine", parsers, jobs: 1 });
  };
  const HEAD = "fs.readFileSync(process.argv[1], 'latin1').slice(1, 4)";

  it("is given each page as a PDF or an image, and prints or writes its Markdown", async () => {
    expect((await run(`console.log(${HEAD})`, ["{input}"])).pages.map((page) => toMarkdown(page))).toEqual([
      "PDF\n",
      "PDF\n",
    ]);
    const written = await run(
      `fs.writeFileSync(process.argv[2] + '/x.md', '\\ufeff# ' + ${HEAD}); console.log('noise')`,
      ["{image}", "{output}"],
    );
    expect(codesOf(written.pages[1])).toEqual(["missing-text"]);
    expect(written.pages[1].blocks).toMatchObject([
      { kind: "heading", spans: [{ text: "PNG" }], lineage: { text: ["mine"] } },
    ]);
  });

  it.each([
    ["console.error('no model'); process.exit(2)", {}, "ended with status 2. no model"],
    ["setInterval(() => {}, 1000)", { timeout: 0.5 }, "took more than 0.5 s"],
  ])("fails its page when it does: %s", async (script, settings, message) => {
    expect((await run(script, ["{input}"], settings)).pages[0]).toMatchObject({
      status: "failed",
      problems: [{ message: expect.stringContaining(message) }],
    });
  });
});

describe("the settings", () => {
  it.each([
    [{ url: "http://localhost/v1", dialect: "minerU" }, /dialect.*mineru/s],
    [{ command: "parse {input}" }, /write a list/],
    [{ dialect: "mineru" }, /a url, a command or a folder/],
  ])("name the mistake in %o", async (model, message) => {
    await expect(parse("x.pdf", { parser: "model", parsers: { model } as never })).rejects.toThrow(message);
  });

  it("are written by init, valid as they stand, and never overwritten", async () => {
    const cwd = scratchFolder();
    expect((await runCli(["init", "--server", "llama.cpp", "--dialect", "doctags"], { cwd })).status).toBe(0);
    expect(
      (await runCli(["parse", await reportIn(cwd), "--parser", "text", "--config", "pageloom.yaml"], { cwd })).status,
    ).toBe(0);
    expect((await runCli(["init"], { cwd })).status).toBe(1);
    expect(await readFile(join(cwd, "pageloom.yaml"), "utf8")).toMatch(/llama-server .*--special/);
  });
});
