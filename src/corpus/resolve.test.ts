import { expect, test } from "vitest";
import { pageOf, paragraph, textOf } from "../document/blocks.ts";
import { type Decision, resolveLabel } from "./resolve.ts";
import type { Verdict } from "./verdict.ts";

const band = (top: number, bottom = top + 0.2) => ({ left: 0.1, right: 0.9, top, bottom });

/** Paragraphs down the page; one whose text ends in "?" is in dispute. */
function verdictOf(texts: string[], regions = texts.map((_, n) => band(n * 0.3))): Verdict {
  const { blocks } = pageOf(
    1,
    texts.map((text, n) => ({ ...paragraph(text), region: regions[n] })),
    "text-layer",
  );
  const elements = blocks.map((block, n) => ({
    block,
    from: "text",
    ...(texts[n].endsWith("?") ? ({ tier: "hard", reason: "text" } as const) : ({ tier: "easy" } as const)),
  }));
  return {
    tier: texts.some((text) => text.endsWith("?")) ? "hard" : "easy",
    reasons: [],
    elements,
    layoutAgreed: true,
    engines: {},
  };
}

function resolved(verdict: Verdict | undefined, ...decisions: Decision[]) {
  const { standing, elements } = resolveLabel(1, verdict, new Map(decisions.map((decision, n) => [n + 1, decision])));
  return [standing, ...elements.map(({ block }) => textOf(block))];
}

const mend = (source: "person" | "refined", text: string): Decision => ({
  source,
  region: band(0.3),
  contents: [paragraph(text)],
});
const disputed = verdictOf(["one", "tw?", "three"]);

test("a page is pending until it has a verdict or a label", () => {
  expect(resolved(undefined)).toEqual(["pending"]);
  expect(resolved(undefined, { source: "imported", contents: [paragraph("truth")] })).toEqual(["imported", "truth"]);
});

test("mending the one disputed region makes the page whole", () => {
  expect(resolved(disputed)[0]).toBe("hard");
  expect(resolved(disputed, mend("refined", "two"))).toEqual(["refined", "one", "two", "three"]);
});

test("a person outranks later refinement and later imported truth", () => {
  expect(resolved(disputed, mend("person", "two"), mend("refined", "too"))).toEqual(["person", "one", "two", "three"]);
  const imported: Decision = { source: "imported", contents: disputed.elements.map(({ block }) => block) };
  expect(resolved(disputed, mend("person", "two"), imported)).toEqual(["imported", "one", "two", "three"]);
});

test("a person's rejection holds against consensus", () => {
  expect(resolved(verdictOf(["one"]), { source: "person", contents: null })).toEqual(["rejected"]);
  expect(resolved(verdictOf(["one", "two"]), { source: "person", region: band(0.3), contents: null })[0]).toBe(
    "rejected",
  );
});

test("a decision holds by region when a later run cuts the blocks differently", () => {
  const recut = verdictOf(["one", "t?", "wo", "three"], [band(0), band(0.3, 0.4), band(0.4, 0.5), band(0.6)]);
  expect(resolved(recut, mend("person", "two"))).toEqual(["person", "one", "two", "three"]);
  const fused = verdictOf(["one two", "three"], [band(0, 0.5), band(0.6)]);
  expect(resolved(fused, mend("person", "two"))[0]).toBe("hard");
});

test("an undo takes a decision back, and can itself be undone", () => {
  expect(resolved(disputed, mend("person", "two"), { undoes: 1 })[0]).toBe("hard");
  expect(resolved(disputed, mend("person", "two"), { undoes: 1 }, { undoes: 2 })[0]).toBe("person");
});

test("checking one block of an accepted page does not make the page a person's", () => {
  expect(resolved(verdictOf(["one", "too"]), mend("person", "two"))).toEqual(["easy", "one", "two"]);
});
