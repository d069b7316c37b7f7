import { Option } from "commander";
import type { z } from "zod";
import { flagValue, unwrapped } from "../api/option-text.ts";

/** The flag of an option, or of an entry in its list, such as `roles.0`. */
export function flagName(key: string): string {
  return `--${key.replace(/\.\d+$/, "").replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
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
