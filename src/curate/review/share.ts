import type { Interval } from "../../score/summary.ts";

/** The normal quantile of a two-sided 95% interval. */
const Z = 1.96;

export interface Share {
  count: number;
  of: number;
  /** Wilson's, which holds near 100%, where a bootstrap would collapse to a point. */
  interval: Interval;
}

export function shareOf(outcomes: readonly boolean[]): Share {
  const [count, of] = [outcomes.filter(Boolean).length, outcomes.length];
  if (of === 0) return { count, of, interval: [0, 1] };
  const centre = (count + Z ** 2 / 2) / (of + Z ** 2);
  const reach = (Z * Math.sqrt((count * (of - count)) / of + Z ** 2 / 4)) / (of + Z ** 2);
  return { count, of, interval: [Math.max(0, centre - reach), Math.min(1, centre + reach)] };
}

/** Such as `96.0% (48 of 50; 95% interval 86.5% to 98.9%)`. */
export function shareText({ count, of, interval: [low, high] }: Share): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  if (of === 0) return "not known yet";
  return `${percent(count / of)} (${count} of ${of}; 95% interval ${percent(low)} to ${percent(high)})`;
}
