import { expect, test } from "vitest";
import { type ReadLine, textOfLine } from "./lines.ts";
import { withSeamsClosed } from "./seams.ts";
import { trackOfBox } from "./tracks.ts";

/** A line whose letters and spaces are each 10 pixels wide. */
function lineAt(text: string, left: number, baseline: number): ReadLine {
  const box = (from: number, to: number) => ({
    left: left + 10 * from,
    right: left + 10 * to,
    top: baseline - 14,
    bottom: baseline,
  });
  const glyphs = Array.from(text).flatMap((letter, at) =>
    letter === " "
      ? []
      : { ...box(at, at + 1), text: letter, confidence: 1, spaceBefore: text[at - 1] === " ", rise: 0, stroke: 2 },
  );
  return { track: trackOfBox(box(0, text.length)), glyphs, turn: 0, baseline, size: 20, confidence: 1, contrast: 1 };
}

const closed = (...lines: ReadLine[]) => withSeamsClosed(lines).map(textOfLine);

test("letters that both pieces of a line hold are written once", () => {
  expect(closed(lineAt("e observed", 81, 106), lineAt("risk were", 0, 100))).toEqual(["risk were observed"]);
  expect(closed(lineAt("was mainl", 0, 100), lineAt("nly apparent", 70, 100))).toEqual(["was mainly apparent"]);
});

test("a letter that is printed twice is kept", () => {
  expect(closed(lineAt("from the", 0, 100), lineAt("east", 78, 100))).toEqual(["from the east"]);
});

test("neighbouring columns and rows stay apart", () => {
  expect(closed(lineAt("left", 0, 100), lineAt("right", 48, 100), lineAt("t below", 30, 124))).toHaveLength(3);
});
