// How many numeric table cells `build` accepts from scans and photos, and how many of those are right.
//   npm run build && npx tsx bench/numeric-cells.ts generated|real [--fresh]
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build, openCorpus, synthesise } from "../src/api/index.ts";
import { textOfAll } from "../src/document/blocks.ts";
import { maxBy } from "../src/document/collections.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import type { Content, Table } from "../src/document/model.ts";
import { readOmniDocBench } from "../src/document/omnidocbench.ts";
import { tableSimilarity } from "../src/score/metrics/teds.ts";
import { scorePage } from "../src/score/strict/page.ts";

const CACHE = ".cache/numeric-cells";
const PAGES = 8;
const REAL = "../shared/corpus";

const tablesIn = (contents: readonly Content[]): Table[] => contents.filter((content) => content.kind === "table");

/** Each numeric cell as its row, column and figure. */
function numbersIn({ cells }: Table): string[] {
  return cells.flatMap(({ row, column, blocks }) => {
    const text = textOfAll(blocks).normalize("NFKC").replace(/\s/g, "").replace(/[−–—]/g, "-");
    return /\d/.test(text) && !/\p{L}/u.test(text) ? `${row} ${column} ${text}` : [];
  });
}

async function measure(name: string, inputs: string[], truth: Map<string, Content[]>): Promise<void> {
  const output = join(CACHE, `${name}-corpus`);
  if (process.argv.includes("--fresh")) rmSync(output, { recursive: true, force: true });
  const { status } = await build(inputs, { output, splits: [1, 0, 0] });
  const corpus = await openCorpus(output);
  const cells = { printed: 0, accepted: 0, right: 0 };
  const edits: string[] = [];
  for (const { name: page, elements, accepted, contents } of corpus.pages()) {
    const blocks = truth.get(page) ?? [];
    if (accepted) edits.push(scorePage(blocks, contents).figures.textEdit?.toFixed(3) ?? "-");
    cells.printed += tablesIn(blocks).flatMap(numbersIn).length;
    for (const table of tablesIn(elements.filter(({ standing }) => standing !== "hard").map(({ block }) => block))) {
      const nearest = maxBy(tablesIn(blocks), (each) => tableSimilarity(each, table));
      const expected = new Set(nearest && numbersIn(nearest));
      cells.accepted += numbersIn(table).length;
      cells.right += numbersIn(table).filter((number) => expected.has(number)).length;
    }
  }
  corpus.close();
  console.log(name, {
    pages: status.standings,
    text: status.elements.text,
    tables: status.elements.table,
    cells,
    edits: edits.join(" "),
  });
}

if (process.argv[2] === "real") {
  const sets = ["omnidocbench-demo", "mdpbench-demo"].map((set) => join(REAL, set));
  const pages = sets.flatMap((set) => readOmniDocBench(readFileSync(join(set, "truth.json"), "utf8"), set));
  const photos = readdirSync(join(sets[1], "images")).filter((file) => /^(?:en|zh)_.*door/.test(file));
  const inputs = [join(sets[0], "images"), ...photos.map((file) => join(sets[1], "images", file))];
  await measure("real", inputs, new Map(pages.map(({ id, page }) => [id, page.blocks])));
} else {
  for (const language of ["en", "zh-Hans"] as const) {
    const output = join(CACHE, language);
    if (process.argv.includes("--fresh")) rmSync(output, { recursive: true, force: true });
    if (!existsSync(output))
      await synthesise({
        output,
        count: PAGES,
        seed: 99,
        kinds: ["statement"],
        languages: [language],
        captures: ["scan"],
      });
    const files = readdirSync(join(output, "labels")).filter((file) => file.endsWith(".json"));
    const blocksIn = (file: string): Content[] =>
      readDocumentJson(readFileSync(join(output, "labels", file), "utf8")).pages[0].blocks;
    await measure(
      language,
      [join(output, "images")],
      new Map(files.map((file) => [file.slice(0, -".json".length), blocksIn(file)])),
    );
  }
}
