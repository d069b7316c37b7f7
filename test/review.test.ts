import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { remove, review, toMarkdown } from "../src/api/index.ts";
import { contentsOf, labelOf } from "../src/corpus/labels.ts";
import { recordRefinement } from "../src/corpus/refinements.ts";
import { Store } from "../src/corpus/store.ts";
import { submit, undo } from "../src/curate/review/answers.ts";
import { queueDisputes } from "../src/curate/review/disputes.ts";
import { goldSet } from "../src/curate/review/gold.ts";
import { forgetSkips, nextItem, skip, takePage, type Wish } from "../src/curate/review/queue.ts";
import { shareOf } from "../src/curate/review/share.ts";
import type { ItemView } from "../src/curate/review/view.ts";
import { type Box, WHOLE_PAGE } from "../src/document/geometry.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import type { Content } from "../src/document/model.ts";
import { put } from "./support/pages.ts";
import { DISORDERED, FORMULA, type PlannedPage, plannedCorpus, plant, TABLE } from "./support/review.ts";
import { scratchFolder } from "./support/scratch.ts";

async function desk(pages: PlannedPage[], options: Parameters<typeof review>[1] = {}, splits?: number[]) {
  const root = scratchFolder();
  const corpus = await plannedCorpus(root, pages, splits);
  await review(corpus, options);
  const store = await Store.open(corpus);
  onTestFinished(() => store.close());
  const next = (reviewer: string, wish: Partial<Wish> = {}) => nextItem(store, { reviewer, ...wish }).item as ItemView;
  const answer = (reviewer: string, { id, version, blocks }: ItemView, given?: string | Content[] | null) => {
    const contents = given === undefined ? blocks.map(({ content }) => content) : given;
    submit(store, id, {
      reviewer,
      version,
      contents: typeof contents === "string" ? readMarkdown(contents) : contents,
    });
  };
  const label = (id = 1) => labelOf(store, { id, number: 1 });
  return { root, corpus, store, next, answer, label, markdown: (id = 1) => toMarkdown(contentsOf(label(id))) };
}

describe("the queue", () => {
  test("has the weakest task first for a reviewer whose request overtakes the one that is filling it", async () => {
    const store = await Store.open(await plannedCorpus(scratchFolder(), [FORMULA, TABLE]));
    onTestFinished(() => store.close());
    const filling = queueDisputes(store);
    await queueDisputes(store);
    expect(nextItem(store, { reviewer: "ann" }).item?.task).toBe("formula");
    await filling;
  });

  test("serves the weakest task first, and a page whole when its elements cannot settle it", async () => {
    const { next, answer, label } = await desk([DISORDERED, FORMULA, { blocks: ["$$x$$", ["Text", "Test"]] }, TABLE]);
    const served = [];
    for (let item = next("ann"); item; item = next("ann")) {
      served.push(item.task);
      answer("ann", item);
    }
    expect(served).toEqual(["table", "formula", "text", "page"]);
    expect([1, 2, 3, 4].map((id) => label(id).standing)).toEqual(Array(4).fill("person"));
  });

  test("an error that the judge located comes first, with its note and the pre-label", async () => {
    const { corpus, store, next } = await desk([TABLE, { blocks: ["Easy", ["Text", "Test"]] }]);
    const region = labelOf(store, { id: 2, number: 1 }).elements[1].block.region as Box;
    const errors = [{ kind: "content" as const, note: "A letter is wrong.", confidence: 0.9 }];
    const prelabel = { from: "model", contents: readMarkdown("Tent") };
    recordRefinement(store, { id: 2 }, { region, rounds: [], mended: false, errors, prelabel });
    await review(corpus);
    const [{ doubts, candidates }] = next("ann").blocks;
    expect(doubts.at(-1)?.message).toBe("A letter is wrong.");
    expect(candidates.map(({ from }) => from)).toEqual(["a", "model (pre-label)", "b"]);
  });

  test("two reviewers get different items of one page, and both answers hold", async () => {
    const { next, answer, markdown } = await desk([
      {
        blocks: [
          ["0ne", "One"],
          ["Tw0", "Two"],
        ],
      },
    ]);
    const [first, second] = [next("ann"), next("bo")];
    expect([next("ann").id, next("cy")]).toEqual([first.id, null]);
    answer("bo", second, "Two");
    answer("ann", first, "One");
    expect(() => answer("bo", first, "Won")).toThrow("ann has answered");
    expect(markdown()).toBe("One\n\nTwo\n");
  });

  test("a page that was opened before another's answer cannot overwrite it", async () => {
    const { store, next, answer } = await desk([FORMULA]);
    const whole = takePage(store, 1, "bo");
    answer("ann", next("ann"), "$$E = mc^2$$");
    expect(() => answer("bo", whole)).toThrow("changed since it was shown");
  });

  test("an invalid label is refused and changes nothing", async () => {
    const { next, answer, label } = await desk([FORMULA]);
    const item = next("ann");
    expect(() => answer("ann", item, [{ kind: "formula", latex: "\\frac{a" }])).toThrow("Block 1 (formula)");
    expect(() => answer("ann", item, [{ kind: "paragraph", spans: [] }])).toThrow("empty");
    expect(() => answer("ann", item, [{ kind: "formula", latex: "x", region: WHOLE_PAGE }])).toThrow("another block");
    expect(label().standing).toBe("hard");
  });

  test("undo reopens the item, and a skip holds for its reviewer alone", async () => {
    const { store, next, answer, label } = await desk([FORMULA]);
    const item = next("ann");
    answer("ann", item, null);
    expect(label().standing).toBe("rejected");
    expect(undo(store, "ann")).toEqual({ item: item.id, contents: null });
    expect(label().standing).toBe("hard");
    skip(store, next("ann").id, "ann");
    expect(next("ann")).toBeNull();
    forgetSkips(store, "ann");
    expect(next("ann")).toEqual(item);
  });

  test("an item goes when a later run settles it, or its document is removed", async () => {
    const { corpus, store, next, answer } = await desk([FORMULA, TABLE]);
    answer("ann", next("ann", { task: "table" }));
    plant(store, { id: 1, number: 1 }, { blocks: ["Agreed."] });
    expect(next("ann")).toBeNull();
    await remove(corpus, ["page1"]);
    expect(await review(corpus)).toMatchObject({ queue: [], reviewers: [] });
  });
});

test("a second label is blind, and a contradiction is held back for a third look", async () => {
  const { corpus, next, answer, label, markdown } = await desk([FORMULA, FORMULA], { double: 1 });
  const first = next("ann");
  answer("ann", first, "$$E = mc^2$$");
  answer("ann", next("ann"), "$$E = mc^2$$");
  expect(next("ann")).toBeNull();
  expect(next("bo").blocks).toEqual(first.blocks);
  answer("bo", next("bo"), "$$E=mc^{2}$$");
  answer("bo", next("bo"), "$$E = mc_2$$");
  expect([label(1).standing, label(2).standing]).toEqual(["person", "hard"]);
  const third = next("cy");
  expect(third.conflict.map(({ from }) => from)).toEqual(["ann", "bo"]);
  answer("cy", third, third.conflict[0].contents);
  expect(markdown(2)).toContain("mc^2");
  expect((await review(corpus)).agreement).toMatchObject([{ reviewers: ["ann", "bo"], same: { count: 1, of: 2 } }]);
});

test("an audit counts the sampled labels that a reviewer had to change", async () => {
  const pages = [{ blocks: ["One 1.5", "Two 2.5", "Three"] }, { blocks: ["Four", ["Hard", "Herd"]] }];
  const { corpus, next, answer } = await desk(pages, { audit: 2 });
  expect((await review(corpus, { audit: 50 })).audit?.size).toBe(4);
  answer("ann", next("ann", { queue: "audit" }), "Something else");
  for (let n = 0; n < 3; n++) answer("ann", next("ann", { queue: "audit" }));
  expect((await review(corpus)).audit?.accuracy).toMatchObject({ count: 3, of: 4 });
  const { interval } = shareOf(Array.from({ length: 100 }, (_, n) => n < 95));
  expect(interval).toEqual([expect.closeTo(0.8882, 3), expect.closeTo(0.9785, 3)]);
});

test("the gold set includes Hard pages, weighs its strata, and stays as it was labelled", async () => {
  const pages = [...Array(6).fill({ blocks: ["Plain."] }), FORMULA];
  const { root, corpus, store, next, answer } = await desk(pages, { gold: 3 }, [0, 0, 1]);
  expect((await review(corpus, { toLabelStudio: join(root, "tasks") })).exported?.tasks).toBe(3);
  expect(goldSet(store)).toEqual({ size: 3, waiting: 3, pages: [] });
  for (let n = 0; n < 3; n++) answer("ann", next("ann"), "Gold.");
  answer("bo", takePage(store, 7, "bo"), "Changed later.");
  const gold = goldSet(store)?.pages.map(
    ({ stratum, weight, label }) => `${stratum.split(" ")[0]} ${weight} ${toMarkdown(contentsOf(label)).trim()}`,
  );
  expect(gold?.sort()).toEqual(["easy 3 Gold.", "easy 3 Gold.", "hard 1 Gold."]);
  await expect(review(corpus, { gold: 4 })).rejects.toThrow("frozen");
});

test("Label Studio tasks come back as answers, once, and an invalid one is refused alone", async () => {
  const { root, corpus, markdown, label } = await desk([FORMULA, DISORDERED, FORMULA, TABLE]);
  await review(corpus, { toLabelStudio: join(root, "tasks") });
  const tasks = JSON.parse(readFileSync(join(root, "tasks/tasks.json"), "utf8"));
  expect(existsSync(join(root, "tasks", tasks[0].data.image.split("?d=")[1]))).toBe(true);
  const results = tasks.map(({ predictions }) => predictions[0].result);
  results[0][1].value.text = ["E = mc^2"];
  results[1][2].value.number = 9;
  results[1][3].value.rectanglelabels = ["heading"];
  results[2][1].value.text = ["\\frac{"];
  results[3].push({ from_name: "verdict", value: { choices: ["unreadable"] } });
  const done = tasks.map(({ data }, n) => ({
    id: 70 + n,
    data,
    annotations: [{ completed_by: 4, result: results[n] }],
  }));
  const fromLabelStudio = put(root, "export.json", `\uFEFF${JSON.stringify(done)}`);
  expect((await review(corpus, { fromLabelStudio })).imported).toMatchObject({
    saved: 3,
    refused: [{ page: "page2" }],
  });
  expect((await review(corpus, { fromLabelStudio })).imported).toMatchObject({ saved: 0, known: 3 });
  expect(markdown(1)).toContain("E = mc^2");
  expect(markdown(2)).toBe("## A title\n\nThe frst part.\n\nThe second part.\n");
  expect([label(3).standing, label(4).standing]).toEqual(["hard", "rejected"]);
  await expect(review(corpus, { fromLabelStudio: put(root, "min.json", "[{}]") })).rejects.toThrow(
    "not a Label Studio",
  );
});
