import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anls, anlsl } from "./anls.ts";
import { layoutBleu } from "./bleu.ts";
import { layoutIou } from "./layout.ts";
import { ned } from "./ned.ts";
import { orderEdit, successorScores } from "./order.ts";
import { recognitionRates } from "./recognition.ts";

const box = (left: number, top: number) => ({ left, top, right: left + 1, bottom: top + 1 });

test("ANLS takes the nearest accepted answer, and keeps a similarity that equals the threshold", () => {
  expect(anls(["Paris", "Lyon"], " LYON ")).toBe(1);
  expect([anls("abcd", "abxy"), anls("abcd", "axyz"), anls("abcd", "axyz", { threshold: 0 })]).toEqual([0.5, 0, 0.25]);
});

test("ANLSL ignores order, and counts missing and extra items", () => {
  expect([anlsl(["a", "b"], ["b", "a"]), anlsl(["a", "b"], ["b"]), anlsl(["a"], ["a", "a"])]).toEqual([1, 0.5, 0.5]);
});

test("a repeating output keeps its CRR and loses OCRR", () => {
  expect(recognitionRates("ab cd", "abcd cd cd")).toEqual({ crr: 1, ocrr: 0.5 });
  expect(recognitionRates("abcd", "ab")).toEqual({ crr: 0.5, ocrr: 1 });
});

test("a skipped block breaks one predicted pair and two true ones", () => {
  const places = [0, 10, undefined, 20, 30];
  expect(successorScores(places)).toMatchObject({ precision: 2 / 3, recall: 0.5, f1: 4 / 7 });
  expect(orderEdit(places)).toBe(0.2);
});

test("layout IoU pairs boxes within a kind", () => {
  const truth = [
    { kind: "text", region: box(0, 0) },
    { kind: "text", region: box(0, 2) },
    { kind: "table", region: box(0, 4) },
  ];
  const found = [truth[1], { kind: "text", region: box(0.5, 0) }, { kind: "figure", region: box(0, 4) }];
  expect(layoutIou(truth, found)).toEqual({
    iou: expect.closeTo(1 / 3),
    byKind: { text: expect.closeTo(2 / 3), table: 0, figure: 0 },
  });
});

test("layout BLEU is 1 for one column and lower for two", () => {
  const placed = (boxOf: (n: number) => object) =>
    ["a b", "c d", "e f", "g h"].map((text, n) => ({ text, region: boxOf(n) }));
  expect(layoutBleu(placed((n) => box(0, n)))).toBe(1);
  expect(
    layoutBleu(
      placed((n) => box(n >> 1, n & 1)),
      2,
    ),
  ).toBeCloseTo(Math.sqrt(4 / 7));
});

test("NED, strict or not, is symmetric and between 0 and 1", async () => {
  const text = fc.string({ unit: "grapheme" });
  await fc.assert(
    fc.property(text, text, fc.boolean(), (a, b, strict) => {
      expect(ned(a, b, { strict })).toBe(ned(b, a, { strict }));
      expect(Math.abs(ned(a, b, { strict }) - 0.5)).toBeLessThanOrEqual(0.5);
    }),
  );
  expect(ned("“well-\nknown” ﬁt, −1.5", '"well-known" fit,-1.5', { strict: true })).toBe(0);
});
