import { readFileSync } from "node:fs";
import { sharedPath } from "../../test/support/shared.ts";

/** The records of a JSON-lines file under `../shared/oracles`. */
export function oracle(...parts: string[]) {
  const lines = readFileSync(sharedPath("oracles", ...parts), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}
