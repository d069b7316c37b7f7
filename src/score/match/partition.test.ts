import { expect, test } from "vitest";
import { paragraph } from "../../document/blocks.ts";
import { Random } from "../../document/random.ts";
import { ned } from "../metrics/ned.ts";
import { scorePage } from "../strict/page.ts";

const LETTERS = [..."etaoinshrdlucmfw"];

test.each([0.02, 0.1, 0.25])(
  "shuffled, fused blocks with %d of their letters misread cost what the misreading does",
  (share) => {
    const random = new Random("partition", share);
    const word = () => Array.from({ length: random.integer(1, 8) }, () => random.pick(LETTERS)).join("");
    for (let round = 0; round < 10; round++) {
      const blocks = Array.from({ length: 12 }, () => Array.from({ length: random.integer(3, 60) }, word).join(" "));
      const misread = blocks.map((text) =>
        text.replace(/\w/g, (letter) => (random.chance(share) ? random.pick(["", "x", `${letter}y`]) : letter)),
      );
      const { textEdit } = scorePage(blocks.map(paragraph), [paragraph(random.shuffled(misread).join(" "))]).figures;
      expect(Math.abs(textEdit - ned(blocks.join(" "), misread.join(" ")))).toBeLessThan(0.02);
    }
  },
);

test("of many blocks that read the same, losing one costs only that one", () => {
  const blocks = Array.from({ length: 30 }, (_, n) => [`Question number ${n} of the survey?`, "Yes", "No"]).flat();
  const { orderEdit } = scorePage(blocks.map(paragraph), blocks.toSpliced(7, 1).map(paragraph)).figures;
  expect(orderEdit).toBeCloseTo(1 / 90);
});
