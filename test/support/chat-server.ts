import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate, setTimeout } from "node:timers/promises";
import { onTestFinished } from "vitest";

/** A request as the scripted server saw it. */
export interface SeenRequest {
  /** From 0, in the order of arrival. */
  index: number;
  system: string | undefined;
  /** The user's text parts, joined. */
  text: string;
  images: Buffer[];
  /** The kinds of the user's parts, in order. */
  order: ("text" | "image")[];
  body: Record<string, unknown>;
  authorization: string | undefined;
}

export type Reply =
  | string
  | {
      text?: string;
      /** Milliseconds before the answer starts. */
      delay?: number;
      /** What follows the text: the token limit, silence, a dropped connection, or `loop` until the client leaves. */
      end?: "length" | "stall" | "drop";
      loop?: string;
      /** An HTTP error, with `text` as its message. */
      status?: number;
      headers?: Record<string, string>;
    };

export interface ChatServer {
  url: string;
  requests: SeenRequest[];
  /** The most requests that were under way at once. */
  peak: number;
  /** May be replaced as a test goes on. */
  script: (request: SeenRequest) => Reply | Promise<Reply>;
}

/** Characters in one streamed token. */
const TOKEN = 4;

type Part = { type: "text"; text: string } | { type: "image_url"; image_url: { url: string } };

async function seen(request: IncomingMessage): Promise<Omit<SeenRequest, "index">> {
  const body = (await json(request)) as { messages: { role: string; content: string | Part[] }[] };
  const { content } = body.messages[body.messages.length - 1];
  const parts: Part[] = typeof content === "string" ? [{ type: "text", text: content }] : content;
  return {
    system: body.messages.find(({ role }) => role === "system")?.content as string | undefined,
    text: parts.map((part) => (part.type === "text" ? part.text : "")).join(""),
    images: parts.flatMap((part) =>
      part.type === "text" ? [] : Buffer.from(part.image_url.url.split(",")[1], "base64"),
    ),
    order: parts.map(({ type }) => (type === "text" ? "text" : "image")),
    body,
    authorization: request.headers.authorization,
  };
}

async function answer(response: ServerResponse, reply: Reply, promptTokens: number): Promise<unknown> {
  const { text = "", delay, end, loop, status, headers } = typeof reply === "string" ? { text: reply } : reply;
  if (delay) await setTimeout(delay);
  if (status) return response.writeHead(status, headers).end(JSON.stringify({ error: { message: text } }));
  response.writeHead(200, { "content-type": "text/event-stream" });
  const send = (event: object): boolean => response.write(`data: ${JSON.stringify(event)}\n\n`);
  const pieces = text.match(new RegExp(`.{1,${TOKEN}}`, "gsu")) ?? [];
  for (const content of pieces) send({ choices: [{ delta: { content } }] });
  while (loop && !response.destroyed) {
    send({ choices: [{ delta: { content: loop } }] });
    await setImmediate();
  }
  if (loop || end === "stall") return;
  if (end === "drop") return response.write("\n", () => response.destroy());
  send({ choices: [{ delta: {}, finish_reason: end ?? "stop" }] });
  send({ choices: [], usage: { prompt_tokens: promptTokens, completion_tokens: pieces.length } });
  return response.end("data: [DONE]\n\n");
}

/**
 * A chat server on the loopback interface, closed when the test ends. Given a list, it replies in that order and
 * repeats the last. It lists one model, `scripted`, and counts 100 tokens an image.
 *
 * @example
 * const server = await chatServer([{ status: 429, headers: { "retry-after": "0" } }, "Hello"]);
 */
export async function chatServer(script: ChatServer["script"] | readonly Reply[]): Promise<ChatServer> {
  const state: ChatServer = {
    url: "",
    requests: [],
    peak: 0,
    script: typeof script === "function" ? script : ({ index }) => script[Math.min(index, script.length - 1)],
  };
  let open = 0;
  const server = createServer(async (request, response) => {
    if (request.url === "/v1/models") return response.end(JSON.stringify({ data: [{ id: "scripted" }] }));
    if (request.url !== "/v1/chat/completions") return response.writeHead(404).end();
    state.peak = Math.max(state.peak, ++open);
    try {
      const asked = { ...(await seen(request)), index: state.requests.length };
      state.requests.push(asked);
      await answer(
        response,
        await state.script(asked),
        Math.ceil(asked.text.length / TOKEN) + 100 * asked.images.length,
      );
    } finally {
      open--;
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  state.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return state;
}
