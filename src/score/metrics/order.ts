import { ned } from "./ned.ts";

/** Where each true block was found in a prediction, in the truth's order; undefined for one that was not. */
export type Places = readonly (number | undefined)[];

/** The numbers of the true blocks that were found, in the prediction's order. */
export function orderFound(places: Places): number[] {
  const found = [...places.keys()].filter((index) => places[index] !== undefined);
  return found.sort((a, b) => (places[a] as number) - (places[b] as number));
}

/** The NED between the true order of blocks and the predicted one, in which a missing block is a deletion. */
export function orderEdit(places: Places): number {
  return ned([...places.keys()], orderFound(places));
}

export interface SuccessorScores {
  /** Null when fewer than two blocks were found. */
  precision: number | null;
  /** Null, like `f1`, when the truth has fewer than two blocks. */
  recall: number | null;
  f1: number | null;
  /** The weights that pool precision and recall over pages; their sum pools F1. */
  predictedPairs: number;
  truePairs: number;
}

/**
 * How well a prediction keeps the truth's pairs of "this block is read directly after that one". `threads` gives each
 * block's article, where those may be read in any order: going from the end of one to the start of another is then
 * neither right nor wrong, and a block that is alone in its thread may stand anywhere.
 */
export function successorScores(places: Places, threads: readonly number[] = places.map(() => 0)): SuccessorScores {
  const goesOn = (block: number): boolean => threads[block] === threads[block + 1];
  const order = orderFound(places).filter((block) => goesOn(block) || goesOn(block - 1));
  const steps = order.slice(1).map((to, at) => ({ from: order[at], to }));
  const counted = steps.filter(({ from, to }) => goesOn(from) || goesOn(to - 1) || threads[from] === threads[to]);
  const right = counted.filter(({ from, to }) => to === from + 1).length;
  const [predictedPairs, truePairs] = [counted.length, [...places.keys()].filter(goesOn).length];
  return {
    precision: predictedPairs > 0 ? right / predictedPairs : null,
    recall: truePairs > 0 ? right / truePairs : null,
    f1: truePairs > 0 ? (2 * right) / (predictedPairs + truePairs) : null,
    predictedPairs,
    truePairs,
  };
}
