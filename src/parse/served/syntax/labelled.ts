import type { Content } from "../../../document/model.ts";
import type { Decoded } from "../dialect.ts";
import { inFrame } from "./boxes.ts";
import { readMarkdownAnswer } from "./markdown.ts";
import { readFormula, readText } from "./text.ts";

/** An empty block with the kind and place that a model gave it, and the Markdown that it found there. */
export interface Labelled {
  frame: Content;
  text: string;
}

function readOne({ frame, text }: Labelled): Decoded {
  if (frame.kind === "figure") return { contents: [frame] };
  if (frame.kind === "formula") return { contents: inFrame(frame, readFormula(text)) };
  const { contents, ragged = [] } = readMarkdownAnswer(text);
  // Markdown does not know `•` or `(a)` as the start of an item.
  const placed = inFrame(frame, frame.kind === "list" && contents[0]?.kind === "paragraph" ? readText(text) : contents);
  return { contents: placed, ragged: ragged.length > 0 ? placed.filter(({ kind }) => kind === "table") : [] };
}

export function readBoxed(boxes: readonly Labelled[]): Decoded {
  const all = boxes.map(readOne);
  return { contents: all.flatMap(({ contents }) => contents), ragged: all.flatMap(({ ragged = [] }) => ragged) };
}
