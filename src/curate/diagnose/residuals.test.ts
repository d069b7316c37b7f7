import { expect, test } from "vitest";
import { madeProbes } from "./probes.fixture.ts";
import { residualsOf } from "./residuals.ts";

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

test("a planted weakness is ranked first in at least 19 of 20 seeds", () => {
  const firsts = SEEDS.map(
    (seed) => residualsOf(madeProbes(120, 6, seed, seed % 6), { shrinkage: 5, seed }).clusters[0],
  );
  expect(firsts.filter(({ cluster }, seed) => cluster === seed % 6).length).toBeGreaterThanOrEqual(19);
  expect(firsts.filter(({ weak }) => weak).length).toBeGreaterThanOrEqual(16);
});

test("with evenly spread errors, a weak cluster is claimed in at most 1 of 20", () => {
  const claims = SEEDS.filter((seed) =>
    residualsOf(madeProbes(120, 6, seed), { shrinkage: 5, seed }).clusters.some(({ weak }) => weak),
  );
  expect(claims.length).toBeLessThanOrEqual(1);
});

test("many pages of one document count as one, and a small probe is not ranked", () => {
  const probe = (cluster: number, group: string, text: number) => ({
    cluster,
    group,
    errors: { page: text, text, order: null, table: null, formula: null },
  });
  const probes = [..."aaaaa"]
    .map((group) => probe(0, group, 1))
    .concat([..."bcdef"].map((group) => probe(1, group, 0)));
  const { ranked, clusters } = residualsOf(probes, { shrinkage: 4, seed: 0 });
  expect(ranked).toBe(false);
  expect(clusters[0].residuals.page).toMatchObject({
    effective: 1,
    error: 1,
    residual: 0.6,
    interval: null,
    weak: false,
  });
  expect(clusters[1].residuals.page).toMatchObject({ effective: 5, interval: [0, 0] });
});
