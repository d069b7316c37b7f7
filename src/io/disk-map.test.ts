import { expect, test } from "vitest";
import { DiskMap } from "./disk-map.ts";

test("holds more than its memory does, and gives each value once while it is changed", () => {
  const [map, keys] = [new DiskMap(), Array.from({ length: 2500 }, (_, n) => `頁 ${n}`)];
  for (const key of keys) map.set(key, key.padEnd(2000));
  const seen: string[] = [];
  for (const value of map.values()) {
    seen.push(value.trim());
    map.set(value.trim());
  }
  expect(seen).toEqual(keys.toSorted());
  expect([map.get(keys[0]), map.has(keys[0]), map.has("other")]).toEqual(["", true, false]);
});
