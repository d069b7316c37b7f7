import type { Content } from "../../../document/model.ts";
import type { Dialect, Skill } from "../dialect.ts";
import { readDocTags, writeDocTag } from "../syntax/doctags.ts";
import { readFormula } from "../syntax/text.ts";

const element: Omit<Skill, "prompt"> = {
  view: { dpi: 144 },
  maxTokens: 8192,
  body: { skip_special_tokens: false, stop: ["</doctag>", "<|end_of_text|>"] },
  boxed: true,
  read: readDocTags,
  write: (contents) => contents.map(writeDocTag).join("\n"),
};

function asChart(content: Content): Content {
  return content.kind === "table" ? { kind: "figure", type: "chart", data: content } : content;
}

/** granite-docling and SmolDocling. */
export const doctags: Dialect = {
  skills: {
    page: {
      ...element,
      prompt: "Convert this page to docling.",
      write: (contents) => `<doctag>${contents.map((content) => `${writeDocTag(content)}\n`).join("")}</doctag>`,
    },
    table: { ...element, prompt: "Convert table to OTSL." },
    formula: {
      ...element,
      prompt: "Convert formula to LaTeX.",
      read: (answer) => ({ contents: readFormula(answer.replace(/<\/?(?:formula|doctag)>|<loc_\d+>/g, "")) }),
    },
    figure: {
      ...element,
      prompt: "Convert chart to table.",
      chartsOnly: true,
      read(answer) {
        const contents = readDocTags(answer)
          .contents.map(asChart)
          .filter(({ kind }) => kind === "figure");
        return { contents, malformed: contents.length === 0 };
      },
    },
  },
};
