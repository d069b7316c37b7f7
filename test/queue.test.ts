import { once } from "node:events";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { ingest, remove, work } from "../src/api/index.ts";
import { laneOf, ownEdition } from "../src/api/queue/routes.ts";
import type { steps } from "../src/api/steps.ts";
import { Coordinator } from "../src/run/queue/coordinator.ts";
import { Link } from "../src/run/queue/link.ts";
import { runCli } from "./support/cli.ts";
import { exportsOf, knockedBuild } from "./support/knocks.ts";
import { pdfOf, proseOf, put } from "./support/pages.ts";
import { describeWith, useRedis, useS3 } from "./support/queue.ts";
import { scratchFolder } from "./support/scratch.ts";
import { slips } from "./support/slips.ts";

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.length > 64);

describeWith(["Valkey or Redis", "SeaweedFS"], "a build on a queue and a bucket", () => {
  const [redis, s3] = [useRedis(), useS3()];

  test("exports what a local one does, through every knock, and keeps no secret", async () => {
    const [root, pages] = [scratchFolder(), 24];
    const [build, corpus] = [[...(await slips(root, 4, pages / 4)), "--splits", "1,0,0"], join(root, "queued")];
    const env: Record<string, string> = { ...s3().env, PAGELOOM_MODELS: scratchFolder(), TMPDIR: scratchFolder() };
    const course = { build: [...build, "--in-flight", "3"], blobs: `s3://${s3().bucket}/blobs`, corpus, pages, env };
    const { printed } = await knockedBuild({ ...course, redis: redis() });
    await runCli(["build", ...build, "-o", join(root, "local"), "--jobs", "1"], { env });
    expect(Object.keys(exportsOf(corpus))).toContain("parquet/train-00000.parquet");
    expect(exportsOf(corpus)).toEqual(exportsOf(join(root, "local")));

    const kept = readdirSync(corpus).filter((name) => name.includes("."));
    const written = [printed, ...kept.map((name) => readFileSync(join(corpus, name), "latin1"))].join();
    for (const secret of [redis().password, env.AWS_SECRET_ACCESS_KEY]) expect(written.includes(secret)).toBe(false);

    const keyless = await runCli(["remove", corpus, "slips1"], { env: { ...env, AWS_ACCESS_KEY_ID: "" } });
    expect([keyless.status, keyless.stderr]).toEqual([1, expect.stringContaining("Nothing was removed")]);
    expect(await s3().keys()).toHaveLength(4);
    expect((await runCli(["remove", corpus, "slips1"], { env })).status).toBe(0);
    expect(await s3().keys()).toHaveLength(3);
  }, 900_000);
});

describeWith(["Valkey or Redis"], "a worker", () => {
  const redis = useRedis();

  function worker(options: Partial<Parameters<typeof work>[0]> = {}) {
    const stop = new AbortController();
    const working = work({ queue: redis().url, roles: ["pages"], jobs: 1, signal: stop.signal, ...options });
    const end = () => {
      stop.abort();
      return working;
    };
    onTestFinished(async () => void (await end()));
    return end;
  }

  async function onePage(name = "a.pdf") {
    const root = scratchFolder();
    return { root, file: put(root, name, await pdfOf(proseOf(1, 1))), output: join(root, "corpus") };
  }

  test("needs no --blobs where it sees the corpus, and a password does not reach Redis", async () => {
    const [{ file, output }, end] = [await onePage(), worker()];
    const { redis: client } = await Link.open(redis().url, "");
    const monitor = await client.monitor();
    onTestFinished(() => [client, monitor].forEach((each) => void each.disconnect()));
    const seen: string[] = [];
    monitor.on("monitor", (_, args: string[]) => {
      for (const [, calls] of args.join().matchAll(/"calls":"(.*?)"/g)) seen.push(atob(calls));
    });
    const { status } = await ingest([file], { output, queue: redis().url, password: "hunter2" });
    expect([status.states, await end()]).toEqual([{ usable: 1 }, { steps: 1 }]);
    while (seen.length === 0) await once(monitor, "monitor");
    expect(seen.join()).toContain("shared");
    expect(seen.join()).not.toContain("hunter2");
  });

  test("serves two corpora from one folder, where removing from one leaves the other's copy", async () => {
    const [{ root, file }, blobs] = [await onePage(), scratchFolder()];
    worker({ blobs });
    const corpora = ["one", "two"].map((name) => join(root, name));
    await Promise.all(corpora.map((output) => ingest([file], { output, queue: redis().url, blobs })));
    expect(filesIn(blobs)).toHaveLength(2);
    await remove(corpora[0], [file]);
    expect(filesIn(blobs)).toHaveLength(1);
    renameSync(blobs, join(root, "unmounted"));
    await expect(remove(corpora[1], [file])).rejects.toMatchObject({ hint: expect.stringContaining("--keep-shared") });
    expect((await remove(corpora[1], [file], { keepShared: true })).removed).toEqual(["a"]);
  });

  test("that cannot see the documents ends the run with the remedy, and fails no page", async () => {
    const { file, output } = await onePage();
    worker({ blobs: scratchFolder() });
    const failure = await ingest([file], { output, queue: redis().url, patience: 0.1 }).catch((error) => error);
    expect([failure.code, failure.hint]).toEqual(["queue-failed", expect.stringContaining("--blobs")]);
    expect((await ingest([file], { output })).status.states).toEqual({ usable: 1 });
  });

  test("with the role models takes no page steps", async () => {
    vi.stubEnv("PAGELOOM_MODELS", scratchFolder());
    onTestFinished(() => void vi.unstubAllEnvs());
    const [{ file, output }, end] = [await onePage(), worker({ roles: ["models"] })];
    const failure = await ingest([file], { output, queue: redis().url, patience: 0.1 }).catch((error) => error);
    expect(failure.message).toContain("No worker takes page steps");
    expect(await end()).toEqual({ steps: 0 });
  });

  test.each([
    ["a step that is not for queues", "inspect", (file: string) => ({ key: "k", path: file }), /does not run/],
    [
      "a name that is no blob's",
      "survey",
      (file: string) => ({ shared: { store: "/", name: file }, number: 1 }),
      /does not run/,
    ],
  ])("refuses %s", async (_, step, inputFor, refusal) => {
    const { file } = await onePage();
    worker();
    const coordinator = new Coordinator(await Link.open(redis().url, await ownEdition()), { inFlight: 1, patience: 0 });
    onTestFinished(() => coordinator.close());
    const executor = coordinator.executorFor<typeof steps>(await laneOf("pages", {}));
    await expect(executor.run(step as "survey", inputFor(file) as never)).rejects.toThrow(refusal);
  });
});
