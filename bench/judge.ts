// The judge that needs no model, on true formulas and tables with planted slips.
//   npx tsx bench/judge.ts [formulas|tables] [--list]
// The text parser only says where each true element is. Its own reading is judged too, as a source of real mistakes.
import { readdirSync, readFileSync } from "node:fs";
import type { LocatedError } from "../src/corpus/refinements.ts";
import { isFault, weightOf } from "../src/curate/refine/findings.ts";
import { screen } from "../src/curate/refine/screen.ts";
import { FORMULA_SLIPS, TABLE_SLIPS } from "../src/curate/refine/slips.ts";
import { maxBy } from "../src/document/collections.ts";
import type { Box } from "../src/document/geometry.ts";
import type { Content, Formula, Table } from "../src/document/model.ts";
import { Random } from "../src/document/random.ts";
import { openSource } from "../src/io/open.ts";
import { withoutDelimiters } from "../src/latex/tokens.ts";
import { layOut } from "../src/parse/layout/page.ts";
import { cdm } from "../src/score/metrics/cdm.ts";
import { tableSimilarity } from "../src/score/metrics/teds.ts";
import { CORPUS } from "./maths/score.ts";
import { icdarReadings } from "./tables/icdar.ts";
import { bare } from "./tables/match.ts";

interface Suite<C extends Content> {
  kind: C["kind"];
  folder: string;
  truthsOf(pdf: string): C[];
  similarity(truth: C, found: C): number;
  slips: Record<string, (content: C, random: Random) => C | undefined>;
}

/** A block this like a true element is at its place; at `RIGHT` it is that element. */
const LOCATED = 0.6;
const RIGHT = 0.98;

const formulas: Suite<Formula> = {
  kind: "formula",
  folder: `${CORPUS}/pdf-parse-bench/formulas`,
  truthsOf: (pdf) =>
    (JSON.parse(readFileSync(pdf.replace(/pdf$/, "json"), "utf8")) as { type: string; data: string }[])
      .filter(({ type }) => type === "display-formula")
      .map(({ data }) => ({ kind: "formula", latex: withoutDelimiters(data) })),
  similarity: (truth, found) => cdm(truth.latex, found.latex, { strict: true }),
  slips: FORMULA_SLIPS,
};

const tables: Suite<Table> = {
  kind: "table",
  folder: `${CORPUS}/icdar2013-tables`,
  truthsOf: (pdf) => icdarReadings(pdf).flat(),
  similarity: (truth, found) => tableSimilarity(bare(truth), bare(found)),
  slips: TABLE_SLIPS,
};

type Tally = Record<string, { judged: number; accepted: number; faulted: number; "truth preferred"?: number }>;

/** The readings of a found block by name: the truth first where there is one, then its slips, then the parser's own. */
function readingsOf<C extends Content>(found: C, truths: C[], suite: Suite<C>, random: Random): [string, C][] {
  const truth = maxBy(truths, (each) => suite.similarity(each, found));
  const score = truth ? suite.similarity(truth, found) : 0;
  const own: [string, C] = [`text parser, ${score >= RIGHT ? "right" : "wrong"}`, found];
  if (!truth || score < LOCATED) return [own];
  const slipped = Object.entries(suite.slips).flatMap(([slip, plant]): [string, C][] => {
    const wrong = plant(truth, random);
    return wrong ? [[`slip: ${slip}`, wrong]] : [];
  });
  return [["truth", truth], ...slipped, own];
}

function count(tally: Tally, place: string, names: string[], errors: LocatedError[][]): void {
  for (const [at, name] of names.entries()) {
    tally[name] ??= { judged: 0, accepted: 0, faulted: 0 };
    const [row, accepted] = [tally[name], errors[at].length === 0];
    row.judged++;
    row.accepted += Number(accepted);
    row.faulted += Number(errors[at].some(isFault));
    if (name.startsWith("slip"))
      row["truth preferred"] = (row["truth preferred"] ?? 0) + Number(weightOf(errors[0]) < weightOf(errors[at]));
    const isMiss = name === "truth" ? !accepted : accepted && !name.endsWith("right");
    if (isMiss && process.argv.includes("--list")) console.log(place, name, errors[at][0]?.note ?? "accepted");
  }
}

async function measure<C extends Content>(suite: Suite<C>): Promise<void> {
  const tally: Tally = {};
  const random = new Random(1);
  for (const name of readdirSync(suite.folder).filter((file) => file.endsWith(".pdf"))) {
    const truths = suite.truthsOf(`${suite.folder}/${name}`);
    const document = await openSource(readFileSync(`${suite.folder}/${name}`), {});
    for (let number = 1; number <= document.pageCount; number++) {
      const page = await document.page(number);
      const sheet = page.textLayer();
      const blocks: Content[] = sheet ? layOut(sheet, { pageNumber: number, lines: false }).blocks : [];
      for (const found of blocks.filter(({ kind }) => kind === suite.kind) as C[]) {
        const readings = readingsOf(found, truths, suite, random);
        const candidates = readings.map(([, content]) => [content]);
        const [errors] = await screen(page, [{ region: found.region as Box, candidates }]);
        count(
          tally,
          `${name} ${number}`,
          readings.map(([label]) => label),
          errors,
        );
      }
      page.close();
    }
    document.close();
  }
  console.table(tally);
}

if (!process.argv.includes("tables")) await measure(formulas);
if (!process.argv.includes("formulas")) await measure(tables);
