import { expect, test } from "vitest";
import { planDocument, repertoireFor } from "./plan.ts";
import { LANGUAGES, PAGE_KINDS, type Specification } from "./specification.ts";

function plansFor(specification: Specification, count = 400) {
  const repertoire = repertoireFor(specification, []);
  return Array.from({ length: count }, (_, index) => planDocument(1, index, specification, repertoire, 3));
}

test("by default every kind and language comes up, and some documents are vertical or cross pages", () => {
  const plans = plansFor({});
  expect(new Set(plans.map(({ kind }) => kind))).toEqual(new Set(PAGE_KINDS));
  expect(new Set(plans.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  expect(new Set(plans.flatMap(({ features }) => features))).toEqual(new Set(["vertical", "cross-page"]));
});

test("a targeted request holds for every document", () => {
  for (const plan of plansFor({ columns: 3, captures: ["photo"], features: ["nested-table"] }, 50)) {
    expect(plan).toMatchObject({ columns: 3, capture: "photo", features: ["nested-table"] });
    expect(["paper", "report"]).toContain(plan.kind);
  }
});

test.each<Specification>([
  { kinds: ["invoice"], features: ["maths"] },
  { languages: ["en"], features: ["vertical"] },
  { features: ["ruled-table", "borderless-table"] },
  { kinds: ["notes"], languages: ["zh-Hant"] },
])("refuses %j, which no page can meet", (specification) => {
  expect(() => repertoireFor(specification, [])).toThrow(/No page can be all of/);
});
