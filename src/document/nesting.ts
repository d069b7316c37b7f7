import { PageloomError } from "./errors.ts";

/** A table or list inside another takes four levels of JSON, so this is over a hundred of them. */
const MAX_JSON_DEPTH = 500;

/** Refuses parsed JSON that code which follows it down would run out of stack on. `name` is for the error. */
export function checkNesting(json: unknown, name: string, depth = 0): void {
  if (typeof json !== "object" || json === null) return;
  if (depth < MAX_JSON_DEPTH) for (const value of Object.values(json)) checkNesting(value, name, depth + 1);
  else throw new PageloomError("limit-exceeded", `${name} is nested more than ${MAX_JSON_DEPTH} levels deep.`);
}
