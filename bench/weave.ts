/**
 * Weaving on generated publications: order, articles and joins with and without HTML, and the geometric filter. Then
 * lexical similarity on real texts. `--real` weaves the real pages in ../shared instead, which needs the OCR models.
 *
 *   npx tsx bench/weave.ts [--seed 9151] [--count 120] [--real]
 */
import { parseArgs } from "node:util";
import { filterTable } from "./weave/filter.ts";
import { likenessTable } from "./weave/likeness.ts";
import { orderTable } from "./weave/order.ts";
import { generated, type Publication } from "./weave/pages.ts";
import { realTable } from "./weave/real.ts";

const { values } = parseArgs({
  options: {
    seed: { type: "string", default: "9151" },
    count: { type: "string", default: "120" },
    real: { type: "boolean" },
  },
});

if (values.real) console.table(await realTable());
else {
  const publications: Publication[] = [];
  for await (const publication of generated(Number(values.seed), Number(values.count))) publications.push(publication);
  console.table(await orderTable(publications));
  console.log("Links refused / pages dropped:");
  console.table(filterTable(publications));
  console.table(await likenessTable());
}
