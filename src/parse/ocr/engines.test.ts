import { expect, test } from "vitest";
import { readText } from "../../io/files.ts";
import { modelPath, readModelFile } from "../../io/models/store.ts";
import { loadNetwork } from "../../io/onnx.ts";
import { quantised } from "../../io/quantise.ts";
import { LETTER, PROSE, printed } from "./pages.fixture.ts";
import { dictionaryOf, recogniserOf, stripOf, textOfLetters } from "./recognise.ts";
import { trackOfBox } from "./tracks.ts";

test("in integers the recogniser is less than half the size, and reads a line as surely", async () => {
  const model = await readModelFile("pp-ocrv6-small-rec", "inference.onnx");
  const dictionary = dictionaryOf(await readText(modelPath("pp-ocrv6-small-rec", "inference.yml")));
  const integers = quantised(model);
  expect(integers.length).toBeLessThan(model.length / 2);
  const strip = stripOf(await printed(LETTER), trackOfBox({ left: 115, top: 199, right: 850, bottom: 234 }));
  const letters = await recogniserOf(await loadNetwork(integers), dictionary)(strip);
  expect(textOfLetters(letters).trim()).toBe(PROSE[0]);
  expect(Math.min(...letters.filter(({ text }) => text !== " ").map(({ confidence }) => confidence))).toBeGreaterThan(
    0.9,
  );
});
