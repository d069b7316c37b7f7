import { spansText } from "../../document/blocks.ts";
import type { Content, Figure, Span } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { trimSpans } from "../../document/spans.ts";
import { paragraphsOf } from "./syntax/text.ts";
import type { Mask } from "./view.ts";

/** The characters that MinerU's codes are made of: none looks like another. */
const ALPHABET = [..."ACDGHKTWXYZ2345678"];
const CODE = /(\[\s*[A-Z\d]{4}\s*\])/;

/** A code for each picture in a table, the same on every run. */
export function masksFor(pictures: readonly Figure[]): Mask[] {
  const random = new Random("table pictures", JSON.stringify(pictures[0]?.region ?? ""));
  const labels = new Set<string>();
  while (labels.size < pictures.length) {
    const code = [1, 2, 3, 4].map(() => random.pick(ALPHABET)).join("");
    // Four digits would pass for a number that the page lacks.
    if (/\D/.test(code)) labels.add(`[${code}]`);
  }
  return [...labels].flatMap((label, at) => (pictures[at].region ? { region: pictures[at].region, label } : []));
}

function withCellBlocks(content: Content, map: (block: Content) => Content | Content[]): Content {
  if (content.kind !== "table") return content;
  return { ...content, cells: content.cells.map((cell) => ({ ...cell, blocks: cell.blocks.flatMap(map) })) };
}

/** A table with each masked picture as its code, as the model should write it. */
export function withCodes(table: Content, masks: readonly Mask[]): Content {
  return withCellBlocks(table, (block) => {
    const mask = block.kind === "figure" && masks.find(({ region }) => region === block.region);
    return mask ? paragraphsOf([{ text: mask.label }]) : block;
  });
}

/** A table with each code that the model transcribed as its picture again. */
export function withPictures(table: Content, masks: readonly Mask[]): Content {
  return withCellBlocks(table, (block) => {
    if (!("spans" in block) || !CODE.test(spansText(block.spans))) return block;
    const blocks: Content[] = [];
    const pending: Span[] = [];
    for (const span of block.spans) {
      for (const text of span.maths ? [span.text] : span.text.split(CODE)) {
        const mask = masks.find(({ label }) => label === text.replace(/\s/g, ""));
        if (mask) blocks.push(...paragraphsOf(trimSpans(pending.splice(0))), { kind: "figure", region: mask.region });
        else pending.push({ ...span, text });
      }
    }
    return [...blocks, ...paragraphsOf(trimSpans(pending))];
  });
}
