import { type Reviewed, review, reviewOptions } from "../../api/corpus/review.ts";
import { QUEUES } from "../../curate/review/items.ts";
import { shareText } from "../../curate/review/share.ts";
import { sum } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, quoted } from "../corpus-text.ts";

const NAMES = { gold: "Gold set", audit: "Audit", dispute: "Disputes" };

function linesOf({ queue, audit, agreement, imported, exported }: Reviewed): string[] {
  const queues = QUEUES.flatMap((name) => {
    const rows = queue.filter(({ purpose }) => purpose === name);
    const tasks = rows.filter(({ open }) => open > 0).map(({ task, open }) => `${open} ${task}`);
    const text = `${tasks.join(", ") || "none"} waiting; ${sum(rows.map(({ done }) => done))} done`;
    return rows.length > 0 || name === "dispute" ? field(NAMES[name], text) : [];
  });
  return [
    ...queues,
    ...field("Accuracy", audit && shareText(audit.accuracy)),
    ...agreement.flatMap(({ reviewers, same }) => field("Agreement", `${reviewers.join(" and ")}: ${shareText(same)}`)),
    ...field(
      "Imported",
      imported && `${imported.saved} saved, ${imported.known} known already, ${imported.refused.length} refused`,
    ),
    ...field("Tasks", exported && `${exported.tasks} in ${exported.folder}`),
  ];
}

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: reviewOptions,
  examples: [
    "pageloom review ./corpus --audit 200 --gold 50 --double 0.1",
    "pageloom review ./corpus --to-label-studio ./tasks",
    "pageloom review ./corpus --from-label-studio ./project-1.json",
  ],
  async run([corpus], options, console) {
    const result = await review(corpus, options);
    const refused = result.imported?.refused ?? [];
    for (const { page, reason } of refused) console.notice(`${page}: ${reason}`);
    if (result.queue.some(({ open }) => open > 0)) console.notice(`Review them with: pageloom serve ${quoted(corpus)}`);
    return { json: result, text: linesOf(result).join("\n"), partial: refused.length > 0 };
  },
});
