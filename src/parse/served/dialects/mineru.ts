import type { Content, Figure } from "../../../document/model.ts";
import type { Decoded, Dialect, Skill } from "../dialect.ts";
import { accountOf, figureFrom, tableIn } from "../syntax/figures.ts";
import { readOtsl } from "../syntax/otsl.ts";
import { escapeTags, PARENTHESES, readText } from "../syntax/text.ts";
import { formulaSyntax, OTSL, textSyntax } from "./crop-readers.ts";
import { readLayout, writeLayout } from "./mineru-layout.ts";

const CLASSES = { chart: "chart", diagram: "flowchart", textImage: "text_image", picture: "natural_image" } as const;

function fieldIn(answer: string, name: string): string {
  return answer.split(`<|${name}_start|>`)[1]?.split(`<|${name}_end|>`)[0].trim() ?? "";
}

function readAnalysis(answer: string): Decoded {
  const [kind, caption, content] = ["class", "caption", "content"].map((name) => fieldIn(answer, name));
  if (!kind) return { contents: [], malformed: true };
  if (kind === "pure_table")
    return {
      contents: [
        {
          kind: "figure",
          type: "textImage",
          data: tableIn(content) ?? readOtsl(content).contents.find((each) => each.kind === "table"),
        },
      ],
    };
  if (kind === "chart") return { contents: [figureFrom("chart", content)] };
  if (kind === "flowchart") return { contents: [figureFrom("diagram", content || caption)] };
  const isText = content !== "" && kind !== "natural_image" && kind !== "chemical";
  return { contents: [isText ? figureFrom("textImage", content) : figureFrom("picture", caption)] };
}

function writeAnalysis([content]: readonly Content[]): string {
  const figure = content as Figure;
  const [type, account] = [figure.type ?? "picture", escapeTags(accountOf(figure))];
  const fields = {
    class: CLASSES[type],
    sub_class: "",
    caption: type === "picture" ? account : "",
    content: type === "picture" ? "" : account,
  };
  return Object.entries(fields)
    .map(([name, value]) => `<|${name}_start|>${value}<|${name}_end|>`)
    .join("\n");
}

export const GREEDY = {
  top_p: 0.01,
  top_k: 1,
  repetition_penalty: 1,
  skip_special_tokens: false,
  vllm_xargs: { no_repeat_ngram_size: 100 },
};

function crop(prompt: string, frequencyPenalty = 0.05): Omit<Skill, "read" | "write"> {
  return { prompt, view: { dpi: 200 }, body: { ...GREEDY, presence_penalty: 1, frequency_penalty: frequencyPenalty } };
}

/** MinerU2.5 and 2.5-Pro: the layout of a small square picture, then each block at full resolution. */
export const mineru: Dialect = {
  system: "You are a helpful assistant.",
  masksTablePictures: true,
  mergesCells: true,
  skills: {
    layout: {
      prompt: "\nLayout Detection:",
      view: { dpi: 200, square: 1036 },
      body: GREEDY,
      boxed: true,
      read: readLayout,
      write: writeLayout,
    },
    text: {
      ...crop("\nText Recognition:"),
      ...textSyntax(PARENTHESES),
      read: (answer) => ({ contents: answer.trim() === "[Non-Text]" ? [] : readText(answer) }),
    },
    table: { ...crop("\nTable Recognition:", 0.005), ...OTSL },
    formula: { ...crop("\nFormula Recognition:"), ...formulaSyntax("\\[\n", "\n\\]") },
    figure: { ...crop("\nImage Analysis:"), read: readAnalysis, write: writeAnalysis },
  },
};
