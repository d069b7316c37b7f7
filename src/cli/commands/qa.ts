import { type QaResult, qa, qaOptions } from "../../api/corpus/qa.ts";
import { DROP_REASONS, QUESTION_TYPES } from "../../corpus/pair.ts";
import { SKIP_REASONS } from "../../curate/qa/materials.ts";
import { percent } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { field, listed, quoted, reportFailedPages } from "../corpus-text.ts";
import { counted } from "../problems.ts";

/** A line for each reason, the commonest first. */
function reasonLines(name: string, counts: Partial<Record<string, number>>, reasons: Record<string, string>): string[] {
  return Object.entries(counts)
    .sort(([, a = 0], [, b = 0]) => b - a)
    .flatMap(([reason, count], at) => field(at === 0 ? name : "", `${count}: ${reasons[reason]}`));
}

function qaLines({ asked, untouched, roles, pairs, skipped, unreadable }: QaResult): string[] {
  const { proposed, kept, retention, gold, types, dropped } = pairs;
  const replies = Object.entries(unreadable).map(([name, count]) => `${counted(count, "request")} to ${name}`);
  return [
    ...field("Pages", `${asked} asked about${untouched > 0 ? `, ${untouched} left as they were` : ""}`),
    ...field("Models", roles && `written by ${roles.generator}, guarded by ${roles.guard}`),
    ...field("Pairs", `${kept} of ${proposed} kept (${percent(retention)})${gold > 0 ? `, ${gold} gold` : ""}`),
    ...field("Types", listed(types, QUESTION_TYPES)),
    ...reasonLines("Dropped", dropped, DROP_REASONS),
    ...reasonLines("Skipped", skipped, SKIP_REASONS),
    ...field("Unreadable", replies.join(", ")),
  ];
}

export const command = defineCommand({
  arguments: { "<corpus>": "a folder that weave made" },
  options: qaOptions,
  examples: ["pageloom qa ./corpus", "pageloom qa ./corpus --config pageloom.yaml --generator qwen --guard deepseek"],
  async run([corpus], options, console) {
    const result = await qa(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const lines = [...qaLines(result), ...field("Next", `npx pageloom export ${quoted(corpus)} --format benchmark`)];
    return { json: result, text: lines.join("\n"), partial: reportFailedPages({ failures: result.failed }, console) };
  },
});
