import { walk } from "../../document/blocks.ts";
import type { Box } from "../../document/geometry.ts";
import type { Content, Problem } from "../../document/model.ts";
import type { ChatAnswer } from "../../io/chat/messages.ts";
import { endsInLoop } from "../../verify/loops.ts";
import type { Support } from "../../verify/support.ts";
import { invalidity } from "../../verify/validity.ts";
import type { Decoded } from "./dialect.ts";

/** What is wrong with an answer. */
export interface Defect extends Problem {
  code:
    | "loop"
    | "truncated"
    | "malformed-answer"
    | "broken-latex"
    | "ragged-table"
    | "unsupported-text"
    | "missing-text";
  /** The one block at fault; absent when the answer as a whole is. */
  content?: Content;
}

/** The defects that leave nothing of an answer to trust. */
export function breakdownOf({ text, finish }: ChatAnswer, { malformed }: Decoded): Defect | undefined {
  if (finish === "stopped" || endsInLoop(text))
    return { code: "loop", message: "The model repeated itself without end." };
  if (finish !== "stop")
    return {
      code: "truncated",
      message: "The answer was cut short.",
      hint: "Raise maxTokens, or the server's context length.",
    };
  if (!malformed) return undefined;
  return {
    code: "malformed-answer",
    message: "The answer is not in the dialect's syntax.",
    hint: "Check the dialect. llama-server needs --special to send the tokens that some are written in.",
  };
}

/** A blank form's table is no defect of the answer, so only the maths in a table is tried. */
function latexFault(content: Content): string | undefined {
  return invalidity([...walk([content])].filter(({ kind }) => kind !== "table" && kind !== "list"));
}

/** What is wrong with the blocks read from a page, or from the crop at `region`. */
export function defectsIn({ contents, ragged = [] }: Decoded, support: Support, region?: Box): Defect[] {
  const omission = support.omission(contents, region);
  const defects = contents.flatMap((content): Defect | [] => {
    const where = { content, region: region ?? content.region };
    const invention = support.invention(content, where.region);
    if (invention) return { code: "unsupported-text", message: invention, ...where };
    if (ragged.includes(content))
      return { code: "ragged-table", message: "A table's rows differ in length.", ...where };
    const fault = latexFault(content);
    return fault ? { code: "broken-latex", message: `A formula does not compile: ${fault}`, ...where } : [];
  });
  return omission ? [...defects, { code: "missing-text", message: omission, region }] : defects;
}

export function problemOf({ content: _, ...problem }: Defect): Problem {
  return problem;
}
