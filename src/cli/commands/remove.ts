import { remove, removeOptions } from "../../api/corpus/remove.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT } from "../corpus-text.ts";

export const command = defineCommand({
  arguments: { ...CORPUS_ARGUMENT, "<documents...>": "each by its file's path, its name in the corpus or its id" },
  options: removeOptions,
  examples: ["pageloom remove ./corpus ./documents/contract.pdf"],
  async run([corpus, ...documents], options, console) {
    const result = await remove(corpus, documents, {
      ...options,
      onProgress: console.progress,
      onNotice: console.notice,
    });
    console.notice("Exports that you wrote outside the corpus keep their copies until you export them again.");
    return { json: result, text: result.removed.map((name) => `Removed ${name}`).join("\n") };
  },
});
