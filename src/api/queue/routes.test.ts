import { expect, test } from "vitest";
import { laneOf, needOf, onMachine, type StepInput } from "./routes.ts";

const THEIRS: StepInput[] = [
  { source: { key: "k", path: "/theirs/a.pdf" } },
  { parser: { name: "ocr", kind: "ocr", ocr: { recogniser: "/theirs" } } },
  { parser: { name: "mine", kind: "folder", folder: "/theirs" } },
  { ocr: { recogniser: "/theirs" } },
  { encoder: { path: "/theirs/e.onnx", fingerprint: "f", side: 224, scaling: "half" } },
];

test.each(THEIRS)("a job keeps no path of another machine: %j", (input) => {
  expect(JSON.stringify(onMachine(input))).not.toContain("/theirs");
});

test("a worker puts in its own models, and never looks in a folder for a parser's answer", () => {
  const own = { ocr: { recogniser: "/ours" }, encoder: { path: "/ours/e.onnx", fingerprint: "f" } };
  expect(THEIRS.slice(1).map((input) => onMachine(input, own))).toMatchObject([
    { parser: { ocr: { recogniser: "/ours" } } },
    { parser: { answer: "" } },
    { ocr: { recogniser: "/ours" } },
    { encoder: { path: "/ours/e.onnx" } },
  ]);
});

test("only the built-in parsers and folders travel", () => {
  const kinds = ["text", "ocr", "command", "served", "constructor"];
  const needs = kinds.map((kind) => needOf("readPage", { parser: { kind } } as StepInput));
  expect(needs).toEqual(["pages", "ocr", undefined, undefined, undefined]);
});

test("other weights or another device make another lane", async () => {
  const lanes = await Promise.all([
    ...(["cpu", "cuda"] as const).map((device) => laneOf("ocr", { ocr: { device } })),
    ...["a", "b"].map((fingerprint) => laneOf("encoder", { encoder: { fingerprint } })),
  ]);
  expect(new Set(lanes.map(({ name }) => name)).size).toBe(4);
  expect(await laneOf("ocr", {})).toEqual(lanes[0]);
});
