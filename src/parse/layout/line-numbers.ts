import { boxAround, centreX, heightOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine, TextWord } from "./text.ts";

const MIN_NUMBERS = 6;
/** Numbers in one column are centred this close together, in ems. */
const COLUMN_EM = 0.8;

/** Whether most of the numbers, from the top down, grow in step with their height on the page. */
function countsLines(column: readonly TextWord[]): TextWord[] {
  const [first, last] = [column[Math.floor(column.length / 4)], column[Math.floor((3 * column.length) / 4)]];
  const pitch = (last.baseline - first.baseline) / (Number(last.text) - Number(first.text));
  if (!(pitch > 0.8 * first.size && pitch < 3.2 * first.size)) return [];
  const isInStep = (word: TextWord, at: number): boolean =>
    [column[at - 1], column[at + 1]].some((other) => {
      const step = other ? Number(other.text) - Number(word.text) : 0;
      return step !== 0 && (Math.abs(step) === 1 || step % 5 === 0) && step * (other.baseline - word.baseline) > 0;
    });
  const counted = column.filter(isInStep);
  const isEveryFifth = counted.every((word) => Number(word.text) % 5 === 0 || word.text === "1");
  return counted.length > 0.7 * column.length && counted.length >= (isEveryFifth ? MIN_NUMBERS : 20) ? counted : [];
}

/** Whether the numbers count the lines of running text, and are no column of a table or a contents page. */
function standsBesideProse(numbers: readonly TextWord[], lines: readonly TextLine[]): boolean {
  const span = boxAround(numbers);
  const beside = lines.filter(
    (line) =>
      line.bottom > span.top &&
      line.top < span.bottom &&
      !/^\d+$/.test(line.words[0].text + (line.words[1]?.text ?? "")),
  );
  const prose = beside.filter((line) => line.words.length > 4).length;
  return (
    prose > 0.6 * beside.length ||
    (beside.length < 1.4 * numbers.length && beside.every((line) => line.left > span.right))
  );
}

/** The small numbers that stand apart from the words beside them. */
function loneNumbers(lines: readonly TextLine[]): TextWord[] {
  const numbers: TextWord[] = [];
  for (const { words, turn, size } of lines) {
    words.forEach((word, at) => {
      if (word.end - word.start > 4 || word.text.charCodeAt(0) > 57 || turn !== 0 || !/^\d+$/.test(word.text)) return;
      const before = at > 0 ? word.left - words[at - 1].right : Infinity;
      const after = at + 1 < words.length ? words[at + 1].left - word.right : Infinity;
      if (Math.min(before, after) > (Number(word.text) % 5 === 0 ? 0.3 : 0.6) * size) numbers.push(word);
    });
  }
  return numbers;
}

/** The numbers down the margin of a transcript, a bill or a manuscript, or down the gutter of a patent. */
export function findLineNumbers(sheet: Sheet, lines: readonly TextLine[]): TextWord[][] {
  const columns: TextWord[][] = [];
  for (const word of loneNumbers(lines).sort((a, b) => centreX(a) - centreX(b))) {
    const column = columns.at(-1);
    if (column && centreX(word) - centreX(column[0]) < COLUMN_EM * word.size) column.push(word);
    else columns.push([word]);
  }
  return columns
    .filter((column) => column.length >= MIN_NUMBERS)
    .map((column) => countsLines(column.sort((a, b) => a.baseline - b.baseline)))
    .filter(
      (column) =>
        column.length > 0 && heightOf(boxAround(column)) > 0.45 * sheet.height && standsBesideProse(column, lines),
    );
}
