import type { z } from "zod";

/** A schema without its wrappers, and the default and description that they gave. */
export function unwrapped(schema: z.ZodType): { core: z.ZodType; fallback?: unknown; description?: string } {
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

/** An option's value from the text of its flag. A choice may be in any letter case. */
export function flagValue(schema: z.ZodType, text: string): unknown {
  const { core } = unwrapped(schema);
  if (core.type === "number") return text.trim() === "" ? Number.NaN : Number(text);
  if (core.type === "enum" && !core.safeParse(text).success) return text.toLowerCase();
  if (core.type !== "array") return text;
  return text.split(",").map((item) => flagValue((core as z.ZodArray<z.ZodType>).element, item.trim()));
}
