import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { cdm } from "../src/api/index.ts";
import { latexError } from "../src/latex/validity.ts";
import { MAIN } from "./support/cli.ts";
import { OUTSIZE_MARKDOWN, outsizeDocuments } from "./support/outsize.ts";
import { put } from "./support/pages.ts";
import { scratchFolder } from "./support/scratch.ts";

const LIBRARY = new URL("../dist/api/index.js", import.meta.url).href;

/** The kernel ends a process at 20 s of CPU or 2 GiB of data, of which V8 reserves half a GiB for each thread. */
const CAPS = "ulimit -d 2097152; ulimit -t 20";

function capped(...args: string[]) {
  const child = spawn("sh", ["-ec", `${CAPS}; exec "$0" "$@"`, process.execPath, ...args]);
  onTestFinished(() => void child.kill());
  return child;
}

async function outcomeOf(...args: string[]) {
  const child = capped(...args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, said: stdout + stderr };
}

/** Sends no more than the start of a large file, since its declared length must be enough. */
async function upload(url: string, path: string): Promise<string> {
  const sending = request(url, { method: "POST", headers: { "content-length": statSync(path).size } });
  createReadStream(path, { end: 16_383 }).pipe(sending, { end: false });
  const [response] = await once(sending, "response");
  const reply = await text(response);
  sending.destroy();
  return reply;
}

describe.skipIf(process.platform !== "linux")("past a limit, under a cap on memory and time", () => {
  test.each(["parse", "ingest"])("%s names each document and its limit", async (command) => {
    const root = scratchFolder();
    const documents = await outsizeDocuments(join(root, "docs"));
    const { status, said } = await outcomeOf(MAIN, command, join(root, "docs"), "-o", join(root, "out"), "--jobs", "1");
    for (const [, refusal] of documents) expect(said).toMatch(refusal);
    expect(status).toBe(3);
  });

  test("eval fails the page and scores the others", async () => {
    const root = scratchFolder();
    const pages = {
      ...OUTSIZE_MARKDOWN,
      long: ["word ".repeat(2e6), /limit of 8 MiB/],
      sound: ["Dues", /Overall +25/],
    };
    for (const [name, [markdown]] of Object.entries(pages)) {
      put(root, `mine/${name}.md`, markdown as string);
      put(root, `truth/${name}.md`, "Dues");
    }
    const { status, said } = await outcomeOf(
      MAIN,
      "eval",
      join(root, "mine"),
      "--truth",
      join(root, "truth"),
      "--jobs",
      "1",
    );
    for (const [, expected] of Object.values(pages)) expect(said).toMatch(expected);
    expect(status).toBe(3);
  });

  test("the library throws, or fails the page, with the code limit-exceeded", async () => {
    const root = scratchFolder();
    const documents = await outsizeDocuments(root);
    const texts = Object.entries(OUTSIZE_MARKDOWN).map(([name, [markdown, refusal]]) => [
      put(root, `${name}.md`, markdown),
      refusal,
    ]);
    const program = `
      import { openAsBlob, readFileSync } from "node:fs";
      import { parse, readMarkdown } from "${LIBRARY}";
      for (const path of process.argv.slice(1)) {
        const read = async () => path.endsWith(".md") ? readMarkdown(readFileSync(path, "utf8")) : parse(await openAsBlob(path), { jobs: 1 });
        const { code, message } = await read().then(({ pages }) => pages[0].problems[0], (error) => error);
        console.log(code, message);
      }`;
    const inputs = [...documents, ...texts];
    const { said } = await outcomeOf("--input-type=module", "-e", program, ...inputs.map(([path]) => path as string));
    expect(said.trim().split("\n")).toEqual(inputs.map(([, refusal]) => expect.stringMatching(refusal)));
    expect(said.match(/^limit-exceeded /gm)).toHaveLength(inputs.length);
  });

  test("the server refuses each request, and goes on serving", async () => {
    const documents = await outsizeDocuments(scratchFolder());
    const [notice] = await once(capped(MAIN, "serve", "--port", "0", "--jobs", "1").stderr, "data");
    const url = /http:\/\/[\d.:]+/.exec(String(notice))?.[0];
    for (const [path, refusal] of documents) expect(await upload(`${url}/parse`, path)).toMatch(refusal);

    const post = (body: string) =>
      fetch(`${url}/score`, { method: "POST", headers: { "content-type": "application/json" }, body });
    const score = (prediction: string) => JSON.stringify({ truth: "Dues", prediction });
    const bodies = [
      ...Object.values(OUTSIZE_MARKDOWN).map(([markdown, refusal]) => [score(markdown), refusal] as const),
      ["[".repeat(100_000) + "]".repeat(100_000), /nested more than 500/] as const,
    ];
    for (const [body, refusal] of bodies) {
      const response = await post(body);
      expect([response.status, await response.text()]).toEqual([413, expect.stringMatching(refusal)]);
    }
    expect(await (await post(score("Dues"))).json()).toMatchObject({ overall: 100 });
  });
});

test("a formula past the limit of length counts as one that does not compile", () => {
  const [longest, longer] = [9999, 10_000].map((terms) => `${"x+".repeat(terms)}y`);
  expect(latexError(longest)).toBeUndefined();
  expect(latexError(longer)).toBe("The formula has 20001 characters; the limit is 20000.");
  expect(cdm(longer, longer)).toBe(0);
});
