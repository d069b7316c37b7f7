// The checks on served answers, the dialects' round trips and the figure classifier: npx tsx bench/served.ts [--list]
// DP-Bench's labels stand in for a model that is right, and a page's label on another page for one that invents.
import { fileURLToPath } from "node:url";
import { pageFacts } from "../src/api/served/steps.ts";
import { textOfAll } from "../src/document/blocks.ts";
import { boxAround, holdsCentre, type Point } from "../src/document/geometry.ts";
import { mean } from "../src/document/numbers.ts";
import { readOmniDocBench } from "../src/document/omnidocbench.ts";
import { readText } from "../src/io/files.ts";
import { withPage } from "../src/io/open-sources.ts";
import { isWorthAnalysing, typedFigure } from "../src/parse/figures/type-figures.ts";
import { defectsIn } from "../src/parse/served/defects.ts";
import { cropSkill, taskFor } from "../src/parse/served/dialect.ts";
import { dialectOf } from "../src/parse/served/dialects.ts";
import { DIALECT_NAMES } from "../src/parse/served/settings.ts";
import { readMarkdownAnswer } from "../src/parse/served/syntax/markdown.ts";
import { textParser } from "../src/parse/text-parser.ts";
import { scorePage } from "../src/score/strict/page.ts";
import { endsInLoop } from "../src/verify/loops.ts";
import { Support } from "../src/verify/support.ts";

type Reference = Record<string, { elements: { category: string; coordinates: Point[] }[] }>;

const corpus = fileURLToPath(new URL("../../shared/corpus", import.meta.url));
const list = process.argv.includes("--list") ? console.log : (): void => {};
const attachment = async (): Promise<Uint8Array> => new Uint8Array();
const reference: Reference = JSON.parse(await readText(`${corpus}/dp-bench/reference.json`));
const names = Object.keys(reference);
const answers = await Promise.all(
  names.map((name) => readText(`${corpus}/dp-bench/markdown/${name.replace(/pdf$/, "md")}`)),
);

const checks: { evidence: string; right: string[]; wrong: string[] }[] = [];
const figures: { label: string; type: string }[] = [];
for (const [at, name] of names.entries()) {
  const ref = { source: { key: name, path: `${corpus}/dp-bench/pdfs/${name}` }, number: 1 };
  const { evidence } = await pageFacts(ref, { attachment });
  const [right, wrong] = [answers[at], answers[(at + (names.length >> 1)) % names.length]].map((answer) => [
    ...(endsInLoop(answer) ? ["loop"] : []),
    ...defectsIn(readMarkdownAnswer(answer), new Support(evidence)).map(({ code, message }) => `${code}: ${message}`),
  ]);
  if (right.length > 0) list(name, right);
  checks.push({ evidence: evidence.ink ? "ink, and any part of a text layer" : "a whole text layer", right, wrong });
  await withPage(ref, attachment, async (page) => {
    const { blocks } = await textParser.parsePage(page, { stem: "", pageCount: 1, lines: false });
    for (const { category, coordinates } of reference[name].elements) {
      const region = boxAround(coordinates.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
      const text = textOfAll(blocks.filter((block) => block.region && holdsCentre(region, block.region)));
      const figure = { kind: "figure", region, text } as const;
      if (!["Chart", "Figure"].includes(category) || !isWorthAnalysing(figure)) continue;
      const { type = "" } = await typedFigure(page, figure, textParser);
      if ((type === "chart") !== (category === "Chart")) list(name, category, type, JSON.stringify(region));
      figures.push({ label: category, type });
    }
  });
}
console.table(
  Array.from(
    Map.groupBy(checks, ({ evidence }) => evidence),
    ([evidence, pages]) => ({
      evidence,
      pages: pages.length,
      "right answers flagged": pages.filter(({ right }) => right.length > 0).length,
      "other pages' answers flagged": pages.filter(({ wrong }) => wrong.length > 0).length,
    }),
  ),
);
console.table(
  Object.fromEntries(
    Array.from(
      Map.groupBy(figures, ({ label, type }) => `${label} as ${type}`),
      ([key, all]) => [key, all.length],
    ).sort(),
  ),
);

const labelled = readOmniDocBench(await readText(`${corpus}/omnidocbench-demo/truth.json`), "truth.json");
console.table(
  DIALECT_NAMES.map((name) => {
    const dialect = dialectOf({ dialect: name });
    const scores = labelled.map(({ id, page }) => {
      const whole = dialect.skills.page;
      const read = whole
        ? whole.read(whole.write(page.blocks, page), page).contents
        : page.blocks.flatMap((block) => {
            const skill = cropSkill(dialect, taskFor(block) ?? "text");
            return block.kind === "figure" ? [] : skill.read(skill.write([block], page), page).contents;
          });
      const { figures: scored, matches } = scorePage(page.blocks, read);
      for (const { score, truth, prediction } of matches)
        if (score < 1) list(name, id, score, truth.slice(0, 150), "=>", prediction.slice(0, 150));
      return scored.overall ?? 100;
    });
    return { dialect: name, "strict score after writing and reading": Number(mean(scores).toFixed(2)) };
  }),
);
