import type { z } from "zod";
import { type ChatRequest, jsonIn } from "../../io/chat/messages.ts";
import type { Desk } from "../../parse/served/desk.ts";
import { type Model, WARMING } from "../../parse/served/model.ts";

/**
 * A model's reply in the shape of the request's schema. One that cannot be read is asked for again, warmer each time;
 * undefined if none of the attempts can. `desk` stores the raw answers, readable or not.
 */
export async function askForJson<T>(
  model: Model,
  desk: Pick<Desk, "answer">,
  request: ChatRequest & { schema: z.ZodType<T> },
  attempts: number,
): Promise<T | undefined> {
  for (let attempt = 0; attempt < attempts; attempt++) {
    const temperature = Math.min(1, (request.temperature ?? 0) + attempt * WARMING);
    const { text } = await model.complete(desk, { ...request, temperature, seed: (request.seed ?? 0) + attempt });
    try {
      return jsonIn(text, request.schema);
    } catch {
      // The next attempt may do better.
    }
  }
  return undefined;
}
