import { expect, test } from "vitest";
import { paragraph, spansText } from "../../document/blocks.ts";
import { Random } from "../../document/random.ts";
import { latexError } from "../../latex/validity.ts";
import type { Language } from "../specification.ts";
import { CHINESE } from "./chinese.ts";
import { ENGLISH } from "./english.ts";
import { randomLatex } from "./formulas.ts";
import { expand, TOPICS } from "./grammar.ts";
import { collectSupply, type Passage, stockFor } from "./supplied.ts";
import { Writer } from "./writer.ts";

async function writerOf(language: Language, passages: Passage[] = []) {
  const supply = await collectSupply(passages, (text) => !text.includes("☃"));
  const stock = stockFor(language, supply);
  return {
    supply,
    writer: new Writer({
      random: new Random(1),
      language,
      topic: "science",
      vertical: false,
      stock,
      toTraditional: String,
    }),
  };
}

test("every rule of both grammars expands fully in every topic", () => {
  const random = new Random(1);
  for (const { rules, topics } of [ENGLISH, CHINESE]) {
    for (const all of TOPICS.map((topic) => ({ ...rules, ...topics[topic] }))) {
      const texts = Object.values(all).flatMap((rule) => Array.from({ length: 60 }, () => expand(rule, all, random)));
      expect(texts.filter((text) => /[{}|\n]|^$/.test(text))).toEqual([]);
    }
  }
});

test("generated formulas compile", () => {
  const random = new Random(1);
  const formulas = Array.from({ length: 600 }, () => randomLatex(random.pick(["inline", "display", "value"]), random));
  expect(formulas.filter(latexError)).toEqual([]);
});

test.each(["en", "zh-Hans"] as const)("sentences in %s hardly repeat", async (language) => {
  const { writer } = await writerOf(language);
  expect(new Set(Array.from({ length: 5000 }, () => writer.say("{sentence}"))).size).toBeGreaterThan(4950);
});

test("an endless paragraph is cut into several with nothing lost", async () => {
  const text = "One sentence of many. ".repeat(500);
  const parts = (await writerOf("en", [{ parent: "a", contents: [paragraph(text)] }])).supply.latin.paragraph;
  expect(parts.length).toBeGreaterThan(7);
  expect(parts.map(({ content }) => spansText(content.spans)).join("")).toBe(text);
});

test("supplied text serves its own script, names its parent, and leaves out what cannot be printed", async () => {
  const passages: Passage[] = [
    { parent: "a", contents: [paragraph("Plain words."), paragraph("A ☃."), { kind: "formula", latex: "\\frac{" }] },
    { parent: "b", contents: [paragraph("中文段落。")] },
  ];
  const { writer, supply } = await writerOf("en", passages);
  expect(supply.unusable).toBe(2);
  expect(new Set(Array.from({ length: 20 }, () => spansText(writer.paragraph(3))))).toEqual(new Set(["Plain words."]));
  expect([...writer.parents]).toEqual(["a"]);
});
