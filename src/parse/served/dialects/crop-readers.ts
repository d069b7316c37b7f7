import type { Content, Figure } from "../../../document/model.ts";
import type { Decoded, Dialect, Skill } from "../dialect.ts";
import { accountOf, figureFrom } from "../syntax/figures.ts";
import { readMarkdownAnswer, writeMarkdownAnswer } from "../syntax/markdown.ts";
import { readOtsl, writeOtsl } from "../syntax/otsl.ts";
import {
  type Delimiters,
  DOLLARS,
  PARENTHESES,
  readFormula,
  readText,
  writeFormula,
  writeText,
} from "../syntax/text.ts";

type Syntax = Pick<Skill, "read" | "write">;

export function textSyntax(delimiters: Delimiters): Syntax {
  return { read: (answer) => ({ contents: readText(answer) }), write: (contents) => writeText(contents, delimiters) };
}

export function formulaSyntax(open: string, close: string): Syntax {
  return {
    read: (answer) => ({ contents: readFormula(answer) }),
    write: (contents) => open + writeFormula(contents) + close,
  };
}

export const OTSL: Syntax = { read: readOtsl, write: (contents) => writeOtsl(contents, PARENTHESES) };

const RULE = /^[\s|:-]+$/;

/** Rows of values between bars, with or without Markdown's outer bars and rule. */
function readChart(answer: string): Decoded {
  const rows = answer.split("\n").filter((row) => row.trim() && !RULE.test(row));
  const [head = "", ...body] = rows.map((row) => (/^\s*\|.*\|\s*$/.test(row) ? row.trim() : `|${row}|`));
  const figure = figureFrom(
    "chart",
    [head, `|${"---|".repeat(Math.max(0, head.split("|").length - 2))}`, ...body].join("\n"),
  );
  return { contents: [figure], malformed: !figure.data };
}

function writeChart([figure]: readonly Content[]): string {
  const rows = accountOf(figure as Figure).split("\n");
  return rows.flatMap((row) => (RULE.test(row) ? [] : row.slice("| ".length, -" |".length))).join("\n");
}

const paddle = { view: { dpi: 200, pixels: [112_896, 1_003_520] }, maxTokens: 4096 } as const;

export const paddleOcrVl: Dialect = {
  skills: {
    text: { ...paddle, ...textSyntax(PARENTHESES), prompt: "OCR:" },
    table: { ...paddle, ...OTSL, prompt: "Table Recognition:", view: { dpi: 200, pixels: [112_896, 1_605_632] } },
    formula: { ...paddle, ...formulaSyntax("\\[", "\\]"), prompt: "Formula Recognition:" },
    figure: { ...paddle, prompt: "Chart Recognition:", chartsOnly: true, read: readChart, write: writeChart },
  },
};

const glm = {
  view: { dpi: 200, pixels: [12_544, Infinity], jpeg: true },
  maxTokens: 8192,
  // vLLM and llama.cpp name the penalty differently, and each ignores the other's.
  body: { top_p: 0.00001, top_k: 1, repetition_penalty: 1.1, repeat_penalty: 1.1 },
} as const;

export const glmOcr: Dialect = {
  skills: {
    text: { ...glm, ...textSyntax(DOLLARS), prompt: "Text Recognition:" },
    table: {
      ...glm,
      prompt: "Table Recognition:",
      read: (answer) => readMarkdownAnswer(answer),
      write: (contents) => writeMarkdownAnswer(contents),
    },
    formula: { ...glm, ...formulaSyntax("$$\n", "\n$$"), prompt: "Formula Recognition:" },
  },
};
