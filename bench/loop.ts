/** The loop's mathematics on made records: how often it is right, and what a million records cost. */
import { parseArgs } from "node:util";
import { type Features, fitSpace, placer, rowsToFit } from "../src/curate/cluster/space.ts";
import { madeProbes } from "../src/curate/diagnose/probes.fixture.ts";
import { residualsOf } from "../src/curate/diagnose/residuals.ts";
import { drawCopies } from "../src/curate/mix/draw.ts";
import { broadPlan, targetedPlan } from "../src/curate/mix/plan.ts";
import { BROAD, madeCandidates, TARGETED } from "../src/curate/mix/pool.fixture.ts";
import { Pool } from "../src/curate/mix/pool.ts";
import { accountOf } from "../src/curate/mix/shares.ts";
import { longTailedTrial } from "../src/curate/sample/ddas.fixture.ts";
import { mean } from "../src/document/numbers.ts";
import { Random } from "../src/document/random.ts";

const { values } = parseArgs({ options: { records: { type: "string", default: "1000000" } } });
const RECORDS = Number(values.records);
const [WIDTH, KINDS] = [384, 64];

function timed<T>(name: string, work: () => T): T {
  const start = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(start);
  console.log(`${name}: ${((user + system) / 1e6).toFixed(1)} s of CPU`);
  return result;
}

function accuracy(): void {
  const seeds = Array.from({ length: 20 }, (_, seed) => seed);
  const first = (seed: number, weak?: number) =>
    residualsOf(madeProbes(120, 6, seed, weak), { shrinkage: 5, seed }).clusters[0];
  const found = seeds.map((seed) => first(seed, seed % 6)).filter(({ cluster }, seed) => cluster === seed % 6);
  console.log(
    `Planted weakness: first in ${found.length} of 20, called weak in ${found.filter(({ weak }) => weak).length}`,
  );
  console.log(`Even errors: a weak cluster claimed in ${seeds.filter((seed) => first(seed).weak).length} of 20`);
  const lifts = seeds.map((seed) => longTailedTrial(1000, seed).lift);
  console.log(`DDAS over uniform: ${mean(lifts).toFixed(2)}x on average, ${Math.min(...lifts).toFixed(2)}x at least`);
}

function madeFeatures(): (row: number) => Features {
  const random = new Random("embeddings");
  const noise = (length: number): Float32Array => new Float32Array(length).map(() => random.between(-1, 1));
  const [centres, grain, embeddings] = [noise(KINDS * WIDTH), noise(1 << 20), new Float32Array(RECORDS * WIDTH)];
  for (let row = 0; row < RECORDS; row++) {
    const [centre, offset] = [random.integer(0, KINDS - 1) * WIDTH, random.integer(0, grain.length - WIDTH)];
    for (let at = 0; at < WIDTH; at++) embeddings[row * WIDTH + at] = centres[centre + at] + grain[offset + at];
  }
  return (row) => {
    const embedding = embeddings.subarray(row * WIDTH, (row + 1) * WIDTH);
    return { embedding, structure: embedding.subarray(0, 12) };
  };
}

function scale(): void {
  const [featuresOf, records] = [madeFeatures(), madeCandidates(RECORDS, 0, KINDS)];
  timed(`Clustering ${RECORDS} records`, () => {
    const rows = rowsToFit([...records.keys()], 0).map(featuresOf);
    const place = placer(fitSpace(rows, RECORDS, { structureWeight: 1, seed: 0 }));
    for (const [row, record] of records.entries()) record.cluster = record.ownCluster = place(featuresOf(row)).cluster;
  });
  const probes = madeProbes(RECORDS / 25, KINDS, 0, 7);
  const { clusters } = timed(`Diagnosing ${probes.length} probe pages`, () =>
    residualsOf(probes, { shrinkage: 5, seed: 0 }),
  );
  const accounts = timed("Mixing both stages", () => {
    const [pool, scores] = [new Pool(records), new Map(clusters.map(({ cluster, priority }) => [cluster, priority]))];
    const plans = [
      broadPlan(pool, pool.tokensIn(), BROAD),
      targetedPlan(pool, pool.tokensIn() / 4, scores, TARGETED).plan,
    ];
    return plans.map((plan) => accountOf(pool, plan, drawCopies(pool, plan, BROAD.cap, 0)));
  });
  const shares = accounts.flatMap(({ byTask, bySource, byCluster }) =>
    [byTask, bySource, byCluster].flatMap(Object.values),
  );
  const miss = Math.max(...shares.map(({ planned, realised }) => Math.abs(planned - realised)));
  console.log(`Greatest miss of a planned share: ${(100 * miss).toFixed(3)} points`);
  console.log(`Peak memory: ${(process.resourceUsage().maxRSS / 2 ** 20).toFixed(2)} GiB`);
}

accuracy();
scale();
