import { z } from "zod";
import { check } from "../../api/corpus/check.ts";
import { defineCommand } from "../command.ts";
import { CORPUS_ARGUMENT, field, quoted } from "../corpus-text.ts";
import { counted } from "../problems.ts";

export const command = defineCommand({
  arguments: CORPUS_ARGUMENT,
  options: z.object({}),
  examples: ["pageloom check ./corpus"],
  async run([corpus], _, console) {
    const result = await check(corpus, { onProgress: console.progress });
    const { documents, damaged } = result;
    const lines = [
      ...field("Database", "sound"),
      ...field(
        "Documents",
        `${(documents - damaged.length).toLocaleString("en")} of ${counted(documents, "document")} intact`,
      ),
      ...damaged.flatMap(({ name, paths }, n) =>
        field(n === 0 ? "Damaged" : "", paths.length > 0 ? `${name}, from ${paths.join(" or ")}` : name),
      ),
    ];
    if (damaged.length > 0) {
      lines.push(
        ...field("Restore", `npx pageloom ingest <their files or folder> -o ${quoted(corpus)}`),
        ...field("Or give up", `npx pageloom remove ${quoted(corpus)} <their names>`),
      );
    }
    return { json: result, text: lines.join("\n"), partial: damaged.length > 0 };
  },
});
