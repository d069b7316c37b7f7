import { describe, expect, onTestFinished, test } from "vitest";
import { TEST_ENTRY, type TestSteps, testExecutor } from "./executor.fixture.ts";
import { Pool } from "./pool.ts";
import { startSpareThread } from "./workers.ts";

test("a pool takes over a spare thread, once, after its first step", async () => {
  startSpareThread(TEST_ENTRY, "count");
  const pool = new Pool<TestSteps>(TEST_ENTRY, "thread", 1);
  onTestFinished(() => pool.close());
  expect(await pool.run("count", 0)).toBe(2);
  pool.close();
  expect(await pool.run("count", 0)).toBe(1);
});

describe.each(["thread", "process"] as const)("a pool of one %s", (isolation) => {
  function open() {
    const pool = new Pool<TestSteps>(TEST_ENTRY, isolation, 1);
    onTestFinished(() => pool.close());
    return pool;
  }

  testExecutor(open);

  test("sends an attachment when asked", async () => {
    expect(await open().run("length", 0, { attachment: new Uint8Array(7) })).toBe(7);
  });
});
