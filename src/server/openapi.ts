import { z } from "zod";
import type { Route } from "./route.ts";

const failure = z.object({ error: z.object({ code: z.string(), message: z.string(), hint: z.string().optional() }) });

const FILE = { type: "string", format: "binary" };

/** Gives schemas for the document, and gathers those that they refer to by name. */
class Schemas {
  readonly named: Record<string, unknown> = {};

  of(schema: z.ZodType): Record<string, unknown> {
    const json = JSON.stringify(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));
    const { $schema: _, $defs, ...own } = JSON.parse(json.replaceAll('"#/$defs/', '"#/components/schemas/'));
    Object.assign(this.named, $defs);
    return own;
  }

  json(schema: z.ZodType): object {
    return { "application/json": { schema: this.of(schema) } };
  }
}

function operationOf({ path, summary, query, body, upload, reply }: Route, schemas: Schemas): object {
  const inPath = Array.from(path.matchAll(/:(\w+)/g), ([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const inQuery = Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: "query",
    required: !schema.safeParse(undefined).success,
    schema: schemas.of(schema),
  }));
  const file = {
    "application/octet-stream": { schema: FILE },
    "multipart/form-data": { schema: { type: "object", properties: { file: FILE } } },
  };
  const sent = upload ? file : body && schemas.json(body);
  const content = Array.isArray(reply)
    ? Object.fromEntries(reply.map((type) => [type, {}]))
    : schemas.json(reply ?? z.unknown());
  return {
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: sent && { required: true, content: sent },
    responses: {
      200: { description: "Done", content },
      default: { description: "Refused or failed", content: schemas.json(failure) },
    },
  };
}

export function openApiOf(routes: readonly Route[], version: string): object {
  const schemas = new Schemas();
  const paths: Record<string, Record<string, object>> = {};
  for (const route of routes) {
    const path = route.path.replace(/:(\w+)/g, "{$1}");
    paths[path] = { ...paths[path], [route.method]: operationOf(route, schemas) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Pageloom", version },
    paths,
    components: { schemas: schemas.named, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    security: [{}, { token: [] }],
  };
}
