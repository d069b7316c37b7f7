import { PageloomError } from "../../document/errors.ts";

/** Real pages have two or three. */
const MAX_NESTED_TABLES = 16;

/** The references read an inner table again for each table around it, which on a model's loop would never end. */
export function refuseEndlessNesting(markdown: string): void {
  let depth = 0;
  for (const [, closes] of markdown.matchAll(/<(\/?)table[\s>]/gi)) {
    depth = Math.max(0, depth + (closes ? -1 : 1));
    if (depth <= MAX_NESTED_TABLES) continue;
    throw new PageloomError("limit-exceeded", `More than ${MAX_NESTED_TABLES} tables lie one inside another.`, {
      hint: "Look for tables that are never closed.",
    });
  }
}
