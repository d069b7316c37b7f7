import type { Protocol } from "./protocol.ts";

/** Every protocol, behind a loader so that using one costs nothing for the others. */
const LOADERS = {
  strict: async () => (await import("./strict/protocol.ts")).protocol,
  omnidocbench: async () => (await import("./benchmarks/omnidocbench/protocol.ts")).protocol,
  "omnidocbench-elements": async () => (await import("./benchmarks/omnidocbench/protocol.ts")).elementProtocol,
  "dp-bench": async () => (await import("./benchmarks/dp-bench/protocol.ts")).protocol,
  olmocr: async () => (await import("./benchmarks/olmocr/protocol.ts")).protocol,
  mosaicdoc: async () => (await import("./benchmarks/mosaicdoc/protocol.ts")).protocol,
} satisfies Record<string, () => Promise<Protocol>>;

export type ProtocolName = keyof typeof LOADERS;

export const PROTOCOL_NAMES = Object.keys(LOADERS) as [ProtocolName, ...ProtocolName[]];

export function loadProtocol(name: ProtocolName): Promise<Protocol> {
  return LOADERS[name]();
}
