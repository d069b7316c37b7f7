import { type Comparison, compare, compareOptions } from "../../api/loop/compare.ts";
import type { Estimates, Slice } from "../../curate/diagnose/comparison.ts";
import type { Measure } from "../../curate/diagnose/errors.ts";
import { CHANNELS } from "../../document/model.ts";
import { percent } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field } from "../corpus-text.ts";
import { aligned, ranged } from "../loop-text.ts";
import { counted } from "../problems.ts";

function row(name: string, { pages, parsers }: Slice, measure: Measure = "page"): string[] {
  const changed = ({ errors, intervals }: Estimates): string => ranged(errors[measure], intervals?.[measure]);
  const cells = parsers.flatMap(({ errors, change }) => [
    percent(errors[measure]),
    ...(change ? [changed(change)] : []),
  ]);
  return [name, measure === "page" ? String(pages) : "", ...cells];
}

function labelLines({ labels, leftOut, voters }: Comparison): string[] {
  const { easy = 0, medium = 0, ...others } = labels;
  const sources = Object.entries({ ...others, consensus: easy + medium }).filter(([, count]) => count > 0);
  const omitted = Object.entries({
    "with no label": leftOut.unlabelled,
    "with a less trusted label": leftOut.lessTrusted,
    "that a parser has not answered": leftOut.unanswered,
  }).filter(([, count]) => count > 0);
  return [
    ...field("Labels", sources.map(([source, count]) => `${count} ${source}`).join(", ")),
    ...field(
      "",
      easy + medium > 0
        ? "Consensus labels are model-labelled and leave out the Hard pages, so they flatter every parser."
        : "",
    ),
    ...field("", voters.length > 0 ? `They flatter most those that voted on them: ${voters.join(", ")}.` : ""),
    ...field("Left out", omitted.map(([why, count]) => `${counted(count, "page")} ${why}`).join(", ")),
  ];
}

export const command = defineCommand({
  arguments: { ...CORPUS_ARGUMENT, "<parsers...>": "two or more; the first is the baseline" },
  options: compareOptions,
  examples: ["pageloom compare ./corpus folder:./stock folder:./tuned"],
  async run([corpus, ...parsers], options, console) {
    const result = await compare(corpus, parsers, {
      ...options,
      onProgress: console.progress,
      onNotice: console.notice,
    });
    const rows = [
      ["Error on test", "Pages", ...parsers.flatMap((name, at) => (at > 0 ? [name, "Change (95%)"] : name))],
      row("all", result.overall),
      ...CHANNELS.map((channel) => row(`  ${channel}`, result.overall, channel)),
      ...Object.entries(result.by).flatMap(([by, slices]) =>
        Object.entries(slices).map(([value, slice]) => row(`${by} ${value}`, slice)),
      ),
    ];
    return {
      json: result,
      text: [...aligned(rows), "", ...labelLines(result)].join("\n"),
      partial: result.leftOut.unanswered > 0,
    };
  },
});
