import { parquetWriteBuffer, type SchemaElement } from "hyparquet-writer";

const TEXT_COLUMNS = ["id", "task", "tier", "page", "document", "split"];

const text = (name: string): SchemaElement => ({
  name,
  type: "BYTE_ARRAY",
  converted_type: "UTF8",
  repetition_type: "OPTIONAL",
});

function listOf(name: string, fields: SchemaElement[]): SchemaElement[] {
  return [
    { name, converted_type: "LIST", repetition_type: "OPTIONAL", num_children: 1 },
    { name: "list", repetition_type: "REPEATED", num_children: 1 },
    { name: "element", repetition_type: "OPTIONAL", num_children: fields.length },
    ...fields,
  ];
}

function groupOf(name: string, fields: string[]): SchemaElement[] {
  return [{ name, repetition_type: "OPTIONAL", num_children: fields.length }, ...fields.map(text)];
}

const TURN = [text("role"), text("content")];

/** Each column's schema, which starts with its name. The last four are verl's. */
const COLUMNS: SchemaElement[][] = [
  ...TEXT_COLUMNS.map((name) => [text(name)]),
  listOf("messages", TURN),
  listOf("images", [{ name: "bytes", type: "BYTE_ARRAY", repetition_type: "OPTIONAL" }, text("path")]),
  [text("data_source")],
  listOf("prompt", TURN),
  groupOf("reward_model", ["style", "ground_truth"]),
  groupOf("extra_info", ["task", "dialect"]),
];

/** Tells Hugging Face `datasets` to decode the column as images. `Sequence` is read by old and new releases alike. */
const FEATURES = JSON.stringify({ info: { features: { images: { _type: "Sequence", feature: { _type: "Image" } } } } });

/** Readers load a row group whole, and each row holds a picture. */
const ROWS_IN_GROUP = 100;

/** Rows with the columns of `rowOf` and `images`, a list of `{ bytes, path }`, as one Parquet file. */
export function toParquet(rows: readonly Record<string, unknown>[]): Uint8Array {
  const columns = COLUMNS.filter(([{ name }]) => name in rows[0]);
  const schema = [{ name: "root", num_children: columns.length }, ...columns.flat()];
  const columnData = columns.map(([{ name }]) => ({
    name,
    data: rows.map((row) => row[name]),
    // Pictures are compressed already.
    ...(name === "images" && { codec: "UNCOMPRESSED" as const, encoding: "PLAIN" as const, statistics: false }),
  }));
  const kvMetadata = [{ key: "huggingface", value: FEATURES }];
  return new Uint8Array(parquetWriteBuffer({ columnData, schema, rowGroupSize: ROWS_IN_GROUP, kvMetadata }));
}
