import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";

const repository = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
const sample = join(repository, "samples", "statement.pdf");
const scratch = mkdtempSync(join(tmpdir(), "pageloom-package-"));
const INSTALLING = 900_000;

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** What `npm test` adds to the environment would let the installed package find the repository's files. */
const userEnvironment = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));

async function run(cwd: string, [program, ...args]: string[], env: Record<string, string> = {}) {
  return promisify(execFile)(program, args, { cwd, env: { ...userEnvironment, ...env } });
}

async function projectWith(name: string, ...install: string[]) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await run(folder, ["npm", "install", "--no-audit", "--no-fund", ...install], { ONNXRUNTIME_NODE_INSTALL: "skip" });
  return folder;
}

async function builds(project: string, corpus: string) {
  const args = ["npx", "--no", "pageloom", "build", sample, "-o", corpus, "--splits", "1,0,0"];
  const { stderr } = await run(project, args);
  expect(readFileSync(join(project, corpus, "export", "jsonl", "train.jsonl"), "utf8")).toContain("<image>");
  expect(existsSync(join(project, corpus, "report.html"))).toBe(true);
  return stderr;
}

describe("the package from npm pack", () => {
  let project: string;

  beforeAll(async () => {
    await run(repository, ["npm", "pack", "--ignore-scripts", "--pack-destination", scratch]);
    project = await projectWith("packed", "--ignore-scripts", join(scratch, `pageloom-${manifest.version}.tgz`));
  }, INSTALLING);

  it("builds a corpus, installed with no script run", async () => {
    expect(await builds(project, "corpus")).not.toMatch(/Warning|not installed/);
  });

  it("brings no browser, font or queue, and says how to get one", async () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers).toEqual(expect.arrayContaining(["playwright-core", "@expo-google-fonts/noto-sans-sc"]));
    expect(peers.filter((name) => existsSync(join(project, "node_modules", name)))).toEqual([]);
    await expect(run(project, ["npx", "--no", "pageloom", "synth", "-o", "pages"])).rejects.toThrow(/npm install/);
  });

  it("builds where the model runtime's installer failed, and gives the remedy", async () => {
    rmSync(join(project, "node_modules", "onnxruntime-node"), { recursive: true });
    expect(await builds(project, "corpus-bare")).toContain("ONNXRUNTIME_NODE_INSTALL=skip npm install");
  });

  it("has types that resolve, and the manual's LangChain loader runs", { timeout: INSTALLING }, async () => {
    const { typescript, "@types/node": nodeTypes } = manifest.devDependencies;
    const tools = [`typescript@${typescript}`, `@types/node@${nodeTypes}`, "@langchain/core"];
    await run(project, ["npm", "install", "--ignore-scripts", ...tools]);
    const manual = readFileSync(join(repository, "docs", "parsing.md"), "utf8");
    const loader = /```ts\n(import \{ BaseDocumentLoader.*?)```/s.exec(manual)?.[1];
    const use = `console.log(JSON.stringify(await new PageloomLoader(${JSON.stringify(sample)}).load()));`;
    writeFileSync(join(project, "loader.ts"), `${loader}\n${use}`);
    writeFileSync(join(project, "types.ts"), 'export * from "pageloom";\nexport * from "pageloom/json";');
    const tsc = "npx --no -- tsc --strict --module nodenext --target es2025 --types node".split(" ");
    await run(project, [...tsc, "--noEmit", "types.ts"]);
    await run(project, [...tsc, "--skipLibCheck", "loader.ts"]);

    const documents = JSON.parse((await run(project, ["node", "loader.js"])).stdout);
    expect(documents[0].metadata).toMatchObject({ source: sample, pages: [1] });
    expect(documents.map(({ pageContent }: { pageContent: string }) => pageContent).join()).toMatch(/\| ---|<table>/);
  });
});

it("builds a corpus when installed from a git URL", { timeout: INSTALLING }, async () => {
  await builds(await projectWith("cloned", `git+${pathToFileURL(repository).href}`), "corpus");
});
