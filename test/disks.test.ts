import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { check, ingest, openCorpus } from "../src/api/index.ts";
import { MAIN, runCli } from "./support/cli.ts";
import { agreeingParsers } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

/** Linux lets anyone mount a small disk in a namespace of their own, unless a container forbids it. */
const UNSHARE = ["--map-root-user", "--mount"];
const canMount = spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "none", tmpdir()]).status === 0;

/** Runs shell commands with a fresh file system at `disk/`, and gives the JSON that each `pageloom` among them printed. */
function onOwnDisk(cwd: string, size: string, ...commands: string[]) {
  mkdirSync(join(cwd, "disk"));
  const script = [
    `pageloom() { "$NODE" "$MAIN" "$@" --json | tr -d '\\n'; echo; }`,
    `mount -t tmpfs -o size=${size} none disk`,
    ...commands,
  ];
  const env = { ...process.env, NODE: process.execPath, MAIN };
  const { stdout } = spawnSync("unshare", [...UNSHARE, "sh", "-ec", script.join("\n")], { cwd, env, encoding: "utf8" });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function filesIn(folder: string) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".md"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

const INGEST = "pageloom ingest docs -o disk/corpus --labels a --splits 1,0,0 --jobs 1";
const EXPORT = "pageloom export disk/corpus --format markdown -o labels";

describe.skipIf(!canMount)("on a disk", () => {
  test("that fills up, a command stops with the cause, and finishes once there is room", async () => {
    const root = scratchFolder();
    await agreeingParsers(root, 8);
    const [stopped, resumed, checked] = onOwnDisk(
      root,
      "600k",
      INGEST,
      "mount -o remount,size=10m disk",
      INGEST,
      "pageloom check disk/corpus",
      EXPORT,
    );
    expect(stopped.error).toMatchObject({ code: "unwritable", message: "The disk is full." });
    expect(resumed.ingested.known).toBeGreaterThan(0);
    expect(checked).toEqual({ documents: 8, damaged: [] });
    expect(filesIn(join(root, "labels"))).toEqual(filesIn(join(root, "a")));
  });

  test("that is read-only, a corpus can be checked and exported but not changed", async () => {
    const root = scratchFolder();
    await agreeingParsers(root, 1);
    const [, changed, parsed, checked, status] = onOwnDisk(
      root,
      "10m",
      INGEST,
      "mount -o remount,ro disk",
      INGEST,
      "pageloom parse docs -o disk/parsed",
      "pageloom check disk/corpus",
      "pageloom status disk/corpus",
      EXPORT,
    );
    for (const { error } of [changed, parsed])
      expect(error).toMatchObject({ code: "unwritable", message: expect.stringContaining("read-only") });
    expect([checked, status.accepted]).toEqual([{ documents: 1, damaged: [] }, 1]);
    expect(filesIn(join(root, "labels"))).toEqual(filesIn(join(root, "a")));
  });
});

test("of commands that start on one new corpus at once, each works alone or says that it is busy", async () => {
  const { docs, output } = await agreeingParsers(scratchFolder(), 3);
  const runs = await Promise.all(
    [0, 1, 2].map((n) => runCli(["ingest", join(docs, `page${n}.pdf`), "-o", output, "--json"])),
  );
  const codes = runs.map(({ stdout }) => JSON.parse(stdout).error?.code ?? "done");
  const done = codes.filter((code) => code !== "corpus-busy");
  expect(new Set(done)).toEqual(new Set(["done"]));
  expect(await check(output)).toEqual({ documents: done.length, damaged: [] });

  await ingest([docs], { output, jobs: 1 });
  const corpus = await openCorpus(output);
  expect(corpus.documents().map(({ name }) => name)).toEqual(["page0", "page1", "page2"]);
  corpus.close();
});
