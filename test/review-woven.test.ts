import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { weave } from "../src/api/index.ts";
import { pairsOn, replacePairs } from "../src/corpus/pairs.ts";
import { Store } from "../src/corpus/store.ts";
import { Passage } from "../src/curate/qa/passage.ts";
import { nextWoven, submitWoven, takeWoven, type WovenView, wovenById } from "../src/curate/review/woven.ts";
import { JUMPING, newspaperOf, paragraphsOn } from "./support/newspaper.ts";
import { put } from "./support/pages.ts";
import { press, useReviewers } from "./support/reviewers.ts";
import { scratchFolder } from "./support/scratch.ts";
import { startServer } from "./support/server.ts";

const signedIn = useReviewers();

/** Two woven pages, of which the first has two questions about its headlines. */
async function wovenCorpus() {
  const root = scratchFolder();
  const [paper, output] = [put(root, "paper.pdf", await newspaperOf(JUMPING)), join(root, "corpus")];
  const run = (options = {}) => weave([paper], { output, jobs: 1, pictures: false, dpi: 96, ...options });
  await run();
  const store = await Store.open(output);
  onTestFinished(() => store.close());
  const { page, elements } = wovenById(store, 1);
  const passage = new Passage(elements.map((element) => ({ ...element, page: 1 })));
  const proposals = Object.entries({ "What is to be dredged?": "Record Year", "What changes?": "Their Hours" }).map(
    ([question, text]) => {
      const answer = [passage.quote(passage.find(text)[0])];
      return {
        sources: [1],
        pair: { type: "single-span", language: "en", question, answer, context: answer, generator: "a" } as const,
      };
    },
  );
  replacePairs(store, page, proposals);
  return { output, store, run, replace: () => replacePairs(store, page, proposals.slice(1)) };
}

test("links, kinds and answers are corrected in the app, outlive a reload, and are frozen against later runs", async () => {
  const { output, store, run, replace } = await wovenCorpus();
  const [harbour, school, ...others] = wovenById(store, 1).threads;
  const page = await signedIn(`${await startServer(output, { jobs: 1 })}/`, "ann");
  await page.getByText("Woven pages wait").waitFor();
  await page.goto(new URL("#benchmark/1", page.url()).href);
  const box = (id: string) => page.locator(`[data-element="${id}"]`);
  await box(harbour[1]).click();
  await box(school[2]).click({ modifiers: ["Shift"] });
  await page.getByText("Links that look wrong").waitFor();
  await press(page, "u");
  await page.getByText("Links that look wrong").waitFor({ state: "detached" });

  await box(harbour[harbour.length - 1]).click();
  await press(page, "l j l");
  await page.getByLabel("Kind").selectOption("subhead");
  await press(page, "Escape q e Control+a");
  await page.keyboard.type("the lighthouse");
  await press(page, "Control+Enter");
  await page.getByText('"the lighthouse" is not printed').waitFor();
  expect(wovenById(store, 1).reviewer).toBeNull();
  await page.reload();
  await page.locator(".pairs .selected").waitFor();
  await press(page, "e Control+a");
  await page.keyboard.type("Harbour to be");
  await press(page, "Escape q x Enter");
  await page.locator(".desk[data-page=paper_p2]").waitFor();

  await run({ publication: "magazine" });
  replace();
  const gold = wovenById(store, 1);
  expect(gold).toMatchObject({
    reviewer: "ann",
    publication: "newspaper",
    threads: [[...harbour, ...school], ...others],
  });
  expect(gold.elements.find(({ id }) => id === school[0])?.kind).toBe("subhead");
  expect(pairsOn(store, 1)).toMatchObject([
    { reviewer: "ann", dropped: undefined, pair: { answer: [{ text: "Harbour to Be" }] } },
    { reviewer: "ann", dropped: "rejected" },
  ]);
  expect(wovenById(store, 2).publication).toBe("magazine");
});

test("two reviewers get different pages, and a stale or incomplete answer changes nothing", async () => {
  const { store, replace } = await wovenCorpus();
  const [ann, bo] = ["ann", "bo"].map((name) => nextWoven(store, name, []) as WovenView);
  expect([ann.page.id, bo.page.id].sort()).toEqual([1, 2]);
  expect([nextWoven(store, "cy", []), nextWoven(store, "ann", [])?.page.id]).toEqual([null, ann.page.id]);
  const submit = ({ version, threads }: WovenView) =>
    submitWoven(store, 1, { reviewer: "ann", version, threads, elements: [], pairs: [] });
  const early = takeWoven(store, 1, "ann");
  replace();
  expect(() => submit(early)).toThrow("have changed since");
  const view = takeWoven(store, 1, "ann");
  expect(() => submit({ ...view, threads: view.threads.slice(1) })).toThrow("exactly once");
  expect(
    submit(view)
      .elements.map(({ text }) => text)
      .join(" "),
  ).toContain(paragraphsOn("harbour")[0]);
  expect(() => submit(view)).toThrow("have changed since");
});
