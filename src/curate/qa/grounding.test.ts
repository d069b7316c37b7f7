import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { WovenElement } from "../../corpus/woven-page.ts";
import { Passage } from "./passage.ts";
import { groundSpans } from "./spans.ts";
import { CHARACTER, typeset } from "./typeset.fixture.ts";
import { faultOfQuestion } from "./wording.ts";

const passageOf = (...elements: WovenElement[]) => new Passage(elements.map((element) => ({ ...element, page: 1 })));
const quotations = (passage: Passage, text: string) => passage.find(text).map((range) => passage.quote(range));
const wordsOf = (passage: Passage, text: string) =>
  quotations(passage, text)[0].places.map(({ words }) => words.map((word) => word.text).join(" "));

describe("a passage", () => {
  test("finds a copy whatever its case, spacing and marks, and gives the page's own words", () => {
    const passage = passageOf(typeset(["The mayor’s ﬁrst inter-", "national well-known visit"]));
    expect(quotations(passage, "MAYOR'S  first international")[0].text).toBe("mayor’s ﬁrst international");
    expect(wordsOf(passage, "international well known")).toEqual(["inter- national well-known"]);
  });

  test.each(["12", "200", "3", "ferr", "5", "1,2"])("does not find %s inside a word or a number", (part) => {
    expect(passageOf(typeset(["In 2012 the ferry lost 3.12 of 1,200, at -5 degrees"])).find(part)).toEqual([]);
  });

  test("finds the ends of a range, and no sign that is not printed", () => {
    const passage = passageOf(typeset(["It takes 10-15 minutes, or 7."]));
    expect(["15 minutes", "10", "7", "-7"].map((text) => passage.find(text).length)).toEqual([1, 1, 1, 0]);
  });

  test("gives a place for each column and page that a quotation runs through", () => {
    const [first, rest] = [typeset(["They sailed for the har-"], 0.1, 0.9), typeset(["bour at dawn."], 0.5, 0.1)];
    const passage = new Passage([
      { ...first, page: 1 },
      { ...rest, page: 2, continues: true },
    ]);
    expect(passage.text).toBe("They sailed for the harbour at dawn.");
    expect(wordsOf(passage, "the harbour at")).toEqual(["the har-", "bour at"]);
    expect(quotations(passage, "the harbour at")[0].places.map(({ page }) => page)).toEqual([1, 2]);
  });

  test("boxes the very characters of a Chinese answer", () => {
    const [{ places }] = quotations(passageOf(typeset(["大桥于五月通车，", "全长三公里。"])), "五月");
    expect(places[0].region).toMatchObject({
      left: expect.closeTo(0.1 + 3 * CHARACTER),
      right: expect.closeTo(0.125, 3),
    });
    expect(places[0].words.map(({ text }) => text)).toEqual(["五", "月"]);
  });

  test("passes over printed words that the text leaves out, and never quotes words that are not printed", () => {
    const passage = passageOf({ ...typeset(["(b) the ferry sailed"]), text: "the ferry sailed QXZ" });
    expect(wordsOf(passage, "the ferry")).toEqual(["the ferry"]);
    expect(passage.find("QXZ")).toEqual([]);
  });

  test("any run of words is found, with exactly those words' boxes", async () => {
    const words = fc.array(fc.stringMatching(/^[a-c]{1,4}$/), { minLength: 2, maxLength: 24 });
    await fc.assert(
      fc.property(words, fc.nat(), fc.nat(), (all, a, b) => {
        const [from, to] = [a % all.length, b % all.length].sort((x, y) => x - y);
        const element = typeset([all.slice(0, 1).join(" "), all.slice(1).join(" ")]);
        const found = quotations(passageOf(element), all.slice(from, to + 1).join(" "));
        expect(found.map(({ places }) => places.flatMap((place) => place.words))).toContainEqual(
          element.lines.flatMap((line) => line.words).slice(from, to + 1),
        );
      }),
    );
  });
});

describe("a claim about text", () => {
  const [BUS, FERRY] = ["The bus leaves at 9 from Leith.", "The ferry leaves at 9 from Hull."];
  const passage = passageOf(typeset([BUS, FERRY]));
  const ground = (question: string, ...spans: [string, string][]) =>
    groundSpans(passage, { question, spans: spans.map(([context, answer]) => ({ context, answer })) });

  test("is located in its own context, where the answer stands twice", () => {
    expect(ground("When does the ferry leave?", [`"${FERRY}"`, "9."])).toMatchObject({
      type: "single-span",
      answer: [{ text: "9", places: [{ region: { top: expect.closeTo(0.12) } }] }],
      context: [{ text: "The ferry leaves at 9 from Hull" }],
    });
  });

  test.each([
    ["context-not-found", "When does it leave?", [["The ferry departs at 9", "9"]]],
    ["answer-not-found", "Where does the ferry leave from?", [[FERRY, "Leith"]]],
    ["answer-not-found", "Where does the ferry leave from?", [[FERRY, "."]]],
    ["answer-in-question", "Which port is Hull?", [[FERRY, "Hull"]]],
    [
      "repeated-span",
      "When do they leave?",
      [
        [BUS, "9"],
        [FERRY, "9"],
      ],
    ],
  ])("is dropped as %s", (reason, question, spans) => {
    expect(ground(question, ...(spans as [string, string][]))).toBe(reason);
  });
});

test.each([
  ["The ferry leaves at nine.", "en", "not-a-question"],
  ["渡轮几点开？", "en", "wrong-language"],
  ["When does it leave?", "zh", "wrong-language"],
  ["Google DeepMind 何时成立？", "zh", undefined],
] as const)("%s in %s: %s", (question, language, fault) => {
  expect(faultOfQuestion(question, language)).toBe(fault);
});
