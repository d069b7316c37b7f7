import * as fc from "fast-check";
import { expect, test } from "vitest";
import { codePoints, commonLengthsByEnd, distancesByEnd, indelRatio } from "./levenshtein.ts";
import { editDistance, ned } from "./ned.ts";

function lastRow(a: string, b: string, { substitution = 1, skip = 1 } = {}) {
  const columns = [...b];
  let row = Array.from({ length: columns.length + 1 }, (_, j) => j * skip);
  for (const character of a) {
    const next = [row[0] + 1];
    for (const [j, other] of columns.entries()) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (character === other ? 0 : substitution)));
    }
    row = next;
  }
  return row;
}

const text = fc.string({ unit: fc.constantFrom("a", "b", "c", "𝑥"), maxLength: 100, size: "max" });

test("distances equal the textbook table's", async () => {
  await fc.assert(
    fc.property(text, text, (a, b) => {
      const [x, y] = [codePoints(a), codePoints(b)];
      expect(editDistance(a, b)).toBe(lastRow(a, b).at(-1));
      expect(editDistance([...a], [...b])).toBe(lastRow(a, b).at(-1));
      expect([...distancesByEnd(x, y, "start")]).toEqual(lastRow(a, b));
      expect([...distancesByEnd(x, y, "anywhere")]).toEqual(lastRow(a, b, { skip: 0 }));
      expect([...commonLengthsByEnd(x, y)]).toEqual(
        lastRow(a, b, { substitution: 2 }).map((d, j) => (x.length + j - d) / 2),
      );
    }),
  );
});

test("long texts that nearly agree get the same distance", async () => {
  const slip = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 4 });
  await fc.assert(
    fc.property(fc.array(fc.tuple(text, slip, slip), { minLength: 4, maxLength: 8 }), (parts) => {
      const a = parts.map(([same, own]) => own + same).join("");
      const b = parts.map(([same, , own]) => own + same).join("");
      expect(editDistance(a, b)).toBe(lastRow(a, b).at(-1));
    }),
  );
});

test("NED counts code points, and is 0 for two empty inputs", () => {
  expect(ned("𝑥y", "xy")).toBe(0.5);
  expect(ned([1, 2, 3], [1, 3])).toBe(1 / 3);
  expect(ned([], [])).toBe(0);
  expect(indelRatio(codePoints("abcd"), codePoints("abed"))).toBe(0.75);
});
