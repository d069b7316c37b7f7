import { pageOf } from "../../../document/blocks.ts";
import { grown, toRegion } from "../../../document/geometry.ts";
import type { Block, Page } from "../../../document/model.ts";
import type { Sheet } from "../../../document/sheet.ts";
import type { SourcePage } from "../../../io/source.ts";
import { evenedOut } from "../../../raster/ink.ts";
import { DOUBTFUL, isDoubtfulFormula } from "../symbol.ts";
import { isFormula } from "./evidence.ts";
import { readInkFormula, readSymbols, symbolsInPicture } from "./read.ts";

/** The witness of whatever the glyph classifier reads. */
const WITNESS = "glyph-classifier";

/** Below this, a picture is better left to a text recogniser. */
const LEAST_CONFIDENCE = 0.2;
/** A formula is drawn at this many pixels to the point to be read again: an em of 10 points is then the classifier's own. */
const REREAD_SCALE = 5;

/** An equation's number at the end of its LaTeX. */
const NUMBER = /\\q?quad(\(\d+(?:\.\d+)*\))$/;

/** A formula gives a recogniser no more glyphs than this. */
const MOST_GLYPHS = 300;

/** Whether what a recogniser found is little, with no blank line in it: all that it would find in a picture of a formula. */
export function isOneBlock({ glyphs: { count, top, bottom, size } }: Sheet): boolean {
  if (count > MOST_GLYPHS) return false;
  let lowest = Infinity;
  return Array.from({ length: count }, (_, index) => index)
    .sort((a, b) => top[a] - top[b])
    .every((index, at) => {
      const near = top[index] - lowest < 1.2 * size[index];
      lowest = at === 0 ? bottom[index] : Math.max(lowest, bottom[index]);
      return near;
    });
}

/** A picture of one formula and nothing else, as its page; undefined for any other picture. */
export async function pageOfFormula(source: SourcePage): Promise<Page | undefined> {
  const { box, symbols } = symbolsInPicture(evenedOut(await source.render({ scale: 1, channels: 1 })));
  if (!isFormula(symbols)) return undefined;
  const { latex, confidence } = readSymbols(symbols);
  const words = Array.from(latex.matchAll(/\\text\{(.*?)\}/g), ([, text]) => text).join("");
  if (confidence < LEAST_CONFIDENCE || words.length > 0.45 * symbols.length || /^[^=]*?\\text\{[^}]*\w \w/.test(latex))
    return undefined;
  const number = NUMBER.exec(latex)?.[1];
  const region = toRegion(box, source);
  const page = pageOf(
    source.number,
    [{ kind: "formula", latex: latex.replace(NUMBER, ""), ...(number && { number }), region }],
    WITNESS,
  );
  const blocks = page.blocks.map((block) => ({
    ...block,
    confidence,
    lineage: { ...block.lineage, formula: ["glyph-geometry"] },
  }));
  return { ...page, width: source.width, height: source.height, blocks };
}

async function reread(block: Block, source: SourcePage): Promise<Block> {
  if (block.kind !== "formula" || !isDoubtfulFormula(block) || !block.region) return block;
  const region = grown(block.region, 1 / source.width, 1 / source.height);
  const { latex, confidence } = readInkFormula(await source.render({ scale: REREAD_SCALE, region, channels: 1 }));
  if (confidence < DOUBTFUL || (block.number && !NUMBER.test(latex))) return block;
  const lineage = { ...block.lineage, text: [...(block.lineage.text ?? []), WITNESS] };
  return { ...block, latex: block.number ? latex.replace(NUMBER, "") : latex, confidence, lineage };
}

/** A text layer's page, with each doubtful display replaced by a sure reading of its pixels where there is one. */
export async function withDoubtfulFormulasReread(page: Page, source: SourcePage): Promise<Page> {
  const blocks: Block[] = [];
  for (const block of page.blocks) blocks.push(await reread(block, source));
  const changed = blocks.some((block, at) => block !== page.blocks[at]);
  return changed ? { ...page, blocks, engines: [...page.engines, WITNESS] } : page;
}
