import { cpSync, readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { check, exportCorpus, ingest, mix, openCorpus, remove, review, toMarkdown } from "../src/api/index.ts";
import { pagesWhere } from "../src/corpus/pages.ts";
import { refinementsOf } from "../src/corpus/refinements.ts";
import { Store } from "../src/corpus/store.ts";
import { textOfAll } from "../src/document/blocks.ts";
import { toDocumentJson } from "../src/document/json.ts";
import { readDocumentJson } from "../src/document/json-schema.ts";
import { runCli } from "./support/cli.ts";
import { agreeingParsers } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

const FORMAT_1 = fileURLToPath(new URL("fixtures/format-1", import.meta.url));

function firstFormatCorpus(): string {
  const corpus = join(scratchFolder(), "corpus");
  cpSync(join(FORMAT_1, "corpus/blobs"), join(corpus, "blobs"), { recursive: true });
  writeFileSync(join(corpus, "corpus.db"), gunzipSync(readFileSync(join(FORMAT_1, "corpus/corpus.db.gz"))));
  return corpus;
}

async function pagesOf(path: string) {
  const corpus = await openCorpus(path);
  const pages = [...corpus.pages("all")];
  corpus.close();
  return pages;
}

describe("a corpus of format 1", () => {
  test("opens with every label, answer and refinement that it had", async () => {
    const corpus = firstFormatCorpus();
    const labels = (await pagesOf(corpus)).map(({ name, split, standing, accepted, contents }) => {
      return { name, split, standing, accepted, text: textOfAll(contents) };
    });
    expect(labels).toEqual(JSON.parse(readFileSync(join(FORMAT_1, "labels.json"), "utf8")));
    expect(await check(corpus)).toEqual({ documents: 4, damaged: [] });
    expect(await review(corpus)).toMatchObject({
      queue: [
        { purpose: "gold", open: 0, done: 1 },
        { purpose: "audit", open: 2, done: 1 },
        { purpose: "dispute", task: "table", open: 1, done: 0 },
        { purpose: "dispute", task: "text", open: 0, done: 1 },
      ],
      reviewers: [{ name: "first", answers: 3 }],
    });
    const store = await Store.open(corpus);
    expect([...pagesWhere(store, "1")].flatMap((page) => refinementsOf(store, page))).toHaveLength(3);
    store.close();
  });

  test("can be exported, mixed and changed", async () => {
    const corpus = firstFormatCorpus();
    const tasks = ["page", "formula"] as const;
    expect((await exportCorpus(corpus, { tasks: [...tasks], dpi: 36, jobs: 1 })).records).toEqual({
      page: 2,
      formula: 2,
    });
    expect((await mix(corpus, { tasks: [...tasks], dpi: 36, jobs: 1 })).manifest.poolTokens).toBeGreaterThan(0);
    expect((await remove(corpus, ["statement"], { jobs: 1 })).status.documents).toBe(3);
    expect(await check(corpus)).toEqual({ documents: 3, damaged: [] });
  });
});

describe("a JSON document", () => {
  const json = gunzipSync(readFileSync(join(FORMAT_1, "document.json.gz"))).toString();

  test("of version 1 is read whole", () => {
    const document = readDocumentJson(json);
    const { version: _, ...stored } = JSON.parse(json);
    expect(JSON.parse(toDocumentJson(document))).toMatchObject(stored);
    expect(toMarkdown(document)).toContain("Consolidated Income Statement");
  });

  test("of a newer version is refused as that", () => {
    expect(() => readDocumentJson({ format: "pageloom-document", version: 99 }, "a.json")).toThrow(
      expect.objectContaining({ code: "newer-format", hint: "Upgrade Pageloom." }),
    );
  });
});

describe("check", () => {
  async function ingested() {
    const { docs, output } = await agreeingParsers(scratchFolder(), 3);
    await ingest([docs], { output, jobs: 1 });
    return { docs, output, files: (await pagesOf(output)).map(({ file }) => file) };
  }

  test("finds a flipped bit that left no other trace, and ingest then restores the document", async () => {
    const { docs, output, files } = await ingested();
    utimesSync(files[1], 1000, 1000);
    await ingest([docs], { output, jobs: 1 });
    const bytes = readFileSync(files[1]);
    bytes[200] ^= 1;
    writeFileSync(files[1], bytes);
    utimesSync(files[1], 1000, 1000);

    const { status, stdout } = await runCli(["check", output]);
    expect(status).toBe(3);
    expect(stdout).toContain(`page1, from ${join(docs, "page1.pdf")}`);
    await ingest([docs], { output, jobs: 1 });
    expect(await check(output)).toEqual({ documents: 3, damaged: [] });
  });

  test("is not needed for ingest to restore a copy that was deleted or cut short", async () => {
    const { docs, output, files } = await ingested();
    rmSync(files[0]);
    truncateSync(files[2], 100);
    const notices: string[] = [];
    const result = await ingest([docs], { output, jobs: 1, onNotice: (notice) => notices.push(notice) });
    expect(result.ingested).toMatchObject({ added: 0, known: 3 });
    expect(notices.filter((notice) => notice.endsWith("restored."))).toHaveLength(2);
    expect((await check(output)).damaged).toEqual([]);
  });

  test.each([
    ["emptied", (bytes: Buffer) => bytes.subarray(0, 0)],
    ["cut short", (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1)],
    ["overwritten at its start", (bytes: Buffer) => bytes.fill(7, 0, 100)],
    ["overwritten in its middle", (bytes: Buffer) => bytes.fill(0, 200_000, 240_000)],
  ])("names a database that was %s", async (_, damage) => {
    const file = join(firstFormatCorpus(), "corpus.db");
    const damaged = damage(readFileSync(file));
    writeFileSync(file, damaged);
    await expect(check(join(file, ".."))).rejects.toMatchObject({
      code: "corrupt-file",
      hint: expect.stringContaining("backup"),
    });
  });
});
