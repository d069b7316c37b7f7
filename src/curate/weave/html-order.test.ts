import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { WovenElement } from "../../corpus/woven-page.ts";
import { readEdition } from "./edition.ts";
import type { Order } from "./elements.ts";
import { htmlOrder } from "./html-order.ts";
import { idsOf, PAGE, set } from "./press.fixture.ts";
import { publisherSchema } from "./publishers.ts";
import { languageOf } from "./traits.ts";

const read = (html: string, rules = {}) => readEdition(html, publisherSchema.parse(rules));
const aligned = (threads: WovenElement[][], html: string) =>
  htmlOrder({ threads, loose: [] }, read(html), PAGE, languageOf(html.replace(/<.*?>/g, ""))) as Order;
const paragraphs = (...texts: string[]) =>
  texts.map((text) => `<p>${text.replace(/-\|/g, "").replaceAll("|", " ")}`).join("");

const FERRY = "The ferry will run through the win-|ter for the first time since the|pier was rebuilt.";
const FARES = "Fares are to rise by a tenth, and|children will travel for nothing|before the start of school.";
const CHOIR = "The cathedral choir has won the|county prize with a setting of|three old harvest songs.";

test("an edition is read by its publisher's selectors, or else as semantic HTML", () => {
  const semantic = `<nav>Home</nav><article><h2>Title<br>goes on</h2><p class=byline>By <a>Ann</a></p>One<br>Two
    <figure><figcaption><h3>A pier</h3></figcaption></figure><script>x</script><article><p>Comment</article></article>`;
  const brief = (html: string, rules = {}) =>
    read(html, rules).map((own) => own.map(({ kind, text }) => `${kind} ${text.trim()}`));
  expect(brief(semantic)).toEqual([
    ["headline Titlegoes on", "byline By Ann", "body One", "body Two", "caption A pier"],
    ["body Comment"],
  ]);
  const table = "<td class=t>甲</td><td id=z><p>一</p><i>分享</i></td><td>广告</td><td class=t>乙</td><td id=z>二</td>";
  expect(brief(table, { headline: ".t", body: "#z", ignore: "i" })).toEqual([
    ["headline 甲", "body 一"],
    ["headline 乙", "body 二"],
  ]);
});

test("it puts columns in order, cuts a block that mixes two articles, and joins a paragraph's parts", () => {
  const [start, end] = [
    "Fares are to rise by a tenth, and|children will travel for nothing",
    "before the start of school.",
  ];
  const threads = [
    [set("end", "subhead", end, 1), set("mixed", "body", `${FERRY}|${CHOIR}`), set("start", "body", start, 0, 9)],
  ];
  const order = aligned(
    threads,
    `<article>${paragraphs(FERRY, FARES)}</article><article>${paragraphs(CHOIR)}</article>`,
  );
  expect(idsOf(order.threads)).toEqual(["mixed start end", "mixed.2"]);
  expect(order.threads[0]).toMatchObject([
    { text: expect.stringMatching(/winter .* rebuilt.$/) },
    {},
    { kind: "body", continues: true },
  ]);
});

test("context places a sentence that the edition has twice, and a line misread to a similarity of 0.4", () => {
  const stock = "A spokesman would not comment yesterday.";
  const misread = FARES.replace("children will travel for nothing", "cbjldxxn wjxx txxvxx fxr xxtbjxg");
  const threads = [
    [set("choir", "body", CHOIR), set("a", "body", stock, 0, 3)],
    [set("fares", "body", misread, 2), set("b", "body", stock, 2, 3)],
  ];
  const order = aligned(
    threads,
    `<article>${paragraphs(FARES, stock)}</article><article>${paragraphs(CHOIR, stock)}</article>`,
  );
  expect(idsOf(order.threads)).toEqual(["fares b", "choir a"]);
});

test("what the edition lacks stays in its article only if it is its text or its jump line", () => {
  const quote = set("quote", "body", "“Children will travel for nothing”", 0, 4);
  const threads = [
    [
      set("ferry", "body", FERRY),
      quote,
      set("cut", "body", "Nobody knows what the council|makes of this idea.", 0, 6),
      set("fares", "body", FARES, 0, 8),
      set("head", "headline", "Choir Wins", 2),
      set("choir", "body", CHOIR, 2, 2),
    ],
    [set("jump", "jump", "Continued on Page A4", 0, 12)],
  ];
  expect(idsOf(aligned(threads, paragraphs(FERRY, FARES)).threads)).toEqual([
    "ferry cut fares jump",
    "quote",
    "head choir",
  ]);
  expect(aligned(threads, "<p>Nothing that the page has is written in this edition.")).toBeUndefined();
});

test("Chinese lines are placed by their characters, with a headline of two", () => {
  const [first, second] = [
    "本报讯全市今年粮食产量|再创历史新高。",
    "农业部门表示将继续推广|良种和节水技术。（下转第4版）",
  ];
  const threads = [
    [set("second", "body", second, 1)],
    [set("first", "body", first, 0, 3)],
    [set("head", "body", "丰收", 4, 40)],
  ];
  const order = aligned(threads, `<h1>丰收</h1>${paragraphs(first, second.slice(0, -7))}`);
  expect(order.threads.map((thread) => thread.map(({ id, kind }) => `${id} ${kind}`))).toEqual([
    ["head headline", "first body", "second body"],
  ]);
});

test("every line stays in exactly one element, whatever layout and the edition say", async () => {
  const lines = [FERRY, FARES, CHOIR, "Continued on A4|2", "—"].flatMap((text) => text.split("|"));
  const text = fc.array(fc.constantFrom(...lines), { minLength: 1, maxLength: 5 }).map((own) => own.join("|"));
  const element = fc.tuple(
    fc.constantFrom("headline", "body", "body", "caption", "jump", "table"),
    text,
    fc.nat(4),
    fc.nat(20),
  );
  await fc.assert(
    fc.property(
      fc.array(fc.array(element, { minLength: 1, maxLength: 4 }), { maxLength: 4 }),
      fc.array(text, { minLength: 1, maxLength: 5 }),
      (plan, edition) => {
        const threads = plan.map((thread, n) => thread.map(([kind, ...rest], m) => set(`${n}-${m}`, kind, ...rest)));
        const order = aligned(threads, paragraphs(...edition))?.threads ?? threads;
        const [before, after] = [threads, order].map((each) => each.flat().flatMap((own) => own.lines));
        expect([after.length, new Set([...before, ...after]).size]).toEqual([before.length, before.length]);
        expect(new Set(order.flat().map(({ id }) => id)).size).toBe(order.flat().length);
      },
    ),
  );
});
