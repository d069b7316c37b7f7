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
