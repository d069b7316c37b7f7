import { Random } from "../../document/random.ts";
import type { Probe } from "./residuals.ts";

/**
 * A probe of documents of 1 to 4 pages, in clusters of unequal size. Most errors are small, and one document in ten is
 * bad throughout. In the cluster `weak`, seven documents in ten lose much of their text as well.
 */
export function madeProbes(documents: number, clusters: number, seed: number, weak?: number): Probe[] {
  const random = new Random(seed);
  return Array.from({ length: documents }, (_, document) => {
    const cluster = Math.floor(clusters * random.next() ** 1.5);
    const level = (random.chance(0.1) ? 0.3 : 0.02) + (cluster === weak && random.chance(0.7) ? 0.5 : 0);
    return Array.from({ length: random.integer(1, 4) }, () => {
      const [text, order] = [level * random.between(0.5, 1.2), random.chance(0.1) ? random.between(0, 0.3) : 0];
      return {
        cluster,
        group: `d${document}`,
        errors: { page: (text + order) / 2, text, order, table: null, formula: null },
      };
    });
  }).flat();
}
