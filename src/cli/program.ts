import { Command as Commander, CommanderError } from "commander";
import type { z } from "zod";
import { DESCRIPTION, VERSION } from "../api/version.ts";
import { type ErrorCode, toPageloomError, toProblem } from "../document/errors.ts";
import type { Command, Console, Outcome } from "./command.ts";
import { commands } from "./commands.ts";
import { openConsole, printable } from "./console.ts";
import { flagFor, flagName } from "./flags.ts";

const EXIT = { done: 0, failed: 1, usage: 2, partial: 3 };
const EXIT_BY_CODE: Partial<Record<ErrorCode, number>> = { usage: EXIT.usage };

async function settingsFor(name: string, path: string | undefined): Promise<Record<string, unknown>> {
  if (!path) return {};
  const { readSettings } = await import("../api/settings.ts");
  const schemas = Object.entries(commands).map(([key, { load }]) => [
    key,
    async (): Promise<z.ZodObject> => (await load()).command.options,
  ]);
  return readSettings(path, name, Object.fromEntries(schemas));
}

/** Flags win over the settings file, and that over the defaults. */
async function execute(command: Command, parsed: Commander, console: Console): Promise<Outcome> {
  const { checked } = await import("../api/options.ts");
  const flags = Object.entries(parsed.opts()).filter(
    ([key]) => parsed.getOptionValueSource(key) === "cli" && key in command.options.shape,
  );
  const settings = await settingsFor(parsed.name(), parsed.opts().config ?? process.env.PAGELOOM_CONFIG);
  return command.run(
    parsed.args,
    checked(command.options, { ...settings, ...Object.fromEntries(flags) }, flagName),
    console,
  );
}

function declare(parsed: Commander, command: Command): void {
  for (const [name, description] of Object.entries(command.arguments)) parsed.argument(name, description);
  for (const [key, schema] of Object.entries(command.options.shape)) {
    const flag = flagFor(key, schema);
    if (flag) parsed.addOption(schema.safeParse(undefined).success ? flag : withNote(flag, "required"));
  }
  parsed.option("--config <file>", "a YAML settings file (or set PAGELOOM_CONFIG)");
  parsed.option("--json", "print the result as JSON");
  parsed.addHelpText("after", `\nExamples:\n${command.examples.map((example) => `  ${example}`).join("\n")}`);
}

function withNote<Flag extends { description: string }>(flag: Flag, note: string): Flag {
  flag.description += ` (${note})`;
  return flag;
}

function present(outcome: Outcome, json: boolean): number {
  const text = json ? JSON.stringify(outcome.json, null, 2) : outcome.text;
  const safe = process.stdout.isTTY ? printable(text) : text;
  if (safe) process.stdout.write(safe.endsWith("\n") ? safe : `${safe}\n`);
  return outcome.partial ? EXIT.partial : EXIT.done;
}

function presentFailure(thrown: unknown, json: boolean, console: Console): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? EXIT.done : EXIT.usage;
  const { code, message, hint, cause } = toPageloomError(thrown);
  const detail = code === "internal" ? ((cause as Error)?.stack ?? cause) : hint;
  console.notice(`pageloom: ${message}${detail ? `\n${detail}` : ""}`);
  if (json) process.stdout.write(`${JSON.stringify({ error: toProblem(thrown) }, null, 2)}\n`);
  return EXIT_BY_CODE[code] ?? EXIT.failed;
}

/** Runs one command line and returns its exit status. */
export async function runProgram(args: string[]): Promise<number> {
  const console = openConsole(process.stderr);
  const program = new Commander("pageloom").description(DESCRIPTION).version(VERSION).exitOverride();
  program.showHelpAfterError("(add --help for usage)");
  program.addHelpText("after", "\nExample:\n  pageloom build ./documents -o ./corpus");
  const wanted = args[0] === "help" ? args[1] : args[0];
  let status = EXIT.done;
  try {
    for (const [name, { summary, load }] of Object.entries(commands)) {
      const parsed = program.command(name).description(summary);
      if (name !== wanted) continue;
      const { command } = await load();
      declare(parsed, command);
      parsed.action(async () => {
        const outcome = await execute(command, parsed, console);
        console.clear();
        status = present(outcome, parsed.opts().json);
      });
    }
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (thrown) {
    return presentFailure(thrown, args.includes("--json"), console);
  }
}
