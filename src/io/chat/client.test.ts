import { afterEach, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { chatServer } from "../../../test/support/chat-server.ts";
import { ChatClient } from "./client.ts";
import { endpointSchema, routeOf } from "./endpoint.ts";
import { jsonIn } from "./messages.ts";

const clientOf = (url: string, settings = {}) => new ChatClient(endpointSchema.parse({ url, ...settings }));
const HELLO = { parts: ["Hello"] };
const AT_ONCE = { "retry-after": "0" };

afterEach(() => vi.unstubAllEnvs());

describe("the chat client", () => {
  it("sends text and images in order, finds the model and counts tokens", async () => {
    const server = await chatServer(["营业收入 is 12"]);
    const client = clientOf(server.url, { body: { top_k: 1, temperature: null }, maxTokens: 9 });
    const image = { type: "image/png", bytes: Uint8Array.of(0, 1, 2, 3).subarray(1) } as const;
    const answer = await client.complete({ system: "Read.", parts: [image, "OCR:"], maxTokens: 4096 });
    expect(answer).toMatchObject({ text: "营业收入 is 12", finish: "stop" });
    const [seen] = server.requests;
    expect(seen).toMatchObject({ system: "Read.", order: ["image", "text"], images: [Buffer.of(1, 2, 3)] });
    expect(seen.body).toMatchObject({ model: "scripted", top_k: 1, max_tokens: 9 });
    expect(seen.body).not.toHaveProperty("temperature");
    expect(client.usage).toEqual({ requests: 1, inputTokens: 101, outputTokens: 3 });
  });

  it("asks for JSON by schema and checks what comes", async () => {
    const schema = z.object({ right: z.boolean() });
    const server = await chatServer(['```json\n{"right": true}\n```']);
    const { text } = await clientOf(server.url).complete({ ...HELLO, schema });
    expect(server.requests[0].body.response_format).toMatchObject({ json_schema: { schema: { required: ["right"] } } });
    expect(jsonIn(text, schema)).toEqual({ right: true });
    expect(() => jsonIn('{"right": 1}', schema)).toThrow(/not the JSON/);
  });

  it("keeps to the endpoint's concurrency, across clients", async () => {
    const server = await chatServer([{ text: "ok", delay: 100 }]);
    const clients = [1, 2].map(() => clientOf(server.url, { concurrency: 3, model: "m" }));
    await Promise.all(Array.from({ length: 10 }, (_, index) => clients[index % 2].complete(HELLO)));
    expect(server.peak).toBe(3);
  });

  it("waits as long as Retry-After says", async () => {
    const arrivals: number[] = [];
    const server = await chatServer(() =>
      arrivals.push(Date.now()) === 1 ? { status: 429, headers: { "retry-after": "1" } } : "ok",
    );
    expect((await clientOf(server.url).complete(HELLO)).text).toBe("ok");
    expect(arrivals[1] - arrivals[0]).toBeGreaterThanOrEqual(1000);
  });

  it.each([{ status: 500 }, { text: "half", end: "drop" }, { text: "half", end: "stall" }] as const)(
    "tries again after %o, and keeps nothing of that try",
    async (fault) => {
      const server = await chatServer([fault, "whole"]);
      expect((await clientOf(server.url, { timeout: 1 }).complete(HELLO)).text).toBe("whole");
    },
  );

  it("tries only once while an outage lasts, and again when it is over", async () => {
    const server = await chatServer([{ status: 503, headers: AT_ONCE }]);
    const client = clientOf(server.url, { retries: 2 });
    for (let n = 0; n < 5; n++) await expect(client.complete(HELLO)).rejects.toMatchObject({ code: "endpoint-failed" });
    expect(server.requests).toHaveLength(3 * 3 + 2);
    server.script = () => "back";
    expect((await client.complete(HELLO)).text).toBe("back");
  });

  it("reports truncation, and stops a stream when told to", async () => {
    const client = clientOf((await chatServer([{ text: "cut", end: "length" }, { loop: "la " }])).url);
    expect((await client.complete(HELLO)).finish).toBe("length");
    const stopped = await client.complete(HELLO, { stopWhen: () => () => true });
    expect(stopped).toMatchObject({ text: "la ", finish: "stopped" });
  });

  it("can be cancelled while it waits or reads", async () => {
    const cancel = new AbortController();
    const server = await chatServer(() => {
      setTimeout(() => cancel.abort(), 20);
      return { text: "a", end: "stall" };
    });
    const client = clientOf(server.url, { concurrency: 1 });
    const results = await Promise.allSettled([1, 2].map(() => client.complete(HELLO, { signal: cancel.signal })));
    expect(results).toMatchObject([{ reason: { name: "AbortError" } }, { reason: { name: "AbortError" } }]);
    expect(server.requests).toHaveLength(1);
  });

  it("follows no redirect", async () => {
    const elsewhere = await chatServer(["ok"]);
    const server = await chatServer([{ status: 307, headers: { location: `${elsewhere.url}/chat/completions` } }]);
    await expect(clientOf(server.url).complete(HELLO)).rejects.toThrow(/307/);
    expect(elsewhere.requests).toEqual([]);
  });

  it("sends the key, and never repeats it", async () => {
    vi.stubEnv("TEST_KEY", "sk-secret");
    const server = await chatServer([{ status: 400, text: "No such model for sk-secret" }]);
    const failed = clientOf(server.url, { keyEnv: "TEST_KEY" }).complete(HELLO);
    await expect(failed).rejects.toThrow("400 No such model for [key].");
    expect(server.requests).toMatchObject([{ authorization: "Bearer sk-secret" }]);
    expect(() => clientOf(server.url, { keyEnv: "TEST_UNSET" })).toThrow(/TEST_UNSET, which is empty/);
  });
});

describe("an endpoint's settings", () => {
  it.each([
    { url: "http://me:sk-secret@host/v1" },
    { url: "http://host/v1?api_key=sk-secret" },
    { keyEnv: "sk-secret" },
  ])("refuse a key written in them, without quoting it", (settings) => {
    const { error } = endpointSchema.safeParse({ url: "http://host/v1", ...settings });
    expect(error?.message).toMatch(/environment variable/);
    expect(error?.message).not.toContain("sk-secret");
  });

  it.each(["http://host", "http://host/v1/", "http://host/v1/chat/completions"])("take the address %s", (url) => {
    expect(routeOf(endpointSchema.parse({ url }), "models").href).toBe("http://host/v1/models");
  });
});
