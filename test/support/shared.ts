import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe } from "vitest";

const root = fileURLToPath(new URL("../../../shared", import.meta.url));

/** A path inside the reference documents and oracles, which sit beside the repository and are not distributed. */
export function sharedPath(...parts: string[]): string {
  return join(root, ...parts);
}

/** A suite that reads `../shared`. Without that folder it is reported as skipped; in CI its absence is a failure. */
export function describeShared(name: string, suite: () => void): void {
  if (existsSync(root) || process.env.CI) describe(name, suite);
  else describe.skip(`${name} (skipped: ../shared is absent)`, () => {});
}
