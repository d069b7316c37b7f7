import { z } from "zod";
import { endpointSchema } from "../io/chat/endpoint.ts";

/** A program that parses, as the settings file describes it. */
export const commandSchema = z.strictObject({
  /** The program and its arguments. No shell reads them. */
  command: z
    .array(z.coerce.string<string | number>(), { error: 'write a list, such as [myparser, "{input}", -o, "{output}"]' })
    .refine(
      (words) => words.some((word) => /\{(?:input|image)\}/.test(word)),
      "name the page in it, as {input} or {image}",
    ),
  revision: endpointSchema.shape.revision,
  /** Copies of the program that run at once. Each may load a model of its own. */
  concurrency: z.int().min(1).max(1024).default(1),
  /** Seconds that one page may take. */
  timeout: z.number().positive().max(86_400).default(600),
  /** Parsers with one witness never confirm each other. By default it is the parser's name. */
  witness: z.string().min(1).optional(),
});

export type CommandSettings = z.output<typeof commandSchema>;
