// Rewards a second over HTTP, and a server of its own under overload on loopback.
//   npm run build && npx tsx bench/server.ts [seconds of overload]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";

const BATCH = 256;
const CLIENTS = 100;

const server = spawn(process.execPath, ["dist/cli/main.js", "serve", "--port", "0"]);
const url = /http:\S+/.exec(String(await once(server.stderr, "data")))?.[0];

function pairsIn(path: string, task: string): object[] {
  const pairs = readFileSync(`../shared/oracles/${path}`, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return Array.from({ length: BATCH }, (_, n) => pairs[n % pairs.length]).map(({ gt, pred }) => ({
    task,
    truth: gt,
    prediction: pred,
  }));
}

async function rate(items: object[]): Promise<number> {
  const send = async (): Promise<void> => {
    const reply = await fetch(`${url}/rewards`, { method: "POST", body: JSON.stringify({ items }) });
    if (!reply.ok) throw new Error(await reply.text());
    await reply.json();
  };
  await send();
  const start = performance.now();
  for (let round = 0; round < 4; round++) await send();
  return Math.round((4 * items.length * 1000) / (performance.now() - start));
}

async function overload(seconds: number): Promise<void> {
  const [body, end] = [readFileSync("samples/paper.pdf"), performance.now() + seconds * 1000];
  const statuses: Record<string, number> = {};
  const megabytes: number[] = [];
  async function client(): Promise<void> {
    while (performance.now() < end) {
      const status = await fetch(`${url}/parse`, { method: "POST", body }).then(
        async (reply) => (await reply.text()) && reply.status,
        () => "dropped",
      );
      statuses[status] = (statuses[status] ?? 0) + 1;
      if (status === 429) await setTimeout(100);
    }
  }
  async function watch(): Promise<void> {
    while (performance.now() < end) {
      await setTimeout((seconds * 1000) / 6);
      megabytes.push(
        Math.round(
          Number(/^process_resident_memory_bytes (\d+)/m.exec(await (await fetch(`${url}/metrics`)).text())?.[1]) / 1e6,
        ),
      );
    }
  }
  await Promise.all([watch(), ...Array.from({ length: CLIENTS }, client)]);
  console.log(`${CLIENTS} clients for ${seconds} s:`, statuses, "resident MB:", megabytes.join(", "));
}

try {
  console.log("table rewards a second:", await rate(pairsIn("teds/pairs.jsonl", "table")));
  console.log("formula rewards a second:", await rate(pairsIn("cdm/pairs.jsonl", "formula")));
  await overload(Number(process.argv[2] ?? 60));
} finally {
  server.kill();
}
