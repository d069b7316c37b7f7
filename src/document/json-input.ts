import type { z } from "zod";
import { PageloomError } from "./errors.ts";

/** A table or list inside another takes four levels of JSON, so this is over a hundred of them. */
const MAX_JSON_DEPTH = 500;

/** Makes the error for a file from what is wrong in it, given as a phrase. */
export type Refusal = (fault: string) => PageloomError;

export type Fault = Pick<z.core.$ZodIssue, "path" | "message">;

export function jsonValue(text: string, refuse: Refusal): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The message quotes the text around the fault, line breaks included.
    throw refuse(`not JSON (${(error as Error).message.replace(/\s+/g, " ")})`);
  }
}

/** Refuses parsed JSON that code which follows it down would run out of stack on. `name` is for the error. */
export function checkNesting(json: unknown, name: string, depth = 0): void {
  if (typeof json !== "object" || json === null) return;
  if (depth < MAX_JSON_DEPTH) for (const value of Object.values(json)) checkNesting(value, name, depth + 1);
  else throw new PageloomError("limit-exceeded", `${name} is nested more than ${MAX_JSON_DEPTH} levels deep.`);
}

/** The first thing wrong. Of a value that may take several forms, it is the fault in the form that fits furthest. */
export function firstFault([issue]: readonly z.core.$ZodIssue[]): Fault {
  const forms = issue.code === "invalid_union" ? issue.errors.map(firstFault) : [];
  const [nearest] = forms.sort((a, b) => b.path.length - a.path.length);
  if (nearest) return { path: [...issue.path, ...nearest.path], message: nearest.message };
  return { path: issue.path, message: issue.message.replace(/^Invalid input: /, "").replace(/undefined$/, "nothing") };
}

export function validated<T>(value: unknown, schema: z.ZodType<T>, refuse: Refusal): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = firstFault(result.error.issues);
  throw refuse(path.length > 0 ? `${path.join(".")}: ${message}` : message);
}

/** Deletes the keys whose value is null, at any depth. That is how data frames and YAML write an absent value. */
export function dropNulls(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    if (inner === null && !Array.isArray(value)) Reflect.deleteProperty(value, key);
    else dropNulls(inner);
  }
}
