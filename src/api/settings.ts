import { parse } from "yaml";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { checkNesting, dropNulls } from "../document/json-input.ts";
import { readText } from "../io/files.ts";
import { flagValue } from "./option-text.ts";
import { checked } from "./options.ts";

const mapping = z.record(z.string(), z.unknown());

/** YAML copied from a web page has no-break spaces in its indents and after its colons. */
const HARD_SPACES = /(?<=^|:)[ \u00a0]+/gm;

/**
 * One command's options from a settings file. A key at the top level serves every command that has such an option;
 * a section named after a command holds what is for it alone, and wins.
 */
export async function readSettings(
  path: string,
  command: string,
  schemaOf: Record<string, () => Promise<z.ZodObject>>,
): Promise<Record<string, unknown>> {
  const text = (await readText(path)).replace(HARD_SPACES, (spaces) => " ".repeat(spaces.length));
  const file = asMapping(parseYaml(text, path, "core"), path);
  const schema = await schemaOf[command]();
  const general = Object.entries(file).filter(([key]) => !Object.hasOwn(schemaOf, key));
  const foreign = general.filter(([key]) => !Object.hasOwn(schema.shape, key));
  if (foreign.length > 0) {
    const schemas = await Promise.all(Object.values(schemaOf).map((load) => load()));
    const unknown = foreign.find(([key]) => !schemas.some(({ shape }) => Object.hasOwn(shape, key)));
    if (unknown) throw unknownSetting(path, unknown[0]);
  }
  const section = asMapping(file[command], `${path}: ${command}`);
  const misplaced = Object.keys(section).find((key) => !Object.hasOwn(schema.shape, key));
  if (misplaced) throw unknownSetting(path, `${command}.${misplaced}`);
  const settings = { ...Object.fromEntries(general.filter((entry) => !foreign.includes(entry))), ...section };
  // A scalar may also be written as its flag would be: `password: 0123`, `pages: 3`, `experts: text,ocr`.
  const typed = asMapping(parseYaml(text, path, "failsafe"), path);
  for (const [key, value] of Object.entries(settings)) {
    const own = schema.shape[key];
    const written = (Object.hasOwn(section, key) ? asMapping(typed[command], path) : typed)[key];
    if (typeof written === "string" && !own.safeParse(value).success) settings[key] = flagValue(own, written);
    checked(z.object({ [key]: own }), { [key]: settings[key] }, (name) => `${path}: ${name}`);
  }
  return settings;
}

/** `place` is for errors. */
function asMapping(value: unknown, place: string): Record<string, unknown> {
  return checked(mapping, value || {}, () => place);
}

function unknownSetting(path: string, key: string): PageloomError {
  return new PageloomError("usage", `${path}: there is no setting "${key}".`, {
    hint: "Settings are named like the flags, in camel case: --group-by is groupBy.",
  });
}

/** In the failsafe schema every scalar is the text that was typed. Keys with no value are left out. */
function parseYaml(text: string, path: string, schema: "core" | "failsafe"): unknown {
  try {
    const value = parse(text, { schema, merge: true, logLevel: "error" });
    checkNesting(value, "It");
    dropNulls(value);
    return value;
  } catch (cause) {
    throw new PageloomError("usage", `${path} is not valid YAML: ${(cause as Error).message.trimEnd()}`, { cause });
  }
}
