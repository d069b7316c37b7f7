import { z } from "zod";
import { evaluateOptions } from "../../api/evaluate/options.ts";
import { evaluate } from "../../api/evaluate.ts";
import { evaluationCsv } from "../../report/eval/csv.ts";
import { attributesOf, parsersOf } from "../../report/eval/tables.ts";
import { evaluationText } from "../../report/eval/text.ts";
import { defineCommand } from "../command.ts";

/** The breakdowns that benchmarks publish beside their headline figure. */
const HEADLINE_ATTRIBUTES = ["track", "subset", "tests file"];

export const command = defineCommand({
  arguments: { "<predictions...>": "a folder of <stem>.md files; further folders are compared with the first" },
  options: evaluateOptions.extend({
    by: z.array(z.string()).optional().describe("attributes to break the scores down by, or all"),
    csv: z.boolean().default(false).describe("print every page's scores as CSV"),
  }),
  examples: [
    "pageloom eval out --truth labels -o scores",
    "pageloom eval out --truth OmniDocBench.json --protocol omnidocbench --by language",
    "pageloom eval before after --truth olmocr-bench/bench_data --protocol olmocr",
  ],
  async run(folders, { by, csv, ...options }, console) {
    const result = await evaluate(folders, { ...options, onProgress: console.progress, onNotice: console.notice });
    const known = attributesOf(result);
    const wanted = by?.includes("all") ? known : (by ?? HEADLINE_ATTRIBUTES);
    for (const name of by ? wanted.filter((one) => !known.includes(one)) : []) {
      console.notice(`The truth has no attribute "${name}". It has ${known.join(", ") || "none"}.`);
    }
    if (result.report) console.notice(`Report: ${result.report}`);
    return {
      json: result,
      text: csv
        ? evaluationCsv(result)
        : evaluationText(
            result,
            wanted.filter((name) => known.includes(name)),
          ),
      partial: parsersOf(result).some(({ missing, failed }) => missing.length + failed.length > 0),
    };
  },
});
