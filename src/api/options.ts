import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import type { Listeners } from "../run/progress.ts";
import type { Workers } from "./workers.ts";

export const jobsOption = z.int().min(1).max(1024).optional().describe("pages worked on at once (default: every core)");

export const seedOption = z.int().min(0).default(0).describe("the same seed gives the same result");

export const deadlineOption = z.number().positive().max(86_400).default(600).describe("seconds that one page may take");

/** What a library function takes: its schema's options, with listeners and workers that no flag can express. */
export type OptionsOf<Schema extends z.ZodObject> = z.input<Schema> & Listeners & { workers?: Workers };

/** Options with their defaults filled in, or a usage error that names the wrong one. */
export function checked<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
  nameOf: (key: string) => string = String,
): z.output<Schema> {
  const result = schema.safeParse(options);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => {
    const name = nameOf(path.join("."));
    if (message.endsWith("received undefined") && path.length > 0) return `${name} is required.`;
    return /\w/.test(name) ? `${name}: ${message}` : message;
  });
  throw new PageloomError("usage", faults.join("\n"));
}
