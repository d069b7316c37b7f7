import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../document/numbers.ts";
import { drawCopies } from "./draw.ts";
import { broadPlan, targetedPlan } from "./plan.ts";
import { BROAD, madeCandidates, TARGETED } from "./pool.fixture.ts";
import { type Plan, Pool } from "./pool.ts";
import { projectShares } from "./projection.ts";
import { accountOf } from "./shares.ts";
import { tokenCounter } from "./tokens.ts";

const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const problems = fc
  .tuple(
    fc.array(fc.tuple(between(0.01, 1), between(-4, 4)), { minLength: 1, maxLength: 7 }),
    between(0.01, 1),
    between(1, 5),
  )
  .map(([rows, least, most]) => {
    const natural = rows.map(([size]) => size / sum(rows.map(([each]) => each)));
    const proposal = natural.map((share, at) => share * Math.exp(rows[at][1]));
    return {
      natural,
      proposal,
      low: natural.map((share) => least * share),
      high: natural.map((share) => most * share),
    };
  });

/** Knows nothing of the closed form: it moves mass between pairs, by line search, while the objective falls. */
function minimised(objective: (point: number[]) => number, start: number[], low: number[], high: number[]) {
  let point = start;
  for (let sweep = 0; sweep < 12; sweep++) {
    for (const a of point.keys()) {
      for (let b = 0; b < a; b++) {
        const moved = (by: number) => point.with(a, point[a] + by).with(b, point[b] - by);
        let [from, to] = [
          Math.max(low[a] - point[a], point[b] - high[b]),
          Math.min(high[a] - point[a], point[b] - low[b]),
        ];
        while (to - from > 1e-7) {
          const third = (to - from) / 3;
          if (objective(moved(from + third)) < objective(moved(to - third))) to -= third;
          else from += third;
        }
        point = moved((from + to) / 2);
      }
    }
  }
  return point;
}

test("the projection sums to 1, keeps its bounds and matches a general solver", async () => {
  const holds = fc.property(problems, ({ natural, proposal, low, high }) => {
    const projected = projectShares(proposal, low, high);
    const divergence = (point: number[]) => sum(point.map((share, at) => share * Math.log(share / proposal[at])));
    const solved = minimised(divergence, natural, low, high);
    expect(sum(projected)).toBeCloseTo(1, 9);
    for (const [at, share] of projected.entries()) {
      expect(share >= low[at] && share <= high[at]).toBe(true);
      expect(share).toBeCloseTo(solved[at], 3);
    }
  });
  await fc.assert(holds, { numRuns: 40 });
});

function drawn(pool: Pool, plan: Plan, seed = 0) {
  const copies = drawCopies(pool, plan, 4, seed);
  return { copies, ...accountOf(pool, plan, copies) };
}

test("in both stages, realised token shares are within 1% of plan, and no duplicates pass the cap", async () => {
  const holds = fc.property(fc.nat(), between(0.2, 3), (seed, passes) => {
    const pool = new Pool(madeCandidates(6000, seed));
    const budget = passes * pool.tokensIn();
    for (const plan of [broadPlan(pool, budget, BROAD), targetedPlan(pool, budget, new Map([[5, 2]]), TARGETED).plan]) {
      const { copies, byTask, bySource, byCluster, tokens, plannedTokens } = drawn(pool, plan, seed);
      for (const { planned, realised } of [byTask, bySource, byCluster].flatMap(Object.values))
        expect(Math.abs(realised - planned)).toBeLessThan(0.01);
      expect(Math.abs(tokens / plannedTokens - 1)).toBeLessThan(0.02);
      const groups = Map.groupBy(copies, ([{ duplicates }]) => duplicates).values();
      expect(Math.max(...Array.from(groups, (members) => sum(members.map(([, count]) => count))))).toBeLessThanOrEqual(
        4,
      );
    }
  });
  await fc.assert(holds, { numRuns: 4 });
});

test("Stage I gives tasks their shares in tokens, and small sources more than their size", () => {
  const pool = new Pool(madeCandidates(6000, 1));
  const { byTask, bySource } = drawn(pool, broadPlan(pool, 0.3 * pool.tokensIn(), BROAD));
  for (const [task, share] of Object.entries(BROAD.shares)) expect(byTask[task].planned).toBeCloseTo(share / 100, 6);
  expect(bySource.small.planned).toBeCloseTo(0.25, 1);
});

test("a budget beyond the cap is cut to it, and an empty pool gives an empty mix", () => {
  const pool = new Pool(madeCandidates(300, 2));
  expect(drawn(pool, broadPlan(pool, 1e12, BROAD)).plannedTokens).toBe(Math.round(4 * pool.tokensIn()));
  const none = new Pool([]);
  expect(drawn(none, targetedPlan(none, 0, new Map(), TARGETED).plan)).toMatchObject({ records: 0, tokens: 0 });
});

test("Stage II lifts a weak cluster to its bound, keeps the others above theirs, and fills the hard stream", () => {
  const pool = new Pool(madeCandidates(6000, 3));
  const [budget, scores] = [pool.tokensIn() / 4, new Map([[7, 1000]])];
  const { byCluster } = drawn(pool, targetedPlan(pool, budget, scores, { ...TARGETED, hardShare: 0 }).plan);
  expect(byCluster[7].planned / byCluster[7].natural).toBeCloseTo(3, 6);
  for (const { planned, natural } of Object.values(byCluster)) expect(planned / natural).toBeGreaterThan(0.5);
  expect(targetedPlan(pool, budget, scores, TARGETED).hardTokens / budget).toBeCloseTo(0.3, 6);
});

test("a named tokenizer counts, with one more for the end, and a wrong file is refused", async () => {
  const model = { type: "BPE", vocab: { a: 0, b: 1, ab: 2 }, merges: [["a", "b"]] };
  const parts = { normalizer: null, pre_tokenizer: { type: "Whitespace" }, post_processor: null, decoder: null };
  const count = await tokenCounter(JSON.stringify({ model, added_tokens: [], ...parts }), "tiny");
  expect(count("abab ba")).toBe(5);
  await expect(tokenCounter("{}", "config.json")).rejects.toThrow("config.json is not a tokenizer");
});
