import { describe, expect, onTestFinished, test } from "vitest";
import type { Step } from "./messages.ts";
import { Pool } from "./pool.ts";
import { startSpareThread } from "./workers.ts";

type Steps = Record<"count" | "double" | "length" | "spin" | "crash", () => Promise<Step<number, number>>>;

const ENTRY = new URL("./worker.fixture.mjs", import.meta.url);

test("a pool takes over a spare thread, once, after its first step", async () => {
  startSpareThread(ENTRY, "count");
  const pool = new Pool<Steps>(ENTRY, "thread", 1);
  onTestFinished(() => pool.close());
  expect(await pool.run("count", 0)).toBe(2);
  pool.close();
  expect(await pool.run("count", 0)).toBe(1);
});

describe.each(["thread", "process"] as const)("a pool of one %s", (isolation) => {
  function open() {
    const pool = new Pool<Steps>(ENTRY, isolation, 1);
    onTestFinished(() => pool.close());
    return pool;
  }

  test("runs queued jobs, and sends an attachment when asked", async () => {
    const pool = open();
    const results = [
      pool.run("double", 2),
      pool.run("length", 0, { attachment: new Uint8Array(7) }),
      pool.run("double", 5),
    ];
    expect(await Promise.all(results)).toEqual([4, 7, 10]);
  });

  test("ends work that passes its deadline, and goes on", async () => {
    const pool = open();
    const [stuck, next] = [pool.run("spin", 0, { deadline: 0.2 }), pool.run("double", 1)];
    await expect(stuck).rejects.toMatchObject({ code: "deadline" });
    expect(await next).toBe(2);
  });

  test("survives a crash", async () => {
    const pool = open();
    await expect(pool.run("crash", 0)).rejects.toMatchObject({ code: "worker-crashed" });
    expect(await pool.run("double", 1)).toBe(2);
  });

  test("cancels running and waiting jobs", async () => {
    const [pool, controller] = [open(), new AbortController()];
    const jobs = [0, 1].map(() => pool.run("spin", 0, { signal: controller.signal }).catch(({ code }) => code));
    controller.abort();
    expect(await Promise.all(jobs)).toEqual(["aborted", "aborted"]);
  });
});
