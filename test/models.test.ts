import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { fetchModels } from "../src/io/models/fetch.ts";
import { GRAPH_FILE, MODELS, OCR_MODELS } from "../src/io/models/registry.ts";
import { modelPath, readModelFile } from "../src/io/models/store.ts";
import { runCli } from "./support/cli.ts";
import { scratchFolder } from "./support/scratch.ts";

const stock = process.env.PAGELOOM_MODELS as string;
const DETECTOR = "pp-ocrv6-tiny-det";

/** A stand-in for the hub that serves the test models at their pinned revisions, through a redirect as the hub does. */
async function startHub(send = (bytes: Buffer, response: ServerResponse): unknown => response.end(bytes)) {
  const served: string[] = [];
  const server = createServer(({ url = "" }, response) => {
    const model = Object.values(MODELS).find(({ repository, revision }) =>
      url.includes(`/${repository}/resolve/${revision}/`),
    );
    if (!model) return void response.writeHead(404).end();
    if (!url.startsWith("/blobs")) return void response.writeHead(302, { location: `/blobs${url}` }).end();
    served.push(url);
    send(readFileSync(join(stock, basename(model.repository), basename(url))), response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const env = {
    HF_ENDPOINT: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    XDG_CACHE_HOME: scratchFolder(),
    PAGELOOM_MODELS: "",
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const files = () =>
    readdirSync(env.XDG_CACHE_HOME, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return { served, env, files };
}

afterEach(() => vi.unstubAllEnvs());

test("a model is downloaded once, with progress, and again if it is damaged", async () => {
  const hub = await startHub();
  const onProgress = vi.fn();
  expect(await fetchModels([DETECTOR], { onProgress })).toEqual({ missing: [] });
  const { bytes } = MODELS[DETECTOR].files[0];
  expect(onProgress).toHaveBeenLastCalledWith({
    task: `Downloading ${DETECTOR}`,
    done: bytes,
    total: bytes,
    unit: "bytes",
  });
  await fetchModels([DETECTOR]);
  expect(hub.served).toHaveLength(1);
  writeFileSync(modelPath(DETECTOR, GRAPH_FILE), "damaged");
  await expect(readModelFile(DETECTOR, GRAPH_FILE)).rejects.toMatchObject({ code: "missing-model" });
  await fetchModels([DETECTOR]);
  expect(await readModelFile(DETECTOR, GRAPH_FILE)).toHaveLength(bytes);
});

test.each<[string, (bytes: Buffer, response: ServerResponse) => unknown]>([
  ["wrong checksum", (bytes, response) => response.end(bytes.fill(0, 100, 104))],
  ["answered 403", (_, response) => response.writeHead(403).end()],
  [
    "broke off",
    (bytes, response) => response.write(bytes.subarray(0, 9999), () => setTimeout(() => response.destroy(), 300)),
  ],
  ["cannot be reached", (_, response) => response.destroy()],
])("a failed download (%s) leaves no file, and one message with the cause and the remedy", async (cause, send) => {
  const hub = await startHub(send);
  const { missing, message } = await fetchModels([DETECTOR, "slanet-plus"]);
  expect(missing).toEqual([DETECTOR, "slanet-plus"]);
  expect(message?.split(cause)).toHaveLength(2);
  expect(message).toContain("pageloom models pull");
  expect(hub.files()).toEqual([]);
});

test("PAGELOOM_MODELS stands in for the hub", async () => {
  const hub = await startHub();
  vi.stubEnv("PAGELOOM_MODELS", stock);
  expect((await fetchModels(OCR_MODELS)).missing).toEqual([]);
  vi.stubEnv("PAGELOOM_MODELS", scratchFolder());
  expect((await fetchModels([DETECTOR])).message).toContain("PAGELOOM_MODELS");
  expect(hub.served).toEqual([]);
});

test("two commands that pull at once both succeed, and the folder then serves with no network", async () => {
  const { env } = await startHub();
  const folder = join(scratchFolder(), "models");
  const pulls = await Promise.all([1, 2].map(() => runCli(["models", "pull", DETECTOR, "--to", folder], { env })));
  expect(pulls.map(({ status }) => status)).toEqual([0, 0]);
  expect(existsSync(modelPath(DETECTOR, GRAPH_FILE, folder))).toBe(true);
  const { stdout } = await runCli(["models", "--json"], { env: { ...env, PAGELOOM_MODELS: folder } });
  const ready = JSON.parse(stdout).models.filter((model: { ready: boolean }) => model.ready);
  expect(ready).toMatchObject([{ id: DETECTOR, licence: "Apache-2.0" }]);
  expect((await runCli(["models", "pull", "nonesuch"], { env })).status).toBe(2);
});
