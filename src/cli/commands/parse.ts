import { parseFiles, parseFilesOptions } from "../../api/parse-files.ts";
import { sum } from "../../document/numbers.ts";
import { defineCommand } from "../command.ts";
import { counted, reportFailedInputs, reportPageProblems } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<inputs...>": "PDFs, images or folders of them; - reads standard input" },
  options: parseFilesOptions,
  examples: [
    "pageloom parse report.pdf",
    "pageloom parse ./documents -o ./parsed --format json",
    "pageloom parse scan.tif --parser ocr --pages 1-3",
  ],
  async run(inputs, options, console) {
    const result = await parseFiles(inputs, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { files, failed } = result;
    reportFailedInputs(failed, files.length, console);
    for (const { input, problems } of files) reportPageProblems(input, problems, console);
    const pages = sum(files.map((file) => file.pages));
    return {
      json: result,
      text: options.output
        ? `Parsed ${counted(pages, "page")} of ${counted(files.length, "document")} into ${options.output}`
        : (files[0].text ?? ""),
      partial: failed.length > 0 || files.some(({ problems }) => problems.some(({ status }) => status === "failed")),
    };
  },
});
