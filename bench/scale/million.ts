// How long commands take on a corpus of a million pages. It is a real corpus of 60, whose rows are copied.
//   npm run build && npx tsx bench/scale/million.ts [pages]
import { equal } from "node:assert/strict";
import { linkSync } from "node:fs";
import { join } from "node:path";
import { build, ingest } from "../../src/api/index.ts";
import { revisionOf } from "../../src/corpus/pages.ts";
import { statusOf } from "../../src/corpus/status.ts";
import { type Clustering, clusteringOf } from "../../src/curate/cluster/clustering.ts";
import { slips } from "../../test/support/slips.ts";
import { timeNode, type Usage } from "../support/usage.ts";
import { multiply, scratch, tamper, withoutModels } from "./support.ts";

const PAGES_EACH = 20;

const [root, pages] = [scratch(), Number(process.argv[2] ?? 1_000_000)];
const [documents, output] = [join(root, "docs"), join(root, "corpus")];
withoutModels(root);
await slips(root, 3, PAGES_EACH);

/** Two train documents and one of the probe, each with its number of copies. */
const seeds = [0.45, 0.45, 0.1].map((share, at) => ({ stem: `slips${at}`, copies: (share * pages) / PAGES_EACH - 1 }));
const pathOf = (stem: string): string => join(documents, `${stem}.pdf`);
await ingest([pathOf("slips2")], { output, splits: [0, 1, 0] });
await build([documents], { output, splits: [1, 0, 0] });
await tamper(output, (store) =>
  store.remember("clustering", { ...(clusteringOf(store) as Clustering), fittedOn: pages }),
);
await build([documents], { output });

// Each copy has an input file of its own, for `build` to look at.
for (const { stem, copies } of seeds) for (let n = 1; n <= copies; n++) linkSync(pathOf(stem), pathOf(`${stem}-${n}`));
await ingest(
  seeds.map(({ stem }) => pathOf(stem)),
  { output },
);
await tamper(output, (store) => {
  const revision = revisionOf(store);
  for (const { stem, copies } of seeds) {
    multiply(store, stem, copies);
    store.database.run(
      "INSERT INTO files SELECT ?1 || '/' || stem || '.pdf', stamp, id FROM files, documents WHERE path = ?2 AND stem GLOB ?3",
      ...[documents, pathOf(stem), `${stem}-*`],
    );
  }
  // Of the train pages, a diagnosis scores only a few.
  store.database.run(
    `DELETE FROM findings WHERE page > ? AND page IN (
      SELECT pages.id FROM pages JOIN documents ON documents.id = document WHERE split = 'train')`,
    seeds.length * PAGES_EACH,
  );
  // So that the exports and the mix count as made.
  store.database.run("UPDATE tallies SET count = ? WHERE kind = 'revision'", Number(revision));
  equal(statusOf(store).pages, pages);
});

const rows: Record<string, Usage> = {};
const time = (...args: string[]): Promise<Usage> => timeNode(["dist/cli/main.js", ...args]);
rows.status = await time("status", output);
rows["build, with only the report to write"] = await time("build", documents, "-o", output);
rows["build, with nothing to do"] = await time("build", documents, "-o", output);
await tamper(output, ({ database }) =>
  database.run("UPDATE pages SET checked = NULL, standing = 'pending' WHERE id = (SELECT max(id) FROM pages)"),
);
rows["crosscheck, with the last page to do"] = await time("crosscheck", output);
equal(await tamper(output, (store) => statusOf(store).standings.pending ?? 0), 0);
console.log(`${pages} pages in ${pages / PAGES_EACH} documents`);
console.table(rows, ["seconds", "cpuSeconds"]);
