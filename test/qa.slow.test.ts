import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { expect, it, onTestFinished } from "vitest";
import { exportCorpus, qa, weave } from "../src/api/index.ts";
import { chatServer } from "./support/chat-server.ts";
import { llamaServer } from "./support/llama.ts";
import { put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

/** The first run installs llama.cpp and converts the model. */
const TIMEOUT = 3_600_000;

const ARTICLES = {
  "New bridge opens": [
    "The new bridge over the Esk opened on 9 June after four years of work. It is 310",
    "metres long. The county borrowed £12 million to build it. Cars pay a toll of £2, and",
    "bicycles cross for nothing. The old bridge will close in September. Engineers found",
    "cracks in two of its piers last winter. Its stones will be used to mend the sea wall.",
    "The council expects 4,000 vehicles a day on the new road, and traders in the town",
    "hope that the summer market will grow with the traffic.",
  ],
  "School wins chess cup": [
    "Northfield School won the regional chess cup on Saturday. Its team beat Westgate by",
    "five games to three. The youngest player is nine years old. The club was founded in",
    "2019 and meets in the library every Tuesday. It now has 46 members. The prize is a",
    "trip to the national final in York. Parents have raised £900 for the coach fare, and",
    "the bakery on Mill Street will give the team its lunches for the whole of the week.",
  ],
};
const TABLE = [
  ["Town", "Cars", "Bicycles"],
  ["Leith", "1,200", "80"],
  ["Hull", "350", "95"],
  ["Tyne", "410", "60"],
];

/** A page for each article, with a ruled table under the first. */
async function gazette(): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const [font, bold] = await Promise.all(
    [StandardFonts.TimesRoman, StandardFonts.TimesRomanBold].map((name) => pdf.embedFont(name)),
  );
  for (const [headline, lines] of Object.entries(ARTICLES)) {
    const page = pdf.addPage([500, 600]);
    page.drawText(headline, { x: 50, y: 520, size: 26, font: bold });
    page.drawText(lines.join("\n"), { x: 50, y: 490, size: 11, lineHeight: 14, font });
  }
  for (const [row, cells] of TABLE.entries()) {
    for (const [column, text] of cells.entries()) {
      const [x, y] = [50 + 100 * column, 340 - 20 * row];
      pdf.getPage(0).drawRectangle({ x, y, width: 100, height: 20, borderWidth: 0.5, opacity: 0 });
      pdf.getPage(0).drawText(text, { x: x + 6, y: y + 6, size: 11, font: row === 0 ? bold : font });
    }
  }
  return pdf.save();
}

it("has SmolLM2 write and guard questions, and exports only what is on the page", { timeout: TIMEOUT }, async ({
  annotate,
}) => {
  const { url, stop } = await llamaServer("smollm2");
  onTestFinished(stop);
  const root = scratchFolder();
  const corpus = join(root, "corpus");
  await weave([put(root, "gazette.pdf", await gazette())], { output: corpus, splits: [0, 0, 1], jobs: 1 });
  const parsers = { smol: { url, model: "smollm2", revision: "135M", concurrency: 1, timeout: 1800, attempts: 2 } };
  const { pairs, failed, unreadable } = await qa(corpus, { parsers, jobs: 1 });
  await annotate(JSON.stringify({ ...pairs, unreadable }));
  expect([failed, unreadable]).toEqual([[], {}]);
  expect(pairs.generators.smol.proposed).toBeGreaterThanOrEqual(3);
  expect(pairs.generators.rules.proposed).toBe(5);

  // So small a guard may refuse everything. With one that passes all, only the checks in code stand before the export.
  const scores = { completeness: 5, consistency: 5, conciseness: 5, clarity: 5, reasoning: 5 };
  const lenient = { url: (await chatServer([JSON.stringify({ faults: "", ...scores })])).url };
  const roles = { generator: "smol", discriminator: "smol", guard: "lenient" };
  stop();
  const { pairs: unguarded } = await qa(corpus, { parsers: { ...parsers, lenient }, ...roles, jobs: 1 });
  expect(unguarded.generators.smol.proposed).toBe(pairs.generators.smol.proposed);
  expect(unguarded.generators.rules.kept).toBe(5);

  const { files } = await exportCorpus(corpus, { format: "benchmark", jobs: 1 });
  const pages = readFileSync(join(files[0], "pages.jsonl"), "utf8").trim().split("\n");
  const questions = pages.flatMap((line) => JSON.parse(line).questions);
  await annotate(questions.map(({ question, answer }) => `${question} ${answer.join("; ")}`).join("\n"));
  expect(questions).toHaveLength(unguarded.kept);
  const printed = [...Object.entries(ARTICLES).flat(2), ...TABLE.flat()].join(" ");
  for (const { type, answer, context, guard } of questions) {
    expect(Math.min(...Object.values<number>(guard.scores))).toBeGreaterThan(3);
    for (const { text } of context) expect(printed).toContain(text);
    if (type !== "table-calculation") for (const span of answer) expect(printed).toContain(span);
  }
  expect((await qa(corpus, { parsers, jobs: 1 })).pairs).toEqual(pairs);
});
