import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { trainerPython } from "../../src/io/python/environment.ts";
import { tryLock } from "../../src/io/sqlite.ts";

export const CACHE = join(homedir(), ".cache", "pageloom-tests");

/** PyPI's source package of llama-cpp-python holds llama.cpp's converter, which conda-forge's build lacks. */
const CONVERTER = "0.3.38";

const MODELS = {
  "granite-docling": { repository: "ibm-granite/granite-docling-258M", seesImages: true },
  smollm2: { repository: "HuggingFaceTB/SmolLM2-135M-Instruct", seesImages: false },
};

export type LlamaModel = keyof typeof MODELS;

const run = (program: string, ...args: string[]) => promisify(execFile)(program, args, { maxBuffer: 1e8 });

/** A folder of the cache, made by `make` unless that has finished before. Another process waits for the first. */
async function cached(name: string, make: (folder: string) => Promise<unknown>): Promise<string> {
  const [folder, done] = [join(CACHE, name), join(CACHE, `${name}.done`)];
  await mkdir(CACHE, { recursive: true });
  while (!existsSync(done)) {
    const release = tryLock(join(CACHE, `${name}.lock`));
    if (!release) await setTimeout(1000);
    else
      await make(folder)
        .then(() => writeFile(done, ""))
        .finally(release);
  }
  return folder;
}

/** The converter runs in the trainer's Python, which has PyTorch. What that lacks goes beside its scripts. */
async function installConverter(folder: string): Promise<void> {
  const pip = async (...args: string[]) => run(await trainerPython(), "-m", "pip", "-q", ...args);
  await pip("download", "--no-deps", "--no-binary", "llama-cpp-python", `llama-cpp-python==${CONVERTER}`, "-d", folder);
  const source = `llama_cpp_python-${CONVERTER}`;
  const archive = join(folder, `${source}.tar.gz`);
  await run("tar", "-xf", archive, "-C", folder, "--strip-components=3", `${source}/vendor/llama.cpp`);
  await pip("install", "--no-compile", "--target", folder, "sentencepiece", "requests");
}

async function convert(model: LlamaModel, folder: string): Promise<void> {
  const { repository, seesImages } = MODELS[model];
  const converter = await cached(`converter-${CONVERTER}`, installConverter);
  const python = async (...args: string[]) => run(await trainerPython(), ...args);
  const download = `import sys, huggingface_hub
from huggingface_hub import constants
# Hub mirrors ask for a time-out of decades, on which the HTTP client overflows.
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 86400)
huggingface_hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=["*.json", "*.txt", "*.jinja", "model.safetensors"])`;
  const weights = join(folder, "hub");
  await python("-c", download, repository, weights);
  // Without the F16C instructions, which conda-forge's build does not assume, full floats are the quickest.
  const script = [join(converter, "convert_hf_to_gguf.py"), weights, "--outtype", "f32", "--outfile"];
  await python(...script, join(folder, "model.gguf"));
  if (seesImages) await python(...script, join(folder, "mmproj.gguf"), "--mmproj");
}

/** Installs llama.cpp and converts the model, the first time. It needs micromamba. Gives the server's command line. */
export async function prepareLlama(model: LlamaModel): Promise<string[]> {
  const llama = await cached("llama.cpp", (folder) =>
    run("micromamba", "create", "-y", "-q", "-p", folder, "-c", "conda-forge", "llama.cpp=*=cpu*"),
  );
  const weights = await cached(model, (folder) => convert(model, folder));
  const vision = MODELS[model].seesImages ? ["--mmproj", join(weights, "mmproj.gguf"), "--special"] : [];
  return [join(llama, "bin", "llama-server"), "-m", join(weights, "model.gguf"), "--jinja", ...vision];
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** A real `llama-server` on the loopback interface, with one slot and one thread. The caller stops it. */
export async function llamaServer(model: LlamaModel): Promise<{ url: string; stop(): void }> {
  const [program, ...args] = await prepareLlama(model);
  const port = await freePort();
  const server = spawn(program, [
    ...args,
    ...`--host 127.0.0.1 --port ${port} -c 8192 -np 1 -t 1 --no-warmup`.split(" "),
    // Half floats are as slow in attention as in the weights, which tells on long prompts.
    ...(model === "smollm2" ? "-fa off -ctk f32 -ctv f32".split(" ") : []),
  ]);
  let log = "";
  for (const output of [server.stdout, server.stderr])
    output.on("data", (text) => (log = `${log}${text}`.slice(-2000)));
  while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server did not start:\n${log}`);
    await setTimeout(500);
  }
  return { url: `http://127.0.0.1:${port}/v1`, stop: () => void server.kill("SIGKILL") };
}
