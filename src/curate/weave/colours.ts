/** Dark enough for white lettering, and none of them red. */
const COLOURS = ["#1565c0", "#2e7d32", "#8e24aa", "#b26a00", "#00838f", "#4e342e", "#3f2bb5", "#7a7a00", "#c2379a"];

export const INVALID_COLOUR = "#e60000";
export const LOOSE_COLOUR = "#777777";

/** The colour of a page's nth thread, in overlays and in the review app. */
export function colourOf(thread: number): string {
  return COLOURS[thread % COLOURS.length];
}
