import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { PageloomError } from "../../document/errors.ts";
import { type Endpoint, keyOf, routeOf } from "./endpoint.ts";
import { answerOf, ExchangeFailure, exchange, jsonOf } from "./exchange.ts";
import { type Gate, gateFor } from "./gate.ts";
import { bodyOf, type ChatAnswer, type ChatRequest, totalUsage, type Usage } from "./messages.ts";

const FIRST_BACK_OFF_MS = 500;
const LONGEST_BACK_OFF_MS = 30_000;

/** A server that asks for a longer wait is out of quota, which is an outage. */
const LONGEST_RETRY_AFTER_MS = 600_000;

/** After this many requests in a row have used up their tries, each gets one, so that an outage does not take hours. */
const OUTAGE_AFTER = 3;

const modelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** Statuses that refuse one request, as for a page too large for the context, while the server is well. */
const REFUSALS = [400, 413, 422];

/** The server gives no answers at all for now: it is down, overloaded or wrongly set up. */
export class Outage extends PageloomError {}

export interface ChatOptions {
  signal?: AbortSignal;
  /** Makes a watcher for each try. It sees the answer piece by piece, and returns true to stop it. */
  stopWhen?: () => (piece: string) => boolean;
}

function isPassing({ status, retryAfter = 0 }: ExchangeFailure): boolean {
  const passing = status === undefined || status === 408 || status === 429 || status >= 500;
  return passing && retryAfter <= LONGEST_RETRY_AFTER_MS;
}

function hintFor({ status }: ExchangeFailure, { keyEnv }: Endpoint): string {
  if (status === 401 || status === 403)
    return keyEnv ? `Check the key in ${keyEnv}.` : "Put the key in an environment variable, and name that in keyEnv.";
  if (status === 429) return "Lower the endpoint's concurrency, or wait for its quota, and run the same command again.";
  if (status === undefined || status >= 500) return "Check that the server is up, and run the same command again.";
  if (REFUSALS.includes(status))
    return "Check that the model takes such a request and that its context is long enough. maxTokens and body change it.";
  return "Check the endpoint's url, which usually ends in /v1, and its model.";
}

/**
 * A server that speaks OpenAI's chat API. All clients of one address in a process share its concurrency. Any failure
 * to get an answer is an `endpoint-failed` error, which says nothing about the page and must not be stored.
 *
 * @example
 * const client = new ChatClient(endpointSchema.parse({ url: "http://localhost:8000/v1" }));
 * const { text } = await client.complete({ parts: [image, "Is this a table?"], schema });
 * const { isTable } = jsonIn(text, schema);
 */
export class ChatClient {
  readonly endpoint: Endpoint;
  /** Of every answer so far. */
  usage: Usage = totalUsage([]);
  readonly #key: string | undefined;
  readonly #gate: Gate;
  #model: Promise<string> | undefined;
  #pausedUntil = 0;
  #failuresInARow = 0;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
    this.#key = keyOf(endpoint);
    this.#gate = gateFor(routeOf(endpoint, "models").href, endpoint.concurrency);
  }

  /** The model's name: that of the settings, or else the only one that the server lists. */
  model(signal?: AbortSignal): Promise<string> {
    this.#model ??= this.#findModel(signal).catch((error) => {
      this.#model = undefined;
      throw error;
    });
    return this.#model;
  }

  async complete(request: ChatRequest, { signal, stopWhen }: ChatOptions = {}): Promise<ChatAnswer> {
    const { timeout, maxTokens = request.maxTokens, body: extra } = this.endpoint;
    const model = await this.model(signal);
    const answer = await this.#gate.pass(() => {
      const fields = Object.entries({ model, ...bodyOf({ ...request, maxTokens }), ...extra });
      const body = JSON.stringify(Object.fromEntries(fields.filter(([, value]) => value !== null)));
      const post = { url: routeOf(this.endpoint, "chat/completions"), key: this.#key, body, timeout, signal };
      return this.#persist(() => exchange(post, (response) => answerOf(response, stopWhen?.())), signal);
    }, signal);
    this.usage = totalUsage([this.usage, answer.usage]);
    return answer;
  }

  async #findModel(signal: AbortSignal | undefined): Promise<string> {
    const { model, timeout, url } = this.endpoint;
    if (model !== undefined) return model;
    const get = { url: routeOf(this.endpoint, "models"), key: this.#key, timeout, signal };
    const listed = modelList.safeParse(await this.#persist(() => exchange(get, jsonOf), signal));
    const names = listed.data?.data.map(({ id }) => id) ?? [];
    if (names.length === 1) return names[0];
    throw new Outage("endpoint-failed", `${url} lists ${names.length} models.`, {
      hint: `Name one as the endpoint's model${names.length > 0 ? `, such as ${names.slice(0, 3).join(", ")}` : ""}.`,
    });
  }

  async #persist<T>(attempt: () => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    for (let tries = 0; ; tries++) {
      while (Date.now() < this.#pausedUntil) await sleep(this.#pausedUntil - Date.now(), undefined, { signal });
      try {
        const result = await attempt();
        this.#failuresInARow = 0;
        return result;
      } catch (failure) {
        if (!(failure instanceof ExchangeFailure)) throw failure;
        if (!isPassing(failure)) throw this.#errorOf(failure);
        if (failure.retryAfter !== undefined) this.#pausedUntil = Date.now() + failure.retryAfter;
        if (tries >= this.endpoint.retries || this.#failuresInARow >= OUTAGE_AFTER) {
          this.#failuresInARow++;
          throw this.#errorOf(failure);
        }
        // The jitter keeps requests that failed together from returning together. It changes no result.
        const backOff = Math.min(LONGEST_BACK_OFF_MS, FIRST_BACK_OFF_MS * 2 ** tries) * (1 - Math.random() / 2);
        if (failure.retryAfter === undefined) await sleep(backOff, undefined, { signal });
      }
    }
  }

  /** Some servers quote the key that they refuse, whole or with its middle starred. */
  #errorOf(failure: ExchangeFailure): PageloomError {
    const said = failure.status === 401 ? "401 the key was refused" : failure.message;
    const reason = (this.#key ? said.replaceAll(this.#key, "[key]") : said).replace(/\s+/g, " ").slice(0, 400);
    return new (REFUSALS.includes(failure.status ?? 0) ? PageloomError : Outage)(
      "endpoint-failed",
      `${this.endpoint.url} gave no answer: ${reason.replace(/\.?$/, ".")}`,
      {
        hint: hintFor(failure, this.endpoint),
      },
    );
  }
}
