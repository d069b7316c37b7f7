// Rewrites the published JSON Schema from the document model's own.
import { writeFileSync } from "node:fs";
import { documentJsonSchema } from "../src/document/json-schema.ts";

writeFileSync(
  new URL("../schema/document.schema.json", import.meta.url),
  `${JSON.stringify(documentJsonSchema(), null, 2)}\n`,
);
