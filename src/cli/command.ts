import type { z } from "zod";
import type { Progress } from "../run/progress.ts";

/** What a command can say while it runs. All of it goes to stderr. */
export interface Console {
  /** Shows a bar with rate and time left. Fits the `onProgress` option of the library's functions. */
  progress(update: Progress): void;
  /** Prints a message; one that was already printed is not repeated. Fits their `onNotice` option. */
  notice(message: string): void;
}

export interface Outcome {
  /** Printed under `--json`. */
  json: unknown;
  /** Printed otherwise. */
  text: string;
  /** The job is done, but some input or page failed: exit status 3. */
  partial?: boolean;
}

export interface Command<Options extends z.ZodObject = z.ZodObject> {
  /** Positional arguments in commander's notation, with their descriptions: `{ "<inputs...>": "files or folders" }`. */
  arguments: Record<string, string>;
  /**
   * The library function's own option schema. Each key becomes a flag (`groupBy` is `--group-by`) with the schema's
   * description and default, and is also read from the command's section of the settings file.
   */
  options: Options;
  examples: string[];
  run(positionals: string[], options: z.output<Options>, console: Console): Promise<Outcome>;
}

export function defineCommand<Options extends z.ZodObject>(command: Command<Options>): Command<Options> {
  return command;
}
