import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import { PageloomError } from "../../document/errors.ts";
import { trainerFile } from "./environment.ts";

const QUOTED_CHARACTERS = 600;

/** The libraries' usage statistics stay off, and a tokenizer's threads do not fight the model's. */
const QUIET = { HF_HUB_DISABLE_TELEMETRY: "1", TOKENIZERS_PARALLELISM: "false" };

/** What Python said went wrong, with the remedy where it is a common one. */
export function pythonFailure(said: string): PageloomError {
  if (/ModuleNotFoundError|ImportError|ENOENT/.test(said))
    return new PageloomError("missing-dependency", `Python lacks what training needs: ${said}`, {
      hint: `Unset PAGELOOM_PYTHON, or name in it an interpreter that has ${trainerFile("requirements.txt")}.`,
    });
  const hint = /out of memory|SIGKILL/i.test(said)
    ? "Memory may have run out. Try a lower --image-side, --tuning lora or a smaller --base."
    : undefined;
  return new PageloomError("worker-crashed", `Python failed: ${said}`, { hint });
}

/** One of the trainer's scripts, spoken to in lines of JSON. It ends when this process does, even by `kill -9`. */
export class Script {
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines: AsyncIterator<string>;
  readonly #ended: Promise<string>;

  constructor(python: string, name: string, variables: Record<string, string> = {}) {
    // Given several GPUs, the trainer would multiply the batch by their number.
    const CUDA_VISIBLE_DEVICES = (process.env.CUDA_VISIBLE_DEVICES ?? "0").split(",")[0];
    const env = { ...process.env, ...QUIET, CUDA_VISIBLE_DEVICES, ...variables };
    const child = spawn(python, [trainerFile(name)], { env });
    let complaint = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      complaint = (complaint + text).slice(-QUOTED_CHARACTERS);
    });
    // A write to a script that has died is reported by the next `receive`.
    child.stdin.on("error", () => {});
    this.#ended = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(message));
      child.on("close", (_, killedBy) => resolve(killedBy ? `it was ended by ${killedBy}` : complaint.trim()));
    });
    this.#child = child;
    this.#lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  }

  send(message: object): void {
    this.#child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  async receive<Message>(): Promise<Message> {
    const { done, value } = await this.#lines.next();
    if (done) throw pythonFailure(await this.#ended);
    return JSON.parse(value);
  }

  /** Whether it keeps this process alive. */
  hold(held: boolean): void {
    const { stdin, stdout, stderr } = this.#child;
    for (const handle of [this.#child, ...([stdin, stdout, stderr] as unknown[] as Socket[])])
      handle[held ? "ref" : "unref"]();
  }

  async close(): Promise<void> {
    this.hold(true);
    this.#child.kill("SIGKILL");
    await this.#ended;
  }
}
