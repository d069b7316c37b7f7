import { expect, test } from "vitest";
import { readText } from "../../io/files.ts";
import { modelPath, readModelFile } from "../../io/models/store.ts";
import { loadNetwork } from "../../io/onnx.ts";
import { rewritten } from "../../io/onnx-graph.ts";
import { quantised } from "../../io/quantise.ts";
import { turned } from "../../raster/pixels.ts";
import { LETTER, PROSE, printed } from "./pages.fixture.ts";
import { dictionaryOf, recogniserOf, stripOf, textOfLetters } from "./recognise.ts";
import { trackOfBox } from "./tracks.ts";

test("in integers the recogniser is less than half the size, and reads a line as surely, and the same each time", async () => {
  const model = await readModelFile("pp-ocrv6-small-rec", "inference.onnx");
  const dictionary = dictionaryOf(await readText(modelPath("pp-ocrv6-small-rec", "inference.yml")));
  const integers = quantised(model);
  expect(integers.length).toBeLessThan(model.length / 2);
  const strip = stripOf(await printed(LETTER), trackOfBox({ left: 115, top: 199, right: 850, bottom: 234 }));
  const read = recogniserOf(await loadNetwork(integers), dictionary);
  const letters = await read(strip);
  await read(turned(strip, 2));
  expect(await read(strip)).toEqual(letters);
  expect(textOfLetters(letters).trim()).toBe(PROSE[0]);
  expect(Math.min(...letters.filter(({ text }) => text !== " ").map(({ confidence }) => confidence))).toBeGreaterThan(
    0.9,
  );
});

test("no pair of integer products can overflow the 16 bits that a CPU without VNNI adds them in", async () => {
  let greatest = 0;
  rewritten(quantised(await readModelFile("pp-ocrv6-small-rec", "inference.onnx")), (graph) => {
    for (const { inputs } of graph.nodes.filter(({ operator }) => operator === "DynamicQuantizeMatMul")) {
      const weights = new Int8Array(graph.weights.get(inputs[1])?.raw ?? []);
      for (let at = 0; at < weights.length; at++) greatest = Math.max(greatest, Math.abs(weights[at]));
    }
    return graph;
  });
  expect(greatest).toBeGreaterThan(0);
  expect(2 * 255 * greatest).toBeLessThan(2 ** 15);
});
