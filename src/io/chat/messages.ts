import { z } from "zod";
import { PageloomError } from "../../document/errors.ts";

export interface ChatImage {
  type: "image/png" | "image/jpeg" | "image/webp";
  bytes: Uint8Array;
}

/** A turn of a conversation, in which `<image>` marks the picture's place. */
export interface Turn {
  role: string;
  content: string;
}

export interface ChatRequest {
  system?: string;
  /** The user's turn: text and images, in order. */
  parts: readonly (string | ChatImage)[];
  /** 0 by default. */
  temperature?: number;
  maxTokens?: number;
  seed?: number;
  /** Constrains the answer to JSON of this shape. Read it with `jsonIn`. */
  schema?: z.ZodType;
  /** Fields that only some servers know, such as `top_k`. */
  body?: Record<string, unknown>;
}

/** Tokens, as the server counts them. For a stream that we stopped, the output is the number of pieces received. */
export interface Usage {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

export interface ChatAnswer {
  text: string;
  /** `length`: the server cut it short. `stopped`: the caller's `stopWhen` did. `other`: a filter or a tool call. */
  finish: "stop" | "length" | "stopped" | "other";
  usage: Usage;
}

export function totalUsage(usages: Iterable<Usage>): Usage {
  const total = { requests: 0, inputTokens: 0, outputTokens: 0 };
  for (const usage of usages) {
    total.requests += usage.requests;
    total.inputTokens += usage.inputTokens;
    total.outputTokens += usage.outputTokens;
  }
  return total;
}

function partOf(part: string | ChatImage): object {
  if (typeof part === "string") return { type: "text", text: part };
  const { buffer, byteOffset, byteLength } = part.bytes;
  const base64 = Buffer.from(buffer, byteOffset, byteLength).toString("base64");
  return { type: "image_url", image_url: { url: `data:${part.type};base64,${base64}` } };
}

/** A request as the API's JSON, without the model's name. */
export function bodyOf({ system, parts, temperature = 0, maxTokens, seed, schema, body }: ChatRequest): object {
  const content = parts.every((part) => typeof part === "string") ? parts.join("\n\n") : parts.map(partOf);
  return {
    messages: [...(system === undefined ? [] : [{ role: "system", content: system }]), { role: "user", content }],
    temperature,
    max_tokens: maxTokens,
    seed,
    response_format: schema && { type: "json_schema", json_schema: { name: "reply", schema: z.toJSONSchema(schema) } },
    stream: true,
    stream_options: { include_usage: true },
    ...body,
  };
}

/** An answer without the code fence that chat models like to put around all of it. */
export function unfenced(text: string, languages: readonly string[]): string {
  const trimmed = text.trim();
  const opening = /^```(\w*)[ \t]*\r?\n/.exec(trimmed);
  if (!opening || !languages.includes(opening[1].toLowerCase())) return text;
  return trimmed.slice(opening[0].length).replace(/\n```$/, "");
}

/** The value in an answer that was asked for with `schema`. Throws `invalid-data` if it is not there. */
export function jsonIn<Schema extends z.ZodType>(text: string, schema: Schema): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(unfenced(text, ["", "json"])));
  } catch (cause) {
    const why = cause instanceof z.ZodError ? z.prettifyError(cause) : (cause as Error).message;
    throw new PageloomError("invalid-data", `The model's answer is not the JSON that was asked for: ${why}`, { cause });
  }
}
