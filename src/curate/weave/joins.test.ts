import { expect, test } from "vitest";
import type { WovenElement } from "../../corpus/woven-page.ts";
import { joinsOf } from "./joins.ts";
import { leafOf } from "./parts.ts";
import { set, wovenPageOf } from "./press.fixture.ts";

const HARBOUR =
  "Dredging of the harbour begins in spring, and the trawlers will anchor beyond the breakwater while the channel is deepened for the island ferries and their freight";
const SCHOOL =
  "Teachers have asked the governors for another classroom, since pupils now take their lessons in the library and their examinations in a draughty corridor upstairs";

const story = (id: string, text: string, { head = "", from = "", to = "" } = {}) =>
  [
    set(`${id} head`, "headline", head),
    set(`${id} from`, "jump", from),
    set(id, "body", text),
    set(`${id} to`, "jump", to),
  ].filter((each) => each.text);

async function joined(pages: [folio: string | undefined, ...WovenElement[][]][], maxPages = 4) {
  const leaves = pages.map(([folio, ...threads], n) => leafOf(wovenPageOf(threads, folio), n, n + 1));
  const joins = await joinsOf(leaves, { maxPages, similarity: 0.8 });
  return joins.map((join) => `${join.element.split(" ")[0]}>${join.nextElement.split(" ")[0]} ${join.evidence}`).sort();
}

test("jump lines are followed by printed page number, by keyword, and in Chinese within the paragraph", async () => {
  expect(
    await joined([
      [
        "A1",
        story("a", "One.", { to: "See BUDGET on B2" }),
        story("b", "Two.", { to: "See STORM on B2" }),
        story("c", "Three.", { to: "Continued on A9" }),
      ],
      ["A2", story("x", "Other.", { from: "Continued from Page A5" })],
      [
        "B2 | The Post",
        story("d", "Four.", { head: "Storm: Roads shut" }),
        story("e", "Five.", { head: "Budget: Tax to rise" }),
      ],
    ]),
  ).toEqual(["a>e jump", "b>d jump"]);
  expect(
    await joined([
      [
        undefined,
        story("a", "粮食产量再创新高。（下转第四版）", { head: "丰收" }),
        story("b", "铁路今日通车。（下转第4版）", { head: "通车" }),
      ],
      ["第04版：要闻", story("c", "（上接第一版）沿线铁路车站通车。"), story("d", "（上接第1版）今年粮食产量稳定。")],
    ]),
  ).toEqual(["a>d jump", "b>c jump"]);
});

test("with no jump line, a part goes on from the one that shares its words, and never into a new headline", async () => {
  const front: [string, ...WovenElement[][]] = [
    "1",
    story("a", `${HARBOUR}.`, { head: "Sea" }),
    story("b", `${SCHOOL}.`, { head: "Land" }),
  ];
  expect(await joined([front, ["2", story("c", `${SCHOOL} again.`)]])).toEqual(["b>c lexical"]);
  expect(await joined([front, ["2", story("c", `${SCHOOL} again.`, { head: "New" })]])).toEqual([]);
  expect(
    await joined([
      ["1", front[1]],
      ["2", story("c", `${SCHOOL}.`)],
    ]),
  ).toEqual([]);
});

test("an article is cut after the most pages that it may have", async () => {
  const pages = [..."abcdef"].map((id): [undefined, WovenElement[]] => [undefined, story(id, `${HARBOUR}.`)]);
  expect((await joined(pages)).join()).toBe("a>b lexical,b>c lexical,c>d lexical,e>f lexical");
});
