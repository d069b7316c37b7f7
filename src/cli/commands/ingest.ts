import { ingest, ingestOptions } from "../../api/corpus/ingest.ts";
import { defineCommand } from "../command.ts";
import { field, quoted, reportFailedPages, statusLines } from "../corpus-text.ts";
import { counted, reportFailedInputs } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<inputs...>": "PDFs, images or folders of them; - reads standard input" },
  options: ingestOptions,
  examples: [
    "pageloom ingest ./documents -o ./corpus",
    "pageloom ingest ./images -o ./corpus --labels truth.json --group-by folder",
  ],
  async run(inputs, options, console) {
    const result = await ingest(inputs, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { added, known, withdrawn, failed } = result.ingested;
    reportFailedInputs(failed, added + known + withdrawn, console);
    const lines = [
      ...field("Added", counted(added, "document")),
      ...statusLines(result.status),
      ...field("Next", `npx pageloom crosscheck ${quoted(options.output)}`),
    ];
    return {
      json: result,
      text: lines.join("\n"),
      partial: reportFailedPages(result.status, console) || failed.length > 0,
    };
  },
});
