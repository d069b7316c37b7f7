import { crosscheck, crosscheckOptions } from "../../api/corpus/crosscheck.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, reportFailedPages, statusLines } from "../corpus-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: crosscheckOptions,
  examples: [
    "pageloom crosscheck ./corpus",
    "pageloom crosscheck ./corpus --experts text,folder:./marker --policy unanimous",
  ],
  async run([corpus], options, console) {
    const result = await crosscheck(corpus, { ...options, onProgress: console.progress, onNotice: console.notice });
    const text = [...statusLines(result.status), ...field("Report", result.report)].join("\n");
    return { json: result, text, partial: reportFailedPages(result.status, console) };
  },
});
