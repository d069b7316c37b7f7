import { maxBy } from "../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  grown,
  heightOf,
  iou,
  overlapX,
  overlapY,
  scaled,
  shareInside,
  widthOf,
} from "../../document/geometry.ts";
import type { Content, Table } from "../../document/model.ts";
import { median } from "../../document/numbers.ts";
import { tableOfRows } from "../../document/tables.ts";
import { resize } from "../../io/images/codec.ts";
import type { Network } from "../../io/onnx.ts";
import { cropped, pixelBox } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { bestClass } from "./recognise.ts";
import { IMAGENET, tensorOf } from "./tensors.ts";

const SIDE = 488;
const spans = (name: string): string[] => Array.from({ length: 19 }, (_, at) => `${name} ${at + 2}`);
/** The model's classes: HTML tokens, in the order of its maker's dictionary. */
const TOKENS = [
  ...["start", "<thead>", "</thead>", "<tbody>", "</tbody>", "<tr>", "</tr>", "<td", ">", "</td>"],
  ...spans("columnSpan"),
  ...spans("rowSpan"),
  ...["<td></td>", "end"],
];
/** Words are too small for the model to see in a table of more lines than this, so it is read in parts. */
const MOST_LINES = 60;
/** Words closer than this, in their own heights, are in one cell. */
const PHRASE_GAP = 0.6;

interface Slot {
  box: Box;
  rowSpan: number;
  columnSpan: number;
  header: boolean;
}

/**
 * The table in `box` as SLANet sees it, filled with the given words. Every word ends in exactly one cell.
 * The box, the words and the cells' regions are in one unit, of which the image has `pixelsPerUnit` pixels.
 */
export async function slanetTable<Word extends Box>(
  network: Network,
  { image, pixelsPerUnit }: { image: Raster; pixelsPerUnit: number },
  box: Box,
  words: readonly Word[],
  contentsOf: (words: Word[]) => Content[],
): Promise<Table | undefined> {
  const margin = words.length > 0 ? median(words.map(heightOf)) / 3 : 0;
  const inPixels = words.map((word) => scaled(word, pixelsPerUnit));
  const rows = await slotsIn(network, image, scaled(grown(box, margin), pixelsPerUnit), inPixels);
  const slots = rows.flat();
  if (slots.length === 0) return undefined;
  for (const slot of slots) slot.box = scaled(slot.box, 1 / pixelsPerUnit);
  const filled = Map.groupBy(phrasesOf(words), (phrase) => slotFor(boxAround(phrase), slots));
  const flow = rows.map((row) =>
    row.map((slot) => ({ ...slot, blocks: filled.has(slot) ? contentsOf(filled.get(slot)?.flat() ?? []) : [] })),
  );
  const table = tableOfRows(flow);
  const regions = new Map(flow.flat().map((slot) => [slot.blocks, slot.box]));
  return { ...table, region: box, cells: table.cells.map((cell) => ({ ...cell, region: regions.get(cell.blocks) })) };
}

/** The rows of cells in a box. A table that runs past the model's 500 tokens is cut between two lines and read in halves. */
async function slotsIn(network: Network, image: Raster, box: Box, words: readonly Box[]): Promise<Slot[][]> {
  const cut = cutBetweenLines(box, words);
  if (cut === undefined || heightOf(box) < MOST_LINES * 1.3 * median(words.map(heightOf))) {
    const { rows, whole } = await predict(network, image, pixelBox(box, image));
    if (whole || cut === undefined) return rows;
  }
  const upper = await slotsIn(
    network,
    image,
    { ...box, bottom: cut },
    words.filter((word) => centreY(word) < cut),
  );
  const lower = await slotsIn(
    network,
    image,
    { ...box, top: cut },
    words.filter((word) => centreY(word) >= cut),
  );
  return [...upper, ...lower.map((row) => row.map((slot) => ({ ...slot, header: false })))];
}

/** The middle of a wide gap between lines, near the middle of the box. */
function cutBetweenLines(box: Box, words: readonly Box[]): number | undefined {
  const gaps: { y: number; room: number }[] = [];
  let reached = Infinity;
  for (const word of words.toSorted((a, b) => a.top - b.top)) {
    if (word.top > reached) gaps.push({ y: (word.top + reached) / 2, room: word.top - reached });
    reached = reached === Infinity ? word.bottom : Math.max(reached, word.bottom);
  }
  return maxBy(gaps, ({ y, room }) => room * Math.min(y - box.top, box.bottom - y))?.y;
}

async function predict(network: Network, image: Raster, box: Box): Promise<{ rows: Slot[][]; whole: boolean }> {
  const longer = Math.max(widthOf(box), heightOf(box));
  const [width, height] = [widthOf(box), heightOf(box)].map((side) => Math.max(1, Math.round((side * SIDE) / longer)));
  const crop = await resize(cropped(image, box), { width, height });
  const outputs = await network(tensorOf(crop, IMAGENET, { width: SIDE, height: SIDE }));
  const [corners, chances] = outputs.sort((a, b) => a.dims[2] - b.dims[2]);
  const rows: Slot[][] = [];
  let header = false;
  for (let step = 0; step < chances.dims[1]; step++) {
    const [token, count] = TOKENS[bestClass(chances.data, step * TOKENS.length, TOKENS.length)].split(" ");
    const slot = rows.at(-1)?.at(-1);
    if (token === "end") return { rows: rows.filter((row) => row.length > 0), whole: true };
    if (token.endsWith("thead>")) header = token === "<thead>";
    else if (token === "<tr>") rows.push([]);
    else if (slot && (token === "rowSpan" || token === "columnSpan")) slot[token] = Number(count);
    else if (token.startsWith("<td")) {
      const [x0, y0, x1, y1, x2, y2, x3, y3] = corners.data
        .subarray(8 * step, 8 * step + 8)
        .map((share) => share * longer);
      const cell = {
        left: box.left + (x0 + x3) / 2,
        top: box.top + (y0 + y1) / 2,
        right: box.left + (x1 + x2) / 2,
        bottom: box.top + (y2 + y3) / 2,
      };
      rows.at(-1)?.push({ box: cell, rowSpan: 1, columnSpan: 1, header });
    }
  }
  return { rows, whole: false };
}

/** Runs of neighbouring words. The model's boxes are rough, and would split a cell's text if asked word by word. */
function phrasesOf<Word extends Box>(words: readonly Word[]): Word[][] {
  const height = median(words.map(heightOf));
  const phrases: Word[][] = [];
  for (const word of words) {
    const last = phrases.at(-1)?.at(-1);
    const adjoins =
      last && overlapY(last, word) > 0 && word.left > last.left && word.left - last.right < PHRASE_GAP * height;
    if (adjoins) phrases[phrases.length - 1].push(word);
    else phrases.push([word]);
  }
  return phrases;
}

function slotFor(phrase: Box, slots: readonly Slot[]): Slot | undefined {
  return maxBy(slots, ({ box }) => {
    const inside = shareInside(phrase, box);
    if (inside > 0) return inside + iou(phrase, box) / 2;
    return (
      Math.min(0, overlapX(phrase, box)) +
      2 * Math.min(0, overlapY(phrase, box)) -
      Math.abs(centreX(box) - centreX(phrase)) / 100
    );
  });
}
