import { groupBy } from "../../document/collections.ts";
import { boxAround, heightOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { TextLine } from "./text.ts";

const MIN_NUMBERS = 8;

/** The numbers down the margin of a transcript, a bill or a manuscript: evenly spaced, and counting up evenly. */
export function findLineNumbers(sheet: Sheet, lines: readonly TextLine[]): TextLine[] {
  const numbers = lines.filter(
    (line) => line.words.length === 1 && line.turn === 0 && /^\d{1,4}$/.test(line.words[0].text),
  );
  if (numbers.length < MIN_NUMBERS) return [];
  const isNumber = new Set(numbers);
  const text = boxAround(lines.filter((line) => !isNumber.has(line) && line.words.length > 3));
  const sides = groupBy(numbers, (line) =>
    line.right < text.left ? "left" : line.left > text.right ? "right" : "within",
  );
  sides.delete("within");
  const longLines = lines.filter((line) => line.words.length > 4).length;
  return Array.from(sides.values()).flatMap((side) => {
    side.sort((a, b) => a.baseline - b.baseline);
    const steps = side.slice(1).map((line, at) => Number(line.words[0].text) - Number(side[at].words[0].text));
    const isEven = steps.filter((step) => step === 1 || step === 5).length > 0.9 * steps.length;
    const isDense = side.length >= 20 || steps[0] === 5;
    const isBesideProse =
      lines.length - numbers.length < 1.6 * side.length || longLines > 0.6 * (lines.length - numbers.length);
    return side.length >= MIN_NUMBERS &&
      isEven &&
      isDense &&
      isBesideProse &&
      heightOf(boxAround(side)) > 0.5 * sheet.height
      ? side
      : [];
  });
}
