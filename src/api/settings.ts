import { parse } from "yaml";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { readText } from "../io/files.ts";
import { checked } from "./options.ts";

const mapping = z.record(z.string(), z.unknown());

/**
 * One command's options from a settings file. A key at the top level serves every command that has such an option;
 * a section named after a command holds what is for it alone, and wins.
 */
export async function readSettings(
  path: string,
  command: string,
  schemaOf: Record<string, () => Promise<z.ZodObject>>,
): Promise<Record<string, unknown>> {
  const file = checked(mapping, parseYaml(await readText(path), path) ?? {}, () => path);
  const schema = await schemaOf[command]();
  const general = Object.entries(file).filter(([key]) => !Object.hasOwn(schemaOf, key));
  const foreign = general.filter(([key]) => !Object.hasOwn(schema.shape, key));
  if (foreign.length > 0) {
    const schemas = await Promise.all(Object.values(schemaOf).map((load) => load()));
    const unknown = foreign.find(([key]) => !schemas.some(({ shape }) => Object.hasOwn(shape, key)));
    if (unknown) throw unknownSetting(path, unknown[0]);
  }
  const section = checked(mapping, file[command] ?? {}, () => `${path}: ${command}`);
  const misplaced = Object.keys(section).find((key) => !Object.hasOwn(schema.shape, key));
  if (misplaced) throw unknownSetting(path, `${command}.${misplaced}`);
  const settings = { ...Object.fromEntries(general.filter((entry) => !foreign.includes(entry))), ...section };
  for (const [key, value] of Object.entries(settings)) {
    checked(z.object({ [key]: schema.shape[key] }), { [key]: value }, (name) => `${path}: ${name}`);
  }
  return settings;
}

function unknownSetting(path: string, key: string): PageloomError {
  return new PageloomError("usage", `${path}: there is no setting "${key}".`, {
    hint: "Settings are named like the flags, in camel case: --group-by is groupBy.",
  });
}

function parseYaml(text: string, path: string): unknown {
  try {
    return parse(text);
  } catch (cause) {
    throw new PageloomError("usage", `${path} is not valid YAML: ${(cause as Error).message}`, { cause });
  }
}
