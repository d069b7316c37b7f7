import { type Box, grown, holdsCentre } from "../../../document/geometry.ts";
import type { Block, Cell, Span, Table, Word } from "../../../document/model.ts";
import { joinSpans } from "../../../document/spans.ts";
import type { FlatPage } from "../../../parse/ocr/flat-page.ts";
import { bare, isFigure, NO_NOTATION, type Notation, notationsOf } from "../amounts.ts";
import { isSerious } from "../faults.ts";
import { isPpOcrs } from "../witness.ts";
import { cutoutOf, isDust } from "./cutout.ts";
import { examineFigure, examineStray, examineWords, type Finding, type Readers } from "./examine.ts";
import { type Phrase, phrasesOf } from "./phrases.ts";
import type { PlacedWord } from "./placed-words.ts";
import { doubtsAbout, withDoubts } from "./tally.ts";

/** What a second look at a block found. */
export interface Rereading {
  region: Box;
  /** What Tesseract reads there, as significant text. */
  text: string;
  /** The table with the cells that both recognisers now read otherwise. Absent if there are none. */
  mended?: Block;
}

/** A page, with the words of its first reading and those that Tesseract found in the whole of it. */
export interface Scene {
  page: FlatPage;
  known: readonly PlacedWord[];
  heard: readonly PlacedWord[];
}

async function findingOn(
  phrase: Phrase,
  { page, heard }: Scene,
  notation: Notation,
  readers: Readers,
): Promise<Finding> {
  const { text, cell, size } = phrase;
  const inLine = heard.filter((word) => holdsCentre(grown(phrase, size, 0), word)).sort((a, b) => a.left - b.left);
  const before = inLine.map((word) => word.text).join(" ");
  // In a whole page Tesseract drops signs and points as noise, so every figure is read again.
  const earlier = isFigure(text) || !before ? [] : [before];
  const isAlike = cell ? bare(before) === bare(text) : doubtsAbout(text, earlier).length === 0;
  const mayBeDust = readers.careful && /^[\p{L}\p{N}]$/u.test(text);
  if (earlier.length > 0 && isAlike && !mayBeDust) return { text, doubts: [] };
  const cutout = cutoutOf(page, phrase, size);
  if (mayBeDust && isDust(cutout)) return { text: "", doubts: [] };
  if (cutout.marks.length === 0) return { text, doubts: doubtsAbout(text, earlier) };
  if (!text) return examineStray(cutout, before, readers);
  return isFigure(text) ? examineFigure(text, cutout, notation, readers) : examineWords(text, cutout, earlier, readers);
}

/** A cell can be written anew if it is all in one style. */
function isMendable({ blocks }: Cell): boolean {
  return blocks.every((block) => block.kind === "paragraph" && block.spans.length === 1 && !block.spans[0].maths);
}

function cellSaying(cell: Cell, lines: readonly string[]): Cell {
  const [first] = cell.blocks;
  const style = first?.kind === "paragraph" ? first.spans[0] : {};
  const spans = lines.reduce((joined: Span[], text) => joinSpans(joined, [{ ...style, text }]), []);
  return { ...cell, blocks: spans.length > 0 ? [{ kind: "paragraph", spans }] : [] };
}

/** The table with its lines as they were found to be. Each is one word, which is enough to check its grid. */
function mended(table: Block<Table>, found: readonly { phrase: Phrase; text: string }[], page: FlatPage): Block<Table> {
  const inCells = Map.groupBy(found, ({ phrase }) => phrase.cell);
  const cells = table.cells.map((cell) => {
    const own = inCells.get(cell) ?? [];
    return own.every(({ phrase, text }) => phrase.text === text)
      ? cell
      : cellSaying(
          cell,
          own.flatMap(({ text }) => text || []),
        );
  });
  const words = found.flatMap(({ phrase, text }): Word[] => (text ? [{ text, region: page.regionOf(phrase) }] : []));
  return { ...table, cells, lines: words.map((word) => ({ ...word, words: [word] })) };
}

/** Reads a block again a line at a time, each cut from the flat page and cleaned. Undefined once a line is beyond hope. */
export async function reread(block: Block, scene: Scene, readers: Readers): Promise<Rereading | undefined> {
  const phrases = phrasesOf(block, scene.page, scene.known);
  if (!block.region || phrases.length === 0) return undefined;
  const isRecognised = isPpOcrs(block);
  const notations = block.kind === "table" && isRecognised ? notationsOf(block) : undefined;
  const found: (Finding & { phrase: Phrase })[] = [];
  for (const phrase of phrases) {
    const { cell } = phrase;
    const careful = isRecognised && cell && isMendable(cell) ? readers.careful : undefined;
    const finding = await findingOn(phrase, scene, (cell && notations?.get(cell)) ?? NO_NOTATION, {
      ...readers,
      careful,
    });
    // A text layer may yet be excused a recogniser's slip, and a recogniser may not.
    if (isRecognised && finding.doubts.some(isSerious)) return undefined;
    found.push({ ...finding, phrase });
  }
  const changed = block.kind === "table" && found.some(({ phrase, text }) => text !== phrase.text);
  return {
    region: block.region,
    text: found.map(({ text, doubts }) => withDoubts(text, doubts)).join(""),
    mended: changed ? mended(block, found, scene.page) : undefined,
  };
}
