import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { readText } from "../../io/files.ts";
import { modelPath } from "../../io/models/store.ts";
import { blankRaster } from "../../raster/pixels.ts";
import type { Raster } from "../../raster/raster.ts";
import { readStrips } from "./cascade.ts";
import { columnsOf } from "./letter-boxes.ts";
import { bestClass, dictionaryOf, type Letter, textOfLetters } from "./recognise.ts";
import { vote, votedLetters } from "./vote.ts";

test("the quick reading of a dictionary equals the YAML library's", async () => {
  for (const id of ["pp-ocrv6-tiny-rec", "pp-ocrv6-small-rec"] as const) {
    const settings = await readText(modelPath(id, "inference.yml"));
    const entries = parse(settings, { schema: "failsafe" }).PostProcess.character_dict;
    expect(dictionaryOf(settings.replaceAll("\n", "\r\n"))).toEqual([...entries, " "]);
  }
});

test("the search for the best class may stop early, but finds it", async () => {
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 50 }), { minLength: 1 }), (counts) => {
      const total = counts.reduce((a, b) => a + b);
      const chances = Float32Array.from([0, ...counts], (count) => count / total);
      expect(counts[bestClass(chances, 1, counts.length)]).toBe(Math.max(...counts));
    }),
  );
});

test("two weaker recognisers that agree outvote a stronger one, and one alone does not", () => {
  const strong = { text: "1,080", confidence: 0.9, reliability: 1 };
  const weak = { text: "1,030", confidence: 0.95, reliability: 0.6 };
  expect(vote([weak, strong]).text).toBe("1,080");
  expect(vote([weak, strong, { ...weak }]).text).toBe("1,030");
});

test("a character that both recognisers found likely beats the first choice of either", () => {
  const reading = (reliability: number, ...letters: Omit<Letter, "x">[]) => ({
    reliability,
    letters: [{ text: "茶", confidence: 1 }, ...letters].map((letter, x) => ({ ...letter, x })),
  });
  const small = reading(1, { text: "时", confidence: 0.5, rivals: { 叶: 0.4 } });
  const tiny = reading(0.6, { text: "计", confidence: 0.5, rivals: { 叶: 0.45 } });
  expect(textOfLetters(votedLetters(small, tiny))).toBe("茶叶");
  expect(textOfLetters(votedLetters(small, reading(0.6)))).toBe("茶时");
  expect(textOfLetters(votedLetters(reading(1), tiny))).toBe("茶");
});

test("once kana are found, the careful recogniser reads even the lines that the quick one was sure of", async () => {
  const strips = [0, 1].map((level) => blankRaster({ width: 240, height: 48 }, 1, 255 - level));
  const lettersOf = (text: string, confidence: number): Letter[] =>
    Array.from(text, (letter, at) => ({ text: letter, x: 40 * at + 20, confidence }));
  const quick = async ({ data }: Raster) => lettersOf("皆様D御礼寸", data[0] === 255 ? 0.5 : 1);
  const careful = async () => lettersOf("みなさまのお", 1);
  const lines = await readStrips(strips, strips.map(columnsOf), { quick, careful });
  expect(lines.map(textOfLetters)).toEqual(["みなさまのお", "みなさまのお"]);
});

test("only the doubtful stretch of a line goes to the careful recogniser, whose reading is spliced in", async () => {
  const truth = "the quick brown fox jumps over the lazy dog once more";
  const strip = blankRaster({ width: 16 * 54, height: 48 }, 1);
  const lettersOf = (text: string): Letter[] =>
    Array.from(text, (letter, at) => ({ text: letter, x: 16 * at + 8, confidence: letter === "?" ? 0.4 : 1 }));
  const quick = async () => lettersOf(truth.replace("q", "?"));
  const careful = vi.fn(async ({ width }: Raster) => lettersOf(truth).filter(({ x }) => x < width));
  const [letters] = await readStrips([strip], [columnsOf(strip)], { quick, careful });
  expect(textOfLetters(letters)).toBe(truth);
  expect(careful).toHaveBeenCalledOnce();
  expect(careful.mock.calls[0][0].width).toBeLessThan(strip.width / 4);
});
