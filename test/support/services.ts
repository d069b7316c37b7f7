import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { CACHE, freePort } from "./llama.ts";

/** Where `.ci/run` puts what Debian lacks. */
const FOLDERS = [...(process.env.PATH ?? "").split(delimiter), join(CACHE, "servers", "bin")];

const PROGRAMS = { "Valkey or Redis": ["valkey-server", "redis-server"], SeaweedFS: ["weed"] };

export type Service = keyof typeof PROGRAMS;

function programOf(service: Service): string | undefined {
  return PROGRAMS[service].flatMap((name) => FOLDERS.map((folder) => join(folder, name))).find(existsSync);
}

/** What to tell someone who lacks a service; undefined if it is installed. */
export function lackOf(service: Service): string | undefined {
  if (programOf(service)) return undefined;
  return `${service} is not installed (${PROGRAMS[service].join(" or ")} on PATH). \`bash .ci/run\` installs it.`;
}

interface Running {
  pid: number;
  kill(): Promise<void>;
}

async function start(service: Service, args: string[], isReady: (log: string) => unknown): Promise<Running> {
  const program = programOf(service);
  if (!program) throw new Error(lackOf(service));
  const child: ChildProcess = spawn(program, args, { cwd: tmpdir() });
  const [ended, end] = [once(child, "exit"), (): boolean => child.kill("SIGKILL")];
  process.once("exit", end);
  let log = "";
  for (const output of [child.stdout, child.stderr]) output?.on("data", (text) => (log = `${log}${text}`.slice(-4000)));
  while (!(await isReady(log))) {
    if (child.exitCode !== null || child.signalCode) throw new Error(`${service} did not start:\n${log}`);
    await setTimeout(100);
  }
  return {
    pid: child.pid as number,
    async kill() {
      process.off("exit", end);
      end();
      await ended;
    },
  };
}

export interface RedisServer {
  /** With the password. */
  url: string;
  password: string;
  pid(): number;
  stop(): Promise<void>;
  /** On the same port, with all its data lost. */
  restart(): Promise<void>;
}

/** A real server on a free loopback port, which keeps nothing on disk. The caller stops it. */
export async function redisServer(): Promise<RedisServer> {
  const [port, password] = [await freePort(), randomUUID()];
  const args = ["--bind", "127.0.0.1", "--port", `${port}`, "--requirepass", password, "--save", ""];
  const run = () =>
    start("Valkey or Redis", [...args, "--dbfilename", `${password}.rdb`], (log) => log.includes("Ready to accept"));
  let server = await run();
  return {
    url: `redis://:${password}@127.0.0.1:${port}`,
    password,
    pid: () => server.pid,
    stop: () => server.kill(),
    async restart() {
      await server.kill();
      server = await run();
    },
  };
}

export interface S3Server {
  pid: number;
  bucket: string;
  /** Names the server and its keys. */
  env: Record<string, string>;
  /** A signed request for an object. */
  fetch(key: string, init?: RequestInit): Promise<Response>;
  keys(): Promise<string[]>;
  stop(): Promise<void>;
}

/** A real SeaweedFS on free loopback ports, with one empty bucket. The caller stops it. */
export async function s3Server(): Promise<S3Server> {
  const folder = mkdtempSync(join(tmpdir(), "pageloom-s3-"));
  const [accessKey, secretKey, bucket] = ["tests", randomUUID(), "pages"];
  const identities = [{ name: "tests", credentials: [{ accessKey, secretKey }], actions: ["Admin", "Read", "Write"] }];
  writeFileSync(join(folder, "s3.json"), JSON.stringify({ identities }));
  const names = ["s3", "master", "volume", "filer"].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  const ports = await Promise.all(names.map(freePort));
  const flags = {
    ...Object.fromEntries(names.map((name, at) => [name, ports[at]])),
    dir: folder,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    s3: true,
    "s3.config": join(folder, "s3.json"),
    "s3.port.iceberg": 0,
    "s3.localSocket": join(folder, "s3.sock"),
    "filer.localSocket": join(folder, "filer.sock"),
    "master.telemetry": false,
    "master.volumeSizeLimitMB": 256,
    "master.electionTimeout": "200ms",
    "volume.max": 32,
  };
  const endpoint = `http://127.0.0.1:${ports[0]}`;
  const client = new AwsClient({ accessKeyId: accessKey, secretAccessKey: secretKey, service: "s3", retries: 0 });
  const request = (key: string, init?: RequestInit) => client.fetch(`${endpoint}/${bucket}/${key}`, init);
  async function takesObjects(): Promise<boolean> {
    await request("", { method: "PUT" });
    return (
      (await request("ready", { method: "PUT", body: "x" })).ok && (await request("ready", { method: "DELETE" })).ok
    );
  }
  const args = ["server", ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)];
  const server = await start("SeaweedFS", args, () => takesObjects().catch(() => false));
  return {
    pid: server.pid,
    bucket,
    env: { AWS_ENDPOINT_URL_S3: endpoint, AWS_ACCESS_KEY_ID: accessKey, AWS_SECRET_ACCESS_KEY: secretKey },
    fetch: request,
    keys: async () =>
      Array.from((await (await request("?list-type=2")).text()).matchAll(/<Key>(.*?)</g), ([, key]) => key),
    async stop() {
      await server.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
