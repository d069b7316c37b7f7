import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { readText, writeAtomically } from "../io/files.ts";

/** Of the JSON files in a run's folder. Raise it when an older release would misread them. */
const FORMAT = 1;

export function writeRecord(path: string, record: object): Promise<void> {
  return writeAtomically(path, `${JSON.stringify({ format: FORMAT, ...record }, null, 2)}\n`);
}

/** Undefined if there is no such file. */
export async function readRecord<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  try {
    const { format, ...record } = JSON.parse(await readText(path));
    if (!(format > FORMAT)) return schema.parse(record);
  } catch (cause) {
    if (["ENOENT", "ENOTDIR"].includes(Object(cause).code)) return undefined;
    const why = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    throw new PageloomError("invalid-data", `${path} is not as pageloom train writes it: ${why}`, { cause });
  }
  throw new PageloomError("newer-format", `${path} was written by a newer Pageloom.`, { hint: "Update Pageloom." });
}
