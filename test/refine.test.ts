import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build } from "../src/api/build.ts";
import { refine } from "../src/api/corpus/refine.ts";
import { decide, decisionsOn } from "../src/corpus/labels.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { Store } from "../src/corpus/store.ts";
import { htmlOf, LATEX, ROWS, SENTENCE, samplePdf } from "../src/curate/refine/sample.fixture.ts";
import { type ChatServer, chatServer } from "./support/chat-server.ts";
import { runCli } from "./support/cli.ts";
import { disputedCorpus, outcomeIn } from "./support/disputes.ts";
import { put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

const formulaWith = (value: string) => `$$${LATEX.replace("37", value)}$$`;
const tableWith = (area: string) => htmlOf(ROWS.with(1, ["Barley", area, "4.5"]));

describe("without a model", () => {
  test("build labels a table that only one parser read right, and does so once", async () => {
    const root = scratchFolder();
    put(root, "docs/sample.pdf", await samplePdf({ unruled: false }));
    const [target, ...experts] = ["126", "128", "120"].map((area) => {
      put(root, `${area}/sample.md`, [SENTENCE, formulaWith("37"), tableWith(area)].join("\n\n"));
      return `folder:${join(root, area)}`;
    });
    const output = join(root, "corpus");
    const run = () => build([join(root, "docs")], { output, target, experts, splits: [1, 0, 0], jobs: 1 });
    expect(await run()).toMatchObject({ refined: { accepted: 1 }, status: { elements: { table: { refined: 1 } } } });
    expect((await outcomeIn(output)).markdown).toMatch(/Barley\W+120/);
    expect((await run()).refined).toEqual({ judged: 0, accepted: 0, prelabelled: 0, failed: [] });
  });

  test("the true rival settles the page, and a label that is undone is not made again", async () => {
    const corpus = await disputedCorpus({ formula: [formulaWith("87"), formulaWith("37")] });
    const { stdout } = await runCli(["refine", corpus, "--jobs", "1"]);
    expect(stdout).toContain("1 of 1 Hard regions accepted");
    expect(await outcomeIn(corpus)).toMatchObject({ standing: "refined", markdown: expect.stringContaining("=37") });
    const store = await Store.open(corpus);
    const [page] = pagesWhere(store, "1");
    decide(store, page, { undoes: [...decisionsOn(store, page).keys()][0] });
    store.close();
    await refine(corpus, { jobs: 1 });
    expect((await outcomeIn(corpus)).standing).toBe("hard");
  });

  test("where every reading is wrong, the errors are kept for review", async () => {
    const corpus = await disputedCorpus({ ruled: [tableWith("126"), tableWith("128")] });
    expect((await refine(corpus, { jobs: 1 })).refined).toMatchObject({ judged: 1, accepted: 0 });
    expect((await refine(corpus, { jobs: 1 })).refined).toMatchObject({ judged: 0 });
    const { standing, refinements } = await outcomeIn(corpus);
    expect(standing).toBe("hard");
    expect(refinements[0].errors[0]).toMatchObject({ note: 'No cell holds "120".', confidence: 0.9 });
  });

  test("a page is not accepted while it has print that no block holds", async () => {
    const corpus = await disputedCorpus({ formula: [formulaWith("37")], text: null });
    await refine(corpus, { jobs: 1 });
    expect(await outcomeIn(corpus)).toMatchObject({ standing: "hard", rounds: ["ink screened-out"] });
  });
});

describe("with a model", () => {
  const APPROVAL = JSON.stringify({ errors: [], corrected: "" });
  const correction = (corrected: string) =>
    JSON.stringify({ errors: [{ kind: "content", note: "A character differs.", confidence: 0.95 }], corrected });
  const judged = (corpus: string, { url }: ChatServer) =>
    refine(corpus, { judge: "model", parsers: { model: { url, retries: 0 } }, jobs: 1 });

  test("an honest judge mends a formula and a sentence, from a fresh rendering each round", async () => {
    const corpus = await disputedCorpus({ formula: [formulaWith("87")], text: [SENTENCE.replace("482", "432")] });
    const server = await chatServer(({ text }) =>
      text.includes("$$") ? correction(formulaWith("37")) : text.includes(SENTENCE) ? APPROVAL : correction(SENTENCE),
    );
    expect((await judged(corpus, server)).refined).toMatchObject({ judged: 2, accepted: 2 });
    const { standing, markdown } = await outcomeIn(corpus);
    expect([standing, markdown.includes(SENTENCE), markdown.includes("=37")]).toEqual(["refined", true, true]);
    const [first, second] = server.requests.map(({ images }) => images);
    expect([first[0].equals(second[0]), first[1].equals(second[1])]).toEqual([true, false]);
  });

  test("approval of everything, junk and oscillation let nothing in, and an outage is tried again", async () => {
    const wrongSpan = htmlOf(ROWS.with(3, ['<td colspan="2">Oats</td>', "3.9"]));
    const corpus = await disputedCorpus({
      text: [SENTENCE.replace("482", "432")],
      formula: [formulaWith("87")],
      ruled: [tableWith("126")],
      unruled: [wrongSpan],
    });
    const server = await chatServer([{ status: 503 }]);
    expect((await judged(corpus, server)).refined.failed).toMatchObject([{ problem: { code: "endpoint-failed" } }]);
    server.script = ({ text }) => {
      if (text.includes("$$")) return correction(formulaWith(text.includes("=87") ? "31" : "87"));
      return text.includes("harvest") ? "As an assistant, I" : APPROVAL;
    };
    await judged(corpus, server);
    const { standing, refinements } = await outcomeIn(corpus);
    expect(standing).toBe("hard");
    expect(refinements.map(({ rounds }) => rounds.map(({ outcome }) => outcome).join(" ")).sort()).toEqual([
      "faulted faulted faulted",
      "faulted screened-out",
      "faulted unusable",
      "undecided screened-out",
    ]);
    const [first, second] = server.requests.filter(({ text }) => text.includes("$$")).map(({ images }) => images[1]);
    expect(first.equals(second)).toBe(false);
    const asked = server.requests.length;
    await judged(corpus, server);
    expect(server.requests).toHaveLength(asked);
  });

  test("a pre-label is kept for review, and is no label", async () => {
    const corpus = await disputedCorpus({ formula: [formulaWith("87")] });
    const { url } = await chatServer([formulaWith("37")]);
    await refine(corpus, { prelabel: "reader", parsers: { reader: { url } }, jobs: 1 });
    expect(await outcomeIn(corpus)).toMatchObject({
      standing: "hard",
      refinements: [{ prelabel: { from: "reader", contents: [{ latex: LATEX }] } }],
    });
  });

  test("the judge may not be one of the corpus's parsers under another name", async () => {
    const corpus = await disputedCorpus({});
    const store = await Store.open(corpus);
    store.remember("lineup", { target: "mine", experts: ["text"], policy: "majority" });
    store.close();
    const { url, requests } = await chatServer([APPROVAL]);
    await expect(refine(corpus, { judge: "other", parsers: { mine: { url }, other: { url } } })).rejects.toThrow(
      "other is the model behind the corpus's parser mine",
    );
    expect(requests).toEqual([]);
  });
});
