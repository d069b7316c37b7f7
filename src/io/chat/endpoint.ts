import { z } from "zod";
import { PageloomError } from "../../document/errors.ts";

function holdsNoSecret(url: string): boolean {
  if (!URL.canParse(url)) return true;
  const { username, password, searchParams } = new URL(url);
  return !username && !password && ![...searchParams.keys()].some((name) => /key|token|secret|sig/i.test(name));
}

/** A server that speaks OpenAI's chat API, as the settings file describes it. It holds no secret, so it may be stored. */
export const endpointSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: "write it like http://localhost:8000/v1" })
    .refine(holdsNoSecret, "leave the key or password out of the address, and name its environment variable in keyEnv"),
  /** By default, the only model that the server lists. */
  model: z.string().min(1).optional(),
  /** Names the weights. Answers are kept from run to run only while it stays the same. */
  revision: z.union([z.string().min(1), z.number().transform(String)]).optional(),
  keyEnv: z
    .string()
    .regex(/^[A-Z_][A-Z\d_]*$/, "give the name of an environment variable, in capitals, and not the key itself")
    .optional(),
  /** Requests under way at once. */
  concurrency: z.int().min(1).max(1024).default(16),
  /** Seconds for which the server may stay silent, before or during an answer. */
  timeout: z.number().positive().max(86_400).default(300),
  /** Further tries after a time-out, a lost connection, 429 or 5xx. */
  retries: z.int().min(0).max(20).default(4),
  /** Replaces each request's own limit. */
  maxTokens: z.int().min(1).optional(),
  /** Fields added to every request's body, over those that it has. A null removes one. */
  body: z.record(z.string(), z.json()).optional(),
});

export type Endpoint = z.output<typeof endpointSchema>;

/** The address of one of the API's routes. A bare host means its `/v1`, and a pasted route is taken off. */
export function routeOf({ url }: Endpoint, route: "chat/completions" | "models"): URL {
  const address = new URL(url);
  const base = address.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "");
  address.pathname = `${base || "/v1"}/${route}`;
  return address;
}

export function keyOf({ keyEnv, url }: Endpoint): string | undefined {
  if (keyEnv === undefined) return undefined;
  const key = process.env[keyEnv]?.trim();
  if (key) return key;
  throw new PageloomError(
    "usage",
    `The key for ${url} should be in the environment variable ${keyEnv}, which is empty.`,
    {
      hint: `Set ${keyEnv}, or remove keyEnv if the server needs no key.`,
    },
  );
}
