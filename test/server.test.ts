import { once } from "node:events";
import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { build } from "../src/api/index.ts";
import { agreeingParsers, markdownOf, pdfOf, proseOf, put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";
import { startServer } from "./support/server.ts";

const pdf = Buffer.from(await pdfOf(proseOf(1), proseOf(2)));
const post = (url: string, body: BodyInit, headers = {}) => fetch(url, { method: "POST", body, headers });

afterEach(() => vi.unstubAllEnvs());

describe("the HTTP API", () => {
  test("streams a document's pages, or gives it whole from a form", async () => {
    const url = await startServer();
    const lines = (await (await post(`${url}/parse`, pdf)).text())
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.map(({ number, markdown }) => [number, markdown])).toEqual(
      [1, 2].map((n) => [n, markdownOf(proseOf(n))]),
    );
    const form = new FormData();
    form.set("file", new Blob([pdf]), "a.pdf");
    expect(await (await post(`${url}/parse?format=md&pages=2&plain=true`, form)).text()).toBe(markdownOf(proseOf(2)));
  });

  test.each([
    ["/parse", "not a document", 415, "unsupported-format"],
    ["/parse", "", 400, "empty-file"],
    ["/parse?parser=folder:docs", pdf, 400, "usage"],
    ["/parse?recogniser=docs", pdf, 400, "usage"],
    ["/parse", new Uint8Array(60_000), 413, "limit-exceeded"],
    ["/score", "{", 400, "usage"],
    ["/nowhere", "", 404, "not-found"],
  ])("refuses bad input to %s by its cause", async (path, body, status, code) => {
    const reply = await post((await startServer(undefined, { maxUpload: 0.05 })) + path, body);
    expect([reply.status, (await reply.json()).error.code]).toEqual([status, code]);
  });

  test("gives strict scores, and rewards for every task", async () => {
    const url = await startServer();
    const score = await (await post(`${url}/score`, JSON.stringify({ truth: "-1.5", prediction: "1.5" }))).json();
    expect(score.textEdit).toBe(0.25);
    const [table, layout] = [
      "<table><tr><td>1</td><td>2</td></tr></table>",
      '[{"kind":"paragraph","box":[0,0,100,100]}]',
    ];
    const pairs = {
      table: [table, table.replace("2", "3")],
      formula: ["$$x^2$$", "$$x_2$$"],
      region: ["some words", "same words"],
      layout: [layout, layout.replace("0,0", "50,0")],
    };
    const items = Object.entries(pairs).flatMap(([task, [truth, slip]]) =>
      [truth, slip, ""].map((prediction) => ({ task, truth, prediction })),
    );
    const { rewards } = await (await post(`${url}/rewards`, JSON.stringify({ items }))).json();
    expect(rewards.map((reward: number) => (reward > 0 && reward < 1 ? "part" : reward))).toEqual(
      Array(4).fill([1, "part", 0]).flat(),
    );
  });

  test("describes itself and its corpus, and counts its requests", async () => {
    const { docs, ...options } = await agreeingParsers(scratchFolder(), 1);
    await build([docs], options);
    const url = await startServer(options.output);
    expect((await (await fetch(`${url}/corpus`)).json()).accepted).toBe(1);
    const { paths } = await (await fetch(`${url}/openapi.json`)).json();
    expect(Object.keys(paths)).toEqual(expect.arrayContaining(["/parse", "/score", "/rewards", "/corpus", "/health"]));
    expect(await (await fetch(`${url}/metrics`)).text()).toContain(
      'pageloom_request_seconds_count{route="/corpus",status="200"} 1',
    );
    expect((await fetch(`${url}/corpus`)).headers.get("content-security-policy")).toContain("script-src 'self';");
  });

  test("answers 429 while its queue is full, and serves again after", async () => {
    const url = await startServer(undefined, { maxQueue: 1 });
    const slow = request(`${url}/parse`, { method: "POST", headers: { "content-length": pdf.length } });
    slow.write(pdf.subarray(0, 100));
    await expect
      .poll(async () => (await fetch(`${url}/metrics`)).text(), { timeout: 60_000 })
      .toContain("pageloom_queue_depth 1");
    expect((await post(`${url}/parse`, pdf)).status).toBe(429);
    const [reply] = await once(slow.end(pdf.subarray(100)), "response");
    await once(reply.resume(), "end");
    await expect
      .poll(async () => (await post(`${url}/score`, '{"truth":"a","prediction":"a"}')).status, { timeout: 60_000 })
      .toBe(200);
  });
});

describe("the guards", () => {
  test("a foreign Origin or Host gets 403", async () => {
    const url = await startServer();
    expect((await post(`${url}/parse`, pdf, { origin: "https://example.org" })).status).toBe(403);
    expect((await fetch(`${url}/health`, { headers: { origin: url } })).status).toBe(200);
    const [reply] = await once(request(`${url}/health`, { headers: { host: "example.org" } }).end(), "response");
    expect(reply.resume().statusCode).toBe(403);
  });

  test("another address is refused without a token", async () => {
    await expect(startServer(undefined, { host: "0.0.0.0" })).rejects.toThrow(/needs a token/);
  });

  test("with a token, a request must bear it", async () => {
    const token = "a-token-for-this-test";
    vi.stubEnv("PAGELOOM_TOKEN", token);
    const url = await startServer();
    const statusWith = async (headers: Record<string, string>) => (await fetch(`${url}/metrics`, { headers })).status;
    const cookie =
      (await fetch(`${url}/?token=${token}`, { redirect: "manual" })).headers.get("set-cookie")?.split(";")[0] ?? "";
    const tries = [{}, { authorization: "Bearer wrong" }, { authorization: `Bearer ${token}` }, { cookie }];
    expect(await Promise.all(tries.map(statusWith))).toEqual([401, 401, 200, 200]);
  });
});

test("MCP reads pages inside the given folder, and nothing outside it", async () => {
  const root = scratchFolder();
  put(root, "open/a.pdf", pdf);
  symlinkSync(put(root, "private.pdf", pdf), join(root, "open/link.pdf"));
  const client = new Client({ name: "test", version: "1" });
  const main = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [main, "mcp", join(root, "open")] }),
  );
  onTestFinished(() => client.close());
  const pages = await client.callTool({ name: "read_pages", arguments: { path: "a.pdf", pages: "2" } });
  expect(pages.content).toEqual([{ type: "text", text: `<!-- page 2 -->\n\n${markdownOf(proseOf(2))}\n` }]);
  for (const path of ["../private.pdf", join(root, "private.pdf"), "link.pdf"]) {
    expect(await client.callTool({ name: "parse", arguments: { path } })).toMatchObject({ isError: true });
  }
});
