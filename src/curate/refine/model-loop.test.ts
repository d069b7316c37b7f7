import { expect, test } from "vitest";
import type { Round } from "../../corpus/refinements.ts";
import { paragraph, textOfAll } from "../../document/blocks.ts";
import { doubt, fault } from "./findings.ts";
import { type Bench, modelRounds } from "./model-loop.ts";

const TRUTH = "It weighed 482 tonnes.";

/** As on a scan, where the page has no text to compare with. */
const UNSCREENED = [doubt("content", "No exact text.")];

const mending: Bench["ask"] = async (contents) =>
  textOfAll(contents) === TRUTH
    ? { errors: [], corrected: [] }
    : { errors: [fault("content", "A character differs.")], corrected: [paragraph(TRUTH)] };

async function outcomes(readings: string[], ask: Bench["ask"]) {
  const screened = readings.map(
    (text, at): Round => ({
      judge: "ink",
      from: `parser ${at}`,
      contents: [paragraph(text)],
      errors: UNSCREENED,
      outcome: "undecided",
    }),
  );
  const rounds = await modelRounds(screened, { name: "model", mostRounds: 3, ask, screen: async () => UNSCREENED });
  return rounds.map(({ outcome }) => outcome);
}

test("a correction that another parser also read is accepted", async () => {
  expect(await outcomes(["It weighed 432 tonnes.", "It wcighed 482 tonnes."], mending)).toEqual([
    "faulted",
    "accepted",
  ]);
});

test("a digit that only the model reads is not", async () => {
  expect(await outcomes(["It weighed 432 tonnes.", "It weighed 462 tonnes."], mending)).toEqual([
    "faulted",
    "screened-out",
  ]);
});

test("a model that approves everything settles nothing, even where parsers share a slip", async () => {
  const readings = ["It weighed 432 tonnes.", "It wcighed 432 tonnes."];
  expect(await outcomes(readings, async () => ({ errors: [], corrected: [] }))).toEqual(["screened-out"]);
});

test("a model that never runs out of corrections is stopped at the limit, and its last is kept", async () => {
  const endless: Bench["ask"] = async (contents) => ({
    errors: [fault("content", "Something is missing.")],
    corrected: [paragraph(`${textOfAll(contents)} More.`)],
  });
  expect(await outcomes([TRUTH], endless)).toEqual(["faulted", "faulted", "faulted", "undecided"]);
});
