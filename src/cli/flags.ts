import { Option } from "commander";
import type { z } from "zod";

export function flagName(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** A schema without its wrappers, and the default and description that they gave. */
function unwrapped(schema: z.ZodType): { core: z.ZodType; fallback?: unknown; description?: string } {
  const {
    innerType,
    in: source,
    defaultValue,
  } = schema.def as { innerType?: z.ZodType; in?: z.ZodType; defaultValue?: unknown };
  const inner = innerType ?? source;
  const found = inner ? unwrapped(inner) : { core: schema, fallback: undefined, description: undefined };
  return {
    core: found.core,
    fallback: defaultValue ?? found.fallback,
    description: schema.description ?? found.description,
  };
}

function flagValue(schema: z.ZodType, text: string): unknown {
  const { core } = unwrapped(schema);
  if (core.type === "number") return text.trim() === "" ? Number.NaN : Number(text);
  if (core.type !== "array") return text;
  return text.split(",").map((item) => flagValue((core as z.ZodArray<z.ZodType>).element, item.trim()));
}

/** The flag for one option; none for a nested one, which only the settings file can express. */
export function flagFor(key: string, schema: z.ZodType): Option | undefined {
  const { core, fallback, description = "" } = unwrapped(schema);
  if (core.type === "object" || core.type === "record") return undefined;
  const name = flagName(key);
  if (core.type === "boolean") return new Option(fallback === true ? name.replace("--", "--no-") : name, description);
  const choices = core.type === "enum" ? `: ${(core as z.ZodEnum).options.join(", ")}` : "";
  const shown = fallback === undefined || String(fallback) === "" ? "" : ` (default: ${fallback})`;
  const placeholder =
    key === "output" ? "folder" : ({ number: "n", array: "a,b", enum: "name" }[core.type as string] ?? "value");
  const option = new Option(`${key === "output" ? "-o, " : ""}${name} <${placeholder}>`, description + choices + shown);
  return option.argParser((text, earlier: unknown) => {
    const value = flagValue(schema, text);
    return Array.isArray(earlier) ? earlier.concat(value) : value;
  });
}
