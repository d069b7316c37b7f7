import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { describeWith, useS3 } from "../../../test/support/queue.ts";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { sha256 } from "../files.ts";
import { openSharedStore } from "./store.ts";

function blob(content: string) {
  const file = join(scratchFolder(), "blob");
  writeFileSync(file, content);
  return { file, name: `shelf/${sha256(content)}` };
}

async function open(address: string) {
  const store = await openSharedStore(address);
  onTestFinished(() => store.close());
  return store;
}

const read = async (file: string) => readFileSync(file, "utf8");

function testStore(newAddress: () => string) {
  test("lends another machine what one has added, however often", async () => {
    const [address, content] = [newAddress(), "页".repeat(1e6)];
    const [ours, theirs, { name, file }] = [await open(address), await open(address), blob(content)];
    await Promise.all([ours.add(name, file), ours.add(name, file)]);
    await ours.add(name, "/not/read/again");
    expect(await Promise.all([0, 1].map(() => theirs.lend(name, read)))).toEqual([content, content]);
  });

  test("lacks what was removed, until it is added again", async () => {
    const [store, { name, file }] = [await open(newAddress()), blob("withdrawn")];
    await store.add(name, file);
    await store.remove(name);
    await store.remove(name);
    await expect(store.lend(name, read)).rejects.toThrow(/ENOENT|404/);
    await store.add(name, file);
    expect(await store.lend(name, read)).toBe("withdrawn");
  });
}

describe("a shared folder", () => {
  testStore(scratchFolder);

  test("that is not mounted cannot have had its blob removed", async () => {
    await expect((await open(join(scratchFolder(), "gone"))).remove("x")).rejects.toThrow("ENOENT");
  });
});

describeWith(["SeaweedFS"], "a bucket", () => {
  const s3 = useS3();
  beforeEach(() => {
    for (const [name, value] of Object.entries(s3().env)) vi.stubEnv(name, value);
  });
  afterEach(() => void vi.unstubAllEnvs());

  testStore(() => `s3://${s3().bucket}/some/prefix/`);

  test("leaves no download behind", async () => {
    const [store, { name, file }] = [await open(`s3://${s3().bucket}`), blob("brief")];
    await store.add(name, file);
    const copy = await store.lend(name, async (path) => path);
    await store.close();
    expect(existsSync(copy)).toBe(false);
  });

  test("does not lend a damaged object", async () => {
    const { name } = blob("whole");
    await s3().fetch(name, { method: "PUT", body: "torn" });
    await expect((await open(`s3://${s3().bucket}`)).lend(name, read)).rejects.toThrow("has a damaged copy");
  });

  test("names a wrong key's fault, and not the key", async () => {
    vi.stubEnv("AWS_SECRET_ACCESS_KEY", "hunter2");
    const { name, file } = blob("refused");
    const failure = await (await open(`s3://${s3().bucket}`)).add(name, file).catch((error) => error);
    expect(failure.message).toBe(`s3://${s3().bucket} answered 403 SignatureDoesNotMatch.`);
  });

  test.each([
    ["s3://key:secret@pages", {}, "not a bucket's address"],
    ["s3://pages/../other", {}, "not a bucket's address"],
    ["s3://pages", { AWS_ACCESS_KEY_ID: "" }, "no keys"],
    [
      "s3://pages",
      { AWS_ENDPOINT_URL_S3: "", AWS_ENDPOINT_URL: "", AWS_REGION: "", AWS_DEFAULT_REGION: "" },
      "which server",
    ],
  ])("refuses %s with %j before any request", async (address, env, fault) => {
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await expect(openSharedStore(address)).rejects.toThrow(fault);
  });
});
