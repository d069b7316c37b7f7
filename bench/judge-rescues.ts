// The Hard regions of DP-Bench that the judge settles without a model, and how right they are.
//   npx tsx bench/consensus.ts built-in && npx tsx bench/judge-rescues.ts [corpus]
import { cpSync, readFileSync, rmSync } from "node:fs";
import { refine } from "../src/api/corpus/refine.ts";
import { nameOf, pagesWhere } from "../src/corpus/pages.ts";
import { refinementsOf } from "../src/corpus/refinements.ts";
import { statusOf } from "../src/corpus/status.ts";
import { Store } from "../src/corpus/store.ts";
import { readHtml } from "../src/document/html/read.ts";
import type { Content } from "../src/document/model.ts";
import { cdm } from "../src/score/metrics/cdm.ts";
import { tableSimilarity } from "../src/score/metrics/teds.ts";
import { CORPUS } from "./maths/score.ts";
import { bare } from "./tables/match.ts";

const COPY = ".cache/judge-rescues";

const truth: Record<string, { elements: { category: string; content: { text: string; html: string } }[] }> = JSON.parse(
  readFileSync(`${CORPUS}/dp-bench/reference.json`, "utf8"),
);

/** TEDS or CDM against the nearest true element of the page. */
function scoreOf(name: string, content: Content): number {
  const scores = truth[`${name}.pdf`].elements.flatMap(({ category, content: { text, html } }) => {
    if (content.kind === "formula") return category === "Equation" ? cdm(text, content.latex) : [];
    return readHtml(html.includes("<table") ? html : `<table>${html}</table>`).flatMap((table) =>
      table.kind === "table" && content.kind === "table" ? tableSimilarity(bare(table), bare(content)) : [],
    );
  });
  return Math.max(0, ...scores);
}

rmSync(COPY, { recursive: true, force: true });
cpSync(process.argv[2] ?? ".cache/consensus/built-in", COPY, { recursive: true });
const store = await Store.open(COPY);
const before = statusOf(store).accepted;
const { refined, status } = await refine(COPY, { jobs: 1 });
console.table(
  [...pagesWhere(store, "1")].flatMap((page) =>
    refinementsOf(store, page).map(({ rounds, mended, errors }) => {
      const [content] = (rounds.find(({ outcome }) => outcome === "accepted") ?? rounds[0]).contents;
      const score = scoreOf(nameOf(page), content).toFixed(3);
      return { page: nameOf(page), kind: content.kind, mended, score, why: errors[0]?.note ?? "" };
    }),
  ),
);
console.log(refined, `Accepted pages: ${before} before, ${status.accepted} after.`);
store.close();
