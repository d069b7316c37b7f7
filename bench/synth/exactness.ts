/**
 * Checks a folder that `pageloom synth` wrote with tools that had no part in making it: Poppler's `pdftotext` for the
 * characters, and the image's own pixels for the word boxes.
 *
 *   npx tsx bench/synth/exactness.ts <folder> [first page] [end]
 */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { textOf, walk } from "../../src/document/blocks.ts";
import {
  type Box,
  boxAround,
  grown,
  heightOf,
  holdsCentre,
  scaled,
  sharedArea,
  shareInside,
  widthOf,
} from "../../src/document/geometry.ts";
import type { Page, Word } from "../../src/document/model.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { type HtmlNode, htmlTree } from "../../src/latex/katex.ts";
import { componentsOf } from "../../src/raster/components.ts";

import { cropped, histogramOf, levelAt } from "../../src/raster/pixels.ts";
import type { Raster } from "../../src/raster/raster.ts";

/** Anti-aliasing, and the snapping of glyphs to whole pixels. */
const SLACK_PIXELS = 1.5;
const INK_CONTRAST = 48;
const FORMULA = /^\$(.+)\$$/s;

const [folder, first = "0", end = "Infinity"] = process.argv.slice(2);

const typesetText = (node: HtmlNode): string => node.text ?? (node.children ?? []).map(typesetText).join("");
const characters = (text: string): string[] => [...text.normalize("NFKD").replace(/[\s\u200b]/g, "")];

function printedText({ text }: Word): string {
  const latex = FORMULA.exec(text)?.[1];
  return latex ? typesetText(htmlTree(latex)) : text;
}

/** The characters that one list has more of than the other. */
function surplus(a: string[], b: string[]): string {
  const counts = new Map<string, number>();
  for (const character of a) counts.set(character, (counts.get(character) ?? 0) + 1);
  for (const character of b) counts.set(character, (counts.get(character) ?? 0) - 1);
  return [...counts]
    .filter(([, count]) => count !== 0)
    .map(([character, count]) => `${character}${count > 0 ? "+" : ""}${count}`)
    .join(" ");
}

/** Whether each block's content is its words in order, apart from the hyphens that line breaks add. */
function contentIsWords({ blocks }: Page): boolean {
  const bare = (text: string): string => text.replace(/[\s$-]/g, "");
  return blocks.every((block) => bare(textOf(block)) === bare((block.lines ?? []).map(({ text }) => text).join("")));
}

/** Whether a word's box has print in it, and the blots centred in it stay inside it and the words that it touches. */
function holdsItsInk(box: Box, boxes: Box[], image: Raster): boolean {
  const reach = Math.min(widthOf(box), heightOf(box)) / 2 + 6;
  const around = grown(box, reach);
  const [left, top] = [Math.max(0, Math.floor(around.left)), Math.max(0, Math.floor(around.top))];
  const crop = cropped(image, around);
  const ground = levelAt(histogramOf(crop), 0.5);
  for (let at = 0; at < crop.data.length; at++) crop.data[at] = Math.abs(crop.data[at] - ground) > INK_CONTRAST ? 1 : 0;
  const blots = componentsOf(crop).map((blot) => ({
    box: { left: blot.left + left, top: blot.top + top, right: blot.right + left, bottom: blot.bottom + top },
    // What runs out of the crop is a rule, a fill or a picture.
    foreign: blot.left === 0 || blot.top === 0 || blot.right === crop.width || blot.bottom === crop.height,
  }));
  const room = grown(box, SLACK_PIXELS);
  const holds = (blot: Box): boolean =>
    shareInside(blot, room) > 0.999 ||
    shareInside(blot, grown(boxAround(boxes.filter((other) => sharedArea(other, blot) > 0)), SLACK_PIXELS)) > 0.999;
  return (
    blots.some((blot) => sharedArea(blot.box, room) > 0) &&
    blots.every((blot) => blot.foreign || !holdsCentre(box, blot.box) || holds(blot.box))
  );
}

const totals = {
  pages: 0,
  "pages whose characters equal Poppler's": 0,
  "pages whose blocks equal their words": 0,
  words: 0,
  "word boxes that hold their ink": 0,
  formulas: 0,
  tables: 0,
};
const indexOf = (id: string): number => Number(/(\d+)(?:_p\d+)?$/.exec(id)?.[1]);
const ids = readdirSync(join(folder, "images"))
  .map((name) => name.replace(".png", ""))
  .sort((a, b) => indexOf(a) - indexOf(b))
  .slice(Number(first), Number(end));
for (const id of ids) {
  const [label, pdf, image] = [`labels/${id}.json`, `pdfs/${id}.pdf`, `images/${id}.png`];
  const page: Page = JSON.parse(readFileSync(join(folder, label), "utf8")).pages[0];
  const words = page.blocks.flatMap((block) => block.lines ?? []).flatMap((line) => line.words ?? []);
  const layer = execFileSync("pdftotext", ["-raw", join(folder, pdf), "-"], { encoding: "utf8" });
  const difference = surplus(characters(words.map(printedText).join("")), characters(layer));
  const pixels = await decodeImage(readFileSync(join(folder, image)), 1);
  const boxes = words.map(({ region }) => scaled(region, pixels.width, pixels.height));
  const loose = words.filter((_, index) => !holdsItsInk(boxes[index], boxes, pixels));
  const consistent = contentIsWords(page);
  if (difference || loose.length > 0 || !consistent)
    console.error(
      id,
      difference,
      loose.slice(0, 5).map(({ text }) => text),
      consistent ? "" : "blocks differ",
    );
  totals.pages++;
  totals["pages whose characters equal Poppler's"] += Number(!difference);
  totals["pages whose blocks equal their words"] += Number(consistent);
  totals.words += words.length;
  totals["word boxes that hold their ink"] += words.length - loose.length;
  totals.formulas += words.filter(({ text }) => FORMULA.test(text)).length;
  totals.tables += [...walk(page.blocks)].filter(({ kind }) => kind === "table").length;
}
// Documents are numbered as they are planned, so a rejected one leaves a gap.
const seeds = indexOf(ids[ids.length - 1]) - indexOf(ids[0]) + 1;
console.table({ ...totals, "documents planned": seeds, "documents rejected": seeds - new Set(ids.map(indexOf)).size });
