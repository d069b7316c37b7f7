/** The text parser's speed beside its peers: CPU time a page when warm, and whole commands. Run `npm run build` first. */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { sum } from "../src/document/numbers.ts";
import { PDF_PEERS, type PdfPeer, peerCommand, runPeer } from "./support/pdf-peers.ts";
import { timeNode, type Usage } from "./support/usage.ts";

const corpus = fileURLToPath(new URL("../../shared/corpus", import.meta.url));
const dist = new URL("../dist/", import.meta.url);
const library: typeof import("../src/api/index.ts") = await import(new URL("api/index.js", dist).href);

const ROUNDS = 3;
/** Node goes on compiling our code in the background, which must not be charged to the peer whose turn is next. */
const SETTLING_MS = 300;
/** pymupdf4llm takes half a second a page, so it reads one page in this many. */
const SLOW_PEER_STRIDE = 10;

async function ourCpuMs(paths: readonly string[]): Promise<number> {
  const before = process.cpuUsage();
  for (const path of paths) library.toMarkdown(await library.parse(path, { parser: "text", jobs: 1 }));
  await setTimeout(SETTLING_MS);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000 / paths.length;
}

async function peerCpuMs(peer: PdfPeer, paths: readonly string[]): Promise<number> {
  const sample = peer === "pymupdf4llm" ? paths.filter((_, n) => n % SLOW_PEER_STRIDE === 0) : paths;
  const results = await runPeer(peer, sample, { furniture: "drop" });
  return sum(results.map(({ cpuMs }) => cpuMs)) / sample.length;
}

/** The parsers take turns, so that a busy machine slows them alike. Each is given its best round. */
async function warmTimes(paths: readonly string[]): Promise<Record<string, number>> {
  const best: Record<string, number> = {};
  for (let round = 0; round <= ROUNDS; round++) {
    for (const name of ["pageloom", ...PDF_PEERS] as const) {
      if (name === "pymupdf4llm" && round > 0) continue;
      const ms = await (name === "pageloom" ? ourCpuMs(paths) : peerCpuMs(name, paths));
      best[name] = Math.min(best[name] ?? Infinity, Number(ms.toFixed(1)));
    }
  }
  return best;
}

async function commandTimes(path: string): Promise<Record<string, Usage>> {
  const commands = {
    pageloom: [fileURLToPath(new URL("cli/main.js", dist)), "parse", path, "--parser", "text"],
    liteparse: [peerCommand("liteparse"), "parse", path, "--no-ocr", "--format", "markdown", "--quiet"],
    "pdf-inspector": [peerCommand("pdf-inspector"), path],
  };
  const best: Record<string, Usage> = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, args] of Object.entries(commands)) {
      const time = await timeNode(args);
      if (!best[name] || time.seconds < best[name].seconds) best[name] = time;
    }
  }
  return best;
}

const folder = join(corpus, "dp-bench", "pdfs");
const pages = readdirSync(folder).map((name) => join(folder, name));
// Commands go first: a child's peak memory is never less than its parent's was when it started.
console.log("A 464-page manual, whole command");
console.table(await commandTimes(join(corpus, "awkward", "long-manual-464p.pdf")));
console.log("One page, whole command");
console.table(await commandTimes(pages[0]));
console.log(`CPU milliseconds a page over DP-Bench's ${pages.length} one-page files, warm, all threads`);
console.table(await warmTimes(pages));
