import { listModels, type ModelList, modelsOptions, pullModels } from "../../api/models.ts";
import { PageloomError } from "../../document/errors.ts";
import { defineCommand } from "../command.ts";

function present({ folder, models }: ModelList): string {
  const rows = models.map(({ id, ready, bytes, licence, purpose }) =>
    [
      id.padEnd(20),
      (ready ? "ready" : "missing").padEnd(7),
      `${(bytes / 1e6).toFixed(1).padStart(5)} MB`,
      licence,
      purpose,
    ].join("  "),
  );
  const next = models.every((model) => model.ready) ? [] : ["Run `pageloom models pull` to download the missing ones."];
  return [...rows, "", `Folder: ${folder}`, ...next].join("\n");
}

export const command = defineCommand({
  arguments: { "[action]": "list (the default) or pull", "[names...]": "the models to pull (default: all)" },
  options: modelsOptions,
  examples: ["pageloom models", "pageloom models pull", "pageloom models pull --to ./models"],
  async run([action = "list", ...names], options, console) {
    if (action !== "list" && action !== "pull") {
      throw new PageloomError("usage", `"${action}" is not an action.`, { hint: "Use list or pull." });
    }
    const list = await (action === "pull"
      ? pullModels(names, { ...options, onProgress: console.progress })
      : listModels(options));
    return { json: list, text: present(list) };
  },
});
