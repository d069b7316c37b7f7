import { z } from "zod";
import { PageloomError } from "./errors.ts";
import { DOCUMENT_FORMAT, DOCUMENT_VERSION } from "./json.ts";
import { checkNesting, jsonValue, validated } from "./json-input.ts";
import {
  CHANNELS,
  type Content,
  type Document,
  EXCLUSIONS,
  FIGURE_TYPES,
  PAGE_STATUSES,
  PROSE_KINDS,
  RELATION_TYPES,
  ROLES,
} from "./model.ts";
import { MAX_TABLE_POSITIONS } from "./tables.ts";

const fraction = z.number().min(0).max(1);

export const regionSchema = z
  .object({ left: fraction, top: fraction, right: fraction, bottom: fraction })
  .meta({ id: "region", description: "Fractions of the source page, from its top left." });

const region = regionSchema.optional();
const mark = z.literal(true).optional();

const span = z
  .object({
    text: z.string(),
    bold: mark,
    italic: mark,
    code: mark,
    script: z.enum(["super", "sub"]).optional(),
    maths: mark.describe("The text is inline LaTeX."),
    href: z.string().optional(),
  })
  .meta({ id: "span" });

const spans = z.array(span);
const inner = z.array(z.lazy((): z.ZodType<Content> => contentSchema));
const [index, extent] = [z.int().min(0), z.int().min(1)];
const cell = z.object({
  row: index,
  column: index,
  rowSpan: extent,
  columnSpan: extent,
  header: z.boolean(),
  continues: z.boolean().optional(),
  blocks: inner,
  region,
});
const table = z
  .object({ kind: z.literal("table"), rows: index, columns: index, cells: z.array(cell), region })
  .refine(
    ({ rows, columns }) => Math.max(rows, columns, rows * columns) <= MAX_TABLE_POSITIONS,
    `The table has more than the limit of ${MAX_TABLE_POSITIONS} cells`,
  )
  .refine(
    ({ rows, columns, cells }) =>
      cells.every(({ row, rowSpan, column, columnSpan }) => row + rowSpan <= rows && column + columnSpan <= columns),
    "A cell lies outside the table's rows and columns",
  );
const look = z.object({ size: z.number(), bold: z.boolean(), italic: z.boolean(), stated: z.boolean() });

export const contentSchema: z.ZodType<Content> = z
  .discriminatedUnion("kind", [
    z.object({ kind: z.enum(PROSE_KINDS), spans, region }),
    z.object({ kind: z.literal("heading"), level: z.int().min(1).max(6), spans, look: look.optional(), region }),
    z.object({ kind: z.literal("code"), text: z.string(), language: z.string().optional(), region }),
    z.object({ kind: z.literal("formula"), latex: z.string(), number: z.string().optional(), region }),
    z.object({ kind: z.literal("list"), items: z.array(z.object({ marker: z.string(), blocks: inner })), region }),
    table,
    z.object({
      kind: z.literal("figure"),
      type: z.enum(FIGURE_TYPES).optional(),
      source: z.string().optional(),
      text: z.string().optional(),
      description: z.string().optional(),
      data: table.optional(),
      region,
    }),
  ])
  .meta({ id: "content" });

const word = z.object({ text: z.string(), region: regionSchema });

const blockFacts = z.object({
  id: z.string(),
  lineage: z.partialRecord(z.enum(CHANNELS), z.array(z.string())),
  confidence: fraction,
  lines: z.array(word.extend({ words: z.array(word).optional() })).optional(),
  role: z.enum(ROLES).optional().describe("On a page of articles, where the kind does not imply it."),
});

const relations = z.array(
  z.object({ type: z.enum(RELATION_TYPES), from: z.string(), to: z.string() }).meta({ id: "relation" }),
);

const page = z.object({
  number: extent,
  width: z.number().min(0),
  height: z.number().min(0),
  status: z.enum(PAGE_STATUSES),
  problems: z.array(z.object({ code: z.string(), message: z.string(), hint: z.string().optional(), region })),
  engines: z.array(z.string()),
  blocks: z.array(z.intersection(contentSchema, blockFacts)),
  relations,
  excluded: z.partialRecord(z.enum(EXCLUSIONS), index),
  frame: z
    .object({ width: z.number(), height: z.number(), mesh: z.array(z.array(z.tuple([z.number(), z.number()]))) })
    .optional(),
});

const stored = z
  .object({
    format: z.literal(DOCUMENT_FORMAT),
    version: z.literal(DOCUMENT_VERSION),
    name: z.string(),
    pages: z.array(page),
    relations,
  })
  .meta({ title: "Pageloom document" }) satisfies z.ZodType<Document>;

/** The JSON Schema that is published as `document.schema.json`. */
export function documentJsonSchema(): object {
  return z.toJSONSchema(stored, { io: "input" });
}

/** A document from what `toDocumentJson` wrote, or the value parsed from that. `name` is for errors. */
export function readDocumentJson(json: string | object, name: string = "The JSON"): Document {
  const refuse = (fault: string): PageloomError =>
    new PageloomError("invalid-data", `${name} is not a Pageloom document: ${fault}.`, {
      hint: "`pageloom parse --format json` writes one, and document.schema.json describes it.",
    });
  const value = Object(typeof json === "string" ? jsonValue(json, refuse) : json);
  if (value.format === DOCUMENT_FORMAT && Number(value.version) > DOCUMENT_VERSION) {
    throw new PageloomError(
      "newer-format",
      `${name} has format version ${value.version}; this release reads up to ${DOCUMENT_VERSION}.`,
      {
        hint: "Upgrade Pageloom.",
      },
    );
  }
  checkNesting(value, name);
  const { name: own, pages, relations } = validated(value, stored, refuse);
  return { name: own, pages, relations };
}
