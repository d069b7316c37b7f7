import { once } from "node:events";
import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import type { ChatAnswer } from "./messages.ts";

/** Far above any page's text. It keeps a server that never stops from filling the memory. */
const MAX_RESPONSE_CHARACTERS = 64_000_000;

/** One try that failed. Without a status, the connection or the stream did. */
export class ExchangeFailure extends Error {
  readonly status: number | undefined;
  /** Milliseconds that the server asked us to wait. */
  readonly retryAfter: number | undefined;

  constructor(message: string, status?: number, retryAfter?: number) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export interface Exchange {
  url: URL;
  key: string | undefined;
  /** JSON to post. Without it, the request is a GET. */
  body?: string;
  /** Seconds of silence after which to give up. */
  timeout: number;
  signal: AbortSignal | undefined;
}

interface Reply {
  error?: { message?: string } | string;
  choices?: { delta?: { content?: string }; message?: { content?: string }; finish_reason?: string | null }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number } | null;
}

async function* chunksOf(response: IncomingMessage): AsyncGenerator<string> {
  let length = 0;
  for await (const chunk of response.setEncoding("utf8") as AsyncIterable<string>) {
    length += chunk.length;
    if (length > MAX_RESPONSE_CHARACTERS) throw new ExchangeFailure("its answer does not end", response.statusCode);
    yield chunk;
  }
}

async function textOf(response: IncomingMessage): Promise<string> {
  let text = "";
  for await (const chunk of chunksOf(response)) text += chunk;
  return text;
}

export async function jsonOf(response: IncomingMessage): Promise<unknown> {
  const text = await textOf(response);
  try {
    return JSON.parse(text);
  } catch {
    throw new ExchangeFailure("its answer is not JSON, so it is no chat server", response.statusCode);
  }
}

function messageOf(error: Reply["error"]): string | undefined {
  return typeof error === "string" ? error : error?.message;
}

async function refusalOf(response: IncomingMessage): Promise<ExchangeFailure> {
  const reply = Object(await jsonOf(response).catch(() => undefined)) as Reply & { message?: string };
  const reason = messageOf(reply.error) ?? reply.message ?? response.statusMessage;
  const header = response.headers["retry-after"] ?? "";
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return new ExchangeFailure(`${response.statusCode} ${reason}`, response.statusCode, wait >= 0 ? wait : undefined);
}

/**
 * Sends one request and reads its response. Redirects are not followed, since a document goes only where the user said.
 * `fetch` would end every wait at five minutes, which a model on a CPU can need.
 */
export async function exchange<T>(
  { url, key, body, timeout, signal }: Exchange,
  read: (response: IncomingMessage) => Promise<T>,
): Promise<T> {
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const send = url.protocol === "https:" ? httpsRequest : httpRequest;
  const request = send(url, { method: body ? "POST" : "GET", headers, signal, timeout: timeout * 1000 });
  let silence: ExchangeFailure | undefined;
  request.on("timeout", () => {
    silence = new ExchangeFailure(`it was silent for ${timeout} s`);
    request.destroy(silence);
  });
  // Once there is a response, errors come through it as well.
  request.on("error", () => {});
  try {
    const [response] = (await once(request.end(body), "response")) as [IncomingMessage];
    if (response.statusCode !== 200) throw await refusalOf(response);
    return await read(response);
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code } = error as NodeJS.ErrnoException;
    throw silence ?? (error instanceof ExchangeFailure ? error : new ExchangeFailure(message || String(code)));
  }
}

/** The replies in a stream of server-sent events, or the single one of a server that does not stream. */
async function* repliesOf(response: IncomingMessage): AsyncGenerator<Reply | "done"> {
  if (!response.headers["content-type"]?.includes("event-stream")) {
    yield* [Object(await jsonOf(response)), "done"];
    return;
  }
  let unfinished = "";
  for await (const chunk of chunksOf(response)) {
    const lines = chunk.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    for (const line of lines) {
      const data = line.startsWith("data:") && line.slice("data:".length).trim();
      if (data) yield data === "[DONE]" ? "done" : JSON.parse(data);
    }
  }
}

/** Reads a completion. When `stopWhen` says so, the connection is closed, which ends the server's work on it. */
export async function answerOf(response: IncomingMessage, stopWhen?: (piece: string) => boolean): Promise<ChatAnswer> {
  const usage = { requests: 1, inputTokens: 0, outputTokens: 0 };
  let [text, reason, answered] = ["", "", false];
  for await (const reply of repliesOf(response)) {
    if (reply === "done") {
      if (!answered) throw new ExchangeFailure("its answer holds no completion", response.statusCode);
      reason ||= "stop";
      continue;
    }
    if (reply.error) throw new ExchangeFailure(messageOf(reply.error) ?? "it reported an error");
    const choice = reply.choices?.[0];
    const piece = choice?.delta?.content ?? choice?.message?.content ?? "";
    answered ||= choice !== undefined;
    text += piece;
    reason = choice?.finish_reason ?? reason;
    usage.inputTokens = reply.usage?.prompt_tokens ?? usage.inputTokens;
    usage.outputTokens = reply.usage?.completion_tokens ?? usage.outputTokens + Number(piece !== "");
    if (piece && stopWhen?.(piece)) return { text, finish: "stopped", usage };
  }
  if (!reason || reason === "abort") throw new ExchangeFailure("its answer broke off");
  return { text, finish: reason === "stop" || reason === "length" ? reason : "other", usage };
}
