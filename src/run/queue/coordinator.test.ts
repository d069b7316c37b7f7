import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { freePort } from "../../../test/support/llama.ts";
import { describeWith, useRedis } from "../../../test/support/queue.ts";
import { PageloomError } from "../../document/errors.ts";
import { TEST_ENTRY, type TestSteps, testExecutor } from "../executor.fixture.ts";
import { Pool } from "../pool.ts";
import { Coordinator, type CoordinatorSettings } from "./coordinator.ts";
import { Link } from "./link.ts";
import { type StepRunner, workOnQueue } from "./worker.ts";

const SLOWLY = { timeout: 120_000 };
const double: StepRunner = async (_, { input }) => 2 * (input as number);
const forever = () => new Promise<never>(() => {});

describeWith(["Valkey or Redis"], "a queue", () => {
  const redis = useRedis();

  /** A lane that no other test has. */
  const newLane = () => ({ name: randomUUID(), role: "pages" });
  type Lane = ReturnType<typeof newLane>;

  async function coordinator(lane: Lane, settings: Partial<CoordinatorSettings> = {}) {
    const [link, notices] = [await Link.open(redis().url, "1"), [] as string[]];
    const made = new Coordinator(link, {
      ...{ inFlight: 64, patience: 600, beat: 100, onNotice: (notice) => notices.push(notice) },
      ...settings,
    });
    onTestFinished(() => made.close());
    return Object.assign(made.executorFor<TestSteps>(lane), { notices, link, close: () => made.close() });
  }

  /** By default it is not taken for dead, however loaded the machine. */
  async function worker(lane: Lane, run: StepRunner, { edition = "1", beat = 20_000, jobs = 1 } = {}) {
    const [link, stop] = [await Link.open(redis().url, edition), new AbortController()];
    const working = workOnQueue(link, { lanes: new Map([[lane.name, run]]), jobs, beat, signal: stop.signal });
    /** Falls silent, as a machine does that loses power. */
    const die = () => {
      link.redis.disconnect();
      stop.abort();
    };
    onTestFinished(die);
    return { die, stop: () => Promise.all([stop.abort(), working]) };
  }

  testExecutor(async () => {
    const [lane, pool] = [newLane(), new Pool<TestSteps>(TEST_ENTRY, "process", 1)];
    onTestFinished(() => pool.close());
    await worker(lane, (step, { input, deadline }) => pool.run(step as "echo", input, { deadline }));
    return coordinator(lane);
  });

  test("enqueues no more than it may, and takes that back when closed", async () => {
    const lane = newLane();
    const executor = await coordinator(lane, { inFlight: 5 });
    const calls = Promise.allSettled(Array.from({ length: 50 }, (_, n) => executor.run("double", n)));
    const { redis: onlooker } = await Link.open(redis().url, "1");
    onTestFinished(() => onlooker.disconnect());
    const waiting = () => onlooker.llen(`pageloom:${executor.link.queueName(lane.name)}:wait`);
    await vi.waitFor(() => expect(executor.notices.join()).toContain("No worker takes"), SLOWLY);
    expect(await waiting()).toBe(5);
    await executor.close();
    expect(await waiting()).toBe(0);
    expect((await calls).every(({ status }) => status === "rejected")).toBe(true);
  });

  test("gives two coordinators their own results from one worker", async () => {
    const lane = newLane();
    const [first, second] = [await coordinator(lane), await coordinator(lane)];
    await worker(lane, double);
    expect(await Promise.all([first.run("double", 1), second.run("double", 10)])).toEqual([2, 20]);
  });

  test("sends again what a restarted Redis has lost", async () => {
    const lane = newLane();
    const executor = await coordinator(lane);
    let restarted: Promise<void> | undefined;
    const run: StepRunner = (step, call) => {
      restarted ??= redis().restart();
      return restarted.then(() => double(step, call));
    };
    await worker(lane, run, { beat: 500 });
    expect(await Promise.all([1, 2, 3, 4].map((n) => executor.run("double", n)))).toEqual([2, 4, 6, 8]);
  });

  test("sets aside a step that keeps killing whole workers, and no other", async () => {
    const lane = newLane();
    const executor = await coordinator(lane);
    let deaths = 0;
    async function mortal() {
      const run: StepRunner = async (step, call) => {
        if (call.input !== 13) return double(step, call);
        deaths++;
        self.die();
        void mortal();
        return forever();
      };
      const self = await worker(lane, run, { beat: 200, jobs: 4 });
    }
    await mortal();
    const numbers = [11, 12, 13, 14, 15];
    const results = await Promise.all(numbers.map((n) => executor.run("double", n).catch((error) => error)));
    const reason = {
      code: "worker-crashed",
      message: expect.stringMatching(/^Set aside after 3 workers died.*double/),
    };
    expect(results).toEqual([22, 24, expect.objectContaining(reason), 28, 30]);
    expect(deaths).toBe(3);
  });

  test("gives a worker of another edition nothing, says so, and in the end gives up", async () => {
    const [lane, run] = [newLane(), vi.fn(double)];
    await redis().restart();
    await worker(lane, run, { edition: "2", beat: 200 });
    const failure = await (await coordinator(lane, { patience: 1 })).run("double", 1).catch((error) => error);
    expect(failure).toMatchObject({ code: "queue-failed", message: expect.stringContaining("runs Pageloom 2") });
    expect(failure.hint).toMatch(/pageloom worker --queue redis:\/\/127.0.0.1:\d+ --roles pages/);
    expect(run).not.toHaveBeenCalled();
  });

  test("passes over a worker that cannot do the job, and names it", async () => {
    const lane = newLane();
    const executor = await coordinator(lane);
    await worker(lane, () => Promise.reject(new PageloomError("missing-model", "No model.")), { beat: 200 });
    const result = executor.run("double", 4);
    await vi.waitFor(() => expect(executor.notices.join()).toMatch(/cannot do its jobs: No model/), SLOWLY);
    await worker(lane, double);
    expect(await result).toBe(8);
  });

  test("lets a worker that is stopped finish its job", async () => {
    const lane = newLane();
    const executor = await coordinator(lane);
    let stopped: Promise<unknown> | undefined;
    const self = await worker(lane, async (step, call) => {
      stopped = self.stop();
      await new Promise((resolve) => setTimeout(resolve, 100));
      return double(step, call);
    });
    expect(await executor.run("double", 3)).toBe(6);
    expect(await stopped).toEqual([undefined, 1]);
  });

  test("ends the run when Redis stays away", async () => {
    const executor = await coordinator(newLane(), { patience: 0.5 });
    await redis().stop();
    onTestFinished(() => redis().restart());
    const failure = { code: "queue-failed", message: expect.stringContaining("does not answer") };
    await expect(executor.run("double", 1)).rejects.toMatchObject(failure);
  });

  test("refuses a wrong password or address at once, without repeating the password", async () => {
    const { host } = new URL(redis().url);
    for (const [where, cause] of [
      [host, "WRONGPASS"],
      [`127.0.0.1:${await freePort()}`, "ECONNREFUSED"],
    ]) {
      const failure = await Link.open(`redis://:hunter2@${where}`, "1").catch((error) => error);
      expect(failure.message).toContain(cause);
      expect(JSON.stringify([failure.message, failure.hint, failure.cause])).not.toContain("hunter2");
    }
  });
});
