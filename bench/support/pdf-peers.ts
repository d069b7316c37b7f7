import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readText, sha256, writeAtomically } from "../../src/io/files.ts";
import { installPeers } from "./python.ts";

/** Other born-digital PDF parsers. Each is installed into `.cache/` on first use, and runs with OCR off. */
export const PDF_PEERS = ["liteparse", "pdf-inspector", "pymupdf4llm"] as const;
export type PdfPeer = (typeof PDF_PEERS)[number];

export interface PeerOptions {
  /** Whether to keep running heads and page numbers. pdf-inspector has no such setting. */
  furniture: "keep" | "drop";
}

export interface PeerResult {
  /** Empty for a file that the peer cannot read. */
  markdown: string;
  cpuMs: number;
}

const PACKAGES: Record<PdfPeer, string> = {
  liteparse: "@llamaindex/liteparse@2.14.7",
  "pdf-inspector": "@firecrawl/pdf-inspector@1.25.2",
  pymupdf4llm: "pymupdf4llm==2.2",
};

const home = fileURLToPath(new URL("../../.cache/pdf-peers", import.meta.url));

/** A peer's Markdown for each PDF, remembered between runs. */
export async function peerMarkdown(peer: PdfPeer, paths: readonly string[], options: PeerOptions): Promise<string[]> {
  const saved = paths.map((path) =>
    join(home, "answers", `${sha256(PACKAGES[peer] + options.furniture + sha256(readFileSync(path)))}.md`),
  );
  const missing = [...paths.keys()].filter((n) => !existsSync(saved[n]));
  if (missing.length > 0) {
    const results = await runPeer(
      peer,
      missing.map((n) => paths[n]),
      options,
    );
    for (const [at, n] of missing.entries()) await writeAtomically(saved[n], results[at].markdown);
  }
  return Promise.all(saved.map(readText));
}

/** Really runs a peer on each PDF in turn, in one process. */
export async function runPeer(peer: PdfPeer, paths: readonly string[], options: PeerOptions): Promise<PeerResult[]> {
  if (peer === "pymupdf4llm") return runPymupdf4llm(paths, options);
  const convert = peer === "liteparse" ? liteParse(options) : pdfInspector();
  const results: PeerResult[] = [];
  for (const path of paths) {
    const before = process.cpuUsage();
    const markdown = await convert(readFileSync(path)).catch(() => "");
    const { user, system } = process.cpuUsage(before);
    results.push({ markdown, cpuMs: (user + system) / 1000 });
  }
  return results;
}

/** The script behind one of the Node peers' commands. */
export function peerCommand(peer: Exclude<PdfPeer, "pymupdf4llm">): string {
  installNodePeers();
  return join(home, "node_modules", ".bin", peer);
}

type Convert = (bytes: Buffer) => Promise<string>;

function liteParse({ furniture }: PeerOptions): Convert {
  const { LiteParse } = installNodePeers()("@llamaindex/liteparse");
  const settings = { ocrEnabled: false, outputFormat: "markdown", imageMode: "off", extractLinks: false, quiet: true };
  const parser = new LiteParse({ ...settings, keepHeadersFooters: furniture === "keep" });
  return async (bytes) => (await parser.parse(bytes)).text;
}

function pdfInspector(): Convert {
  const { processPdf } = installNodePeers()("@firecrawl/pdf-inspector");
  return async (bytes) => processPdf(bytes).markdown ?? "";
}

function installNodePeers(): NodeJS.Require {
  const manifest = join(home, "package.json");
  if (!existsSync(join(home, "node_modules"))) {
    mkdirSync(home, { recursive: true });
    writeFileSync(manifest, '{ "private": true }');
    execFileSync("npm", ["install", PACKAGES.liteparse, PACKAGES["pdf-inspector"]], { cwd: home });
  }
  return createRequire(manifest);
}

function runPymupdf4llm(paths: readonly string[], { furniture }: PeerOptions): PeerResult[] {
  const python = join(home, "venv", "bin", "python");
  if (!existsSync(python)) installPeers(join(home, "venv"), [PACKAGES.pymupdf4llm]);
  // The peer prints notes of its own to stdout, so its answers come back in a file.
  const out = join(home, `pymupdf4llm-${process.pid}.json`);
  const input = JSON.stringify({ paths, furniture: furniture === "keep", out });
  const script = fileURLToPath(new URL("run-pymupdf4llm.py", import.meta.url));
  execFileSync(python, [script], { input, stdio: ["pipe", "ignore", "inherit"] });
  const results: PeerResult[] = JSON.parse(readFileSync(out, "utf8"));
  rmSync(out);
  return results;
}
