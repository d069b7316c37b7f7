import { benchmark, benchmarkOptions } from "../../api/benchmark.ts";
import { benchmarkText } from "../../report/eval/benchmark-text.ts";
import { defineCommand } from "../command.ts";
import { reportFailedPages } from "../corpus-text.ts";
import { counted } from "../problems.ts";

export const command = defineCommand({
  arguments: { "<benchmark>": "a folder that export --format benchmark wrote" },
  options: benchmarkOptions,
  examples: [
    "pageloom benchmark ./bench --config pageloom.yaml --models qwen,gemini",
    "pageloom benchmark ./bench --models auto,tesseract --tasks text -o ./results",
  ],
  async run([path], options, console) {
    const result = await benchmark(path, { ...options, onProgress: console.progress, onNotice: console.notice });
    const { pages, questions, models, rows } = result;
    for (const { name, unreadable } of models)
      if (unreadable > 0) console.notice(`${name} gave no readable reply to ${counted(unreadable, "question")}.`);
    const failures = models.flatMap(({ name, failed }) =>
      failed.map((one) => ({ ...one, page: `${name}, ${one.page}` })),
    );
    const table = benchmarkText(
      rows,
      models.map(({ name }) => name),
    );
    return {
      json: result,
      text: `${counted(pages, "page")} and ${counted(questions, "question")}; answers are in ${options.output}\n\n${table}`,
      partial: reportFailedPages({ failures }, console),
    };
  },
});
