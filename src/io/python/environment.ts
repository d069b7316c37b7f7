import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PageloomError } from "../../document/errors.ts";
import { readText, sha256 } from "../files.ts";
import { cacheFolder } from "../models/store.ts";
import { runProgram } from "../program.ts";

export interface SetupOptions {
  onNotice?: (message: string) => void;
  signal?: AbortSignal;
}

/** Seconds for a program to say its version, and for an installer to fetch gigabytes. */
const [QUICK, SLOW] = [120, 4 * 3600];
const VERSION = [3, 15];
const PYTHONS = [`python${VERSION.join(".")}`, "python3", "python"];
const CPU_WHEELS = "https://download.pytorch.org/whl/cpu";
const WINDOWS = process.platform === "win32";

/** A file of the trainer's Python side. */
export function trainerFile(name: string): string {
  return fileURLToPath(new URL(`../../../assets/trainer/${name}`, import.meta.url));
}

async function firstWorking(programs: readonly string[], ...args: string[]): Promise<string | undefined> {
  for (const program of programs) {
    const said = await runProgram([program, ...args], { title: program, timeout: QUICK }).catch(() => undefined);
    if (said !== undefined) return program;
  }
  return undefined;
}

const pythonIn = (folder: string): string => join(folder, WINDOWS ? "Scripts/python.exe" : "bin/python");

/** PyPI's torch for Linux brings gigabytes of CUDA libraries, so a machine without a GPU gets PyTorch's CPU build. */
async function install(folder: string, requirements: string, { onNotice, signal }: SetupOptions): Promise<void> {
  const run = (title: string, ...command: string[]): Promise<string> =>
    runProgram(command, { title, timeout: SLOW, signal });
  const pip = (...args: string[]): Promise<string> =>
    run("pip", pythonIn(folder), "-m", "pip", "install", "-q", "--no-compile", ...args);
  const python = await firstWorking(PYTHONS, "-c", `import sys; assert sys.version_info >= (${VERSION.join(", ")})`);
  if (!python) throw new Error(`No Python ${VERSION.join(".")} or later is on the PATH.`);
  await run(python, python, "-m", "venv", folder);
  if (process.platform === "linux" && !(await firstWorking(["nvidia-smi"], "-L"))) {
    const torch = requirements.split("\n").filter((line) => line.startsWith("torch"));
    await pip("--retries", "1", "--index-url", CPU_WHEELS, ...torch).catch(() => {
      signal?.throwIfAborted();
      onNotice?.("PyTorch's CPU build could not be had, so PyPI's is installed, which takes 6 GB.");
    });
  }
  await pip("-r", trainerFile("requirements.txt"));
}

/** The interpreter that trains and runs models: `PAGELOOM_PYTHON`, or else our own, which is set up on first use. */
export async function trainerPython(options: SetupOptions = {}): Promise<string> {
  if (process.env.PAGELOOM_PYTHON) return process.env.PAGELOOM_PYTHON;
  const requirements = await readText(trainerFile("requirements.txt"));
  const folder = join(cacheFolder(), `python-${sha256(requirements).slice(0, 8)}`);
  const done = join(folder, "pageloom-ready");
  const { tryLock } = await import("../sqlite.ts");
  await mkdir(cacheFolder(), { recursive: true });
  while (!existsSync(done)) {
    options.onNotice?.(`Setting up Python for training in ${folder}. It takes 2 GB or more, and is done once.`);
    const release = tryLock(`${folder}.lock`);
    try {
      if (!release) await sleep(1000, undefined, { signal: options.signal });
      else if (!existsSync(done)) {
        await rm(folder, { recursive: true, force: true });
        await install(folder, requirements, options);
        await writeFile(done, "");
      }
    } catch (cause) {
      options.signal?.throwIfAborted();
      throw new PageloomError("missing-dependency", `Python could not be set up. ${(cause as Error).message}`, {
        hint: `Try again, or install ${trainerFile("requirements.txt")} yourself and name that interpreter in PAGELOOM_PYTHON.`,
        cause,
      });
    } finally {
      release?.();
    }
  }
  return pythonIn(folder);
}
