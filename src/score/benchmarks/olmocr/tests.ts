import { z } from "zod";

const text = z.string().regex(/\S/, "Expected some text");
const optionalText = z.string().nullish();
const optionalCount = z.int().nonnegative().nullish();
const optionalSwitch = z.boolean().nullish();

const common = z.object({ pdf: text, page: z.int().positive(), id: text, max_diffs: optionalCount });

/** A line of an olmOCR-bench tests file. */
export const testSchema = z.discriminatedUnion("type", [
  common.extend({
    type: z.enum(["present", "absent"]),
    text,
    case_sensitive: optionalSwitch,
    first_n: optionalCount,
    last_n: optionalCount,
  }),
  common.extend({ type: z.literal("order"), before: text, after: text }),
  common.extend({
    type: z.literal("table"),
    cell: z.string(),
    up: optionalText,
    down: optionalText,
    left: optionalText,
    right: optionalText,
    top_heading: optionalText,
    left_heading: optionalText,
    ignore_markdown_tables: optionalSwitch,
  }),
  common.extend({ type: z.literal("math"), math: text, ignore_dollar_delimited: optionalSwitch }),
  common.extend({
    type: z.literal("baseline"),
    max_length: optionalCount,
    max_length_skips_image_alt_tags: optionalSwitch,
    max_repeats: optionalCount,
    check_disallowed_characters: optionalSwitch,
  }),
  common.extend({
    type: z.literal("format"),
    text,
    format: z.enum(["heading", "bold", "italic"]),
    case_sensitive: optionalSwitch,
  }),
  common.extend({
    type: z.literal("footnote"),
    marker: text,
    appears_before_marker: optionalText,
    appears_after_marker: optionalText,
  }),
]);

export type OlmocrTest = z.infer<typeof testSchema>;
export type TestOf<Type extends OlmocrTest["type"]> = OlmocrTest & { type: Type };

/** Why a test failed; undefined when it passed. */
export type Failure = string | undefined;
