import { expect, test } from "vitest";
import type { Step } from "./messages.ts";
import type { Executor } from "./pool.ts";

type Numeric = "count" | "double" | "length" | "spin" | "crash" | "refuse";

export type TestSteps = Record<Numeric, () => Promise<Step<number, number>>> & {
  echo: () => Promise<Step<unknown, unknown>>;
};

export const TEST_ENTRY = new URL("./worker.fixture.mjs", import.meta.url);

/** What every executor must do. `open` gives one with a single worker, and closes it after the test. */
export function testExecutor(open: () => Executor<TestSteps> | Promise<Executor<TestSteps>>): void {
  test("gives each of many jobs its own result", async () => {
    const [executor, numbers] = [await open(), Array.from({ length: 300 }, (_, n) => n)];
    expect(await Promise.all(numbers.map((n) => executor.run("double", n)))).toEqual(numbers.map((n) => 2 * n));
  });

  test("carries what JSON would change", async () => {
    const value = { list: [undefined, Number.NaN], bytes: Uint8Array.of(0, 255), map: new Map([["a", 1]]) };
    expect(await (await open()).run("echo", value)).toEqual(value);
  });

  test("gives a step's failure with its code and remedy", async () => {
    const failure = { name: "PageloomError", code: "corrupt-file", message: "Page 4 is torn.", hint: "Scan it again." };
    await expect((await open()).run("refuse", 4)).rejects.toMatchObject(failure);
  });

  test("ends work that passes its deadline, and goes on", async () => {
    const executor = await open();
    const [stuck, next] = [executor.run("spin", 0, { deadline: 0.2 }), executor.run("double", 1)];
    await expect(stuck).rejects.toMatchObject({ code: "deadline" });
    expect(await next).toBe(2);
  });

  test("survives a crash", async () => {
    const executor = await open();
    await expect(executor.run("crash", 0)).rejects.toMatchObject({ code: "worker-crashed" });
    expect(await executor.run("double", 1)).toBe(2);
  });

  test("cancels running and waiting jobs", async () => {
    const [executor, controller] = [await open(), new AbortController()];
    const jobs = [0, 1].map(() => executor.run("spin", 0, { signal: controller.signal }).catch(({ code }) => code));
    controller.abort();
    expect(await Promise.all(jobs)).toEqual(["aborted", "aborted"]);
  });
}
