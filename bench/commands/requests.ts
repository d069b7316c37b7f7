import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { mapInOrder } from "../../src/run/streams.ts";
import { secondsSince } from "../support/usage.ts";
import { filesIn } from "./jobs.ts";

/** Requests under way at once: enough to keep every core busy. */
const CLIENTS = 8;

async function timeEach(items: readonly string[], send: (item: string) => Promise<void>): Promise<number> {
  const start = performance.now();
  for await (const _ of mapInOrder(items, CLIENTS, send));
  return secondsSince(start);
}

/** Seconds for a new server to answer a request for each page that the jobs left in `folder`. */
export async function timeRoutes(cli: string, folder: string): Promise<Record<string, number>> {
  const server = spawn(process.execPath, [cli, "serve", "corpus", "--port", "0"], { cwd: folder });
  const url = /http:\S+/.exec(String(await once(server.stderr, "data")))?.[0];
  const ask = async (path: string, body?: string | Uint8Array<ArrayBuffer>): Promise<void> => {
    const reply = await fetch(`${url}${path}`, { method: body ? "POST" : "GET", body });
    const answer = await reply.text();
    if (!reply.ok) throw new Error(`${path}: ${answer}`);
  };
  const pdfs = filesIn(join(folder, "pages/pdfs"));
  const pairOf = (pdf: string): object => {
    const read = (from: string): string => readFileSync(join(folder, from, `${basename(pdf, ".pdf")}.md`), "utf8");
    return { truth: read("pages/labels"), prediction: read("read") };
  };
  try {
    return {
      "POST /parse": await timeEach(pdfs, (pdf) => ask("/parse?format=md", readFileSync(pdf))),
      "POST /score": await timeEach(pdfs, (pdf) => ask("/score", JSON.stringify(pairOf(pdf)))),
      "POST /rewards": await timeEach(pdfs, (pdf) =>
        ask("/rewards", JSON.stringify({ items: [{ task: "page", ...pairOf(pdf) }] })),
      ),
      "GET /corpus": await timeEach(pdfs, () => ask("/corpus")),
      "MCP parse": await timeMcp(cli, folder, pdfs),
    };
  } finally {
    server.kill();
  }
}

async function timeMcp(cli: string, folder: string, pdfs: readonly string[]): Promise<number> {
  const client = new Client({ name: "bench", version: "1" });
  const env = process.env as Record<string, string>;
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, "mcp", folder], env }));
  try {
    return await timeEach(pdfs, async (path) => {
      const { isError, content } = await client.callTool({ name: "parse", arguments: { path } });
      if (isError) throw new Error(JSON.stringify(content));
    });
  } finally {
    await client.close();
  }
}
