import { z } from "zod";
import { openCorpus } from "../../api/corpus/open.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, reportFailedPages, statusLines } from "../corpus-text.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: z.object({
    documents: z.boolean().default(false).describe("list each document with its split and accepted pages"),
  }),
  examples: ["pageloom status ./corpus", "pageloom status ./corpus --documents --json"],
  async run([path], options, console) {
    const corpus = await openCorpus(path);
    try {
      if (options.documents) {
        const documents = corpus.documents();
        const rows = documents.map(
          ({ id, split, accepted, pages, name }) =>
            `${id.slice(0, 12)}  ${split.padEnd(5)}  ${`${accepted}/${pages}`.padStart(9)}  ${name}`,
        );
        return { json: documents, text: rows.join("\n") };
      }
      const status = corpus.status();
      reportFailedPages(status, console);
      return { json: status, text: statusLines(status).join("\n") };
    } finally {
      corpus.close();
    }
  },
});
