import { Gate } from "../chat/gate.ts";
import type { ChatAnswer, Turn } from "../chat/messages.ts";
import { type SetupOptions, trainerPython } from "./environment.ts";
import { pythonFailure, Script } from "./script.ts";

export interface Question {
  turns: Turn[];
  picture: Uint8Array;
}

export interface Weights {
  /** A folder, or a model on the hub. */
  weights: string;
  /** A LoRA checkpoint to merge into them. */
  adapter?: string;
}

export interface Sampling extends Weights {
  maxTokens: number;
  temperature: number;
  seed: number;
}

/** A model that nothing has asked for so long gives its memory back. */
const IDLE_MS = 30_000;

const turns = new Gate(1);
let script: Script | undefined;
let idle: NodeJS.Timeout | undefined;

async function stop(): Promise<void> {
  const running = script;
  script = undefined;
  await running?.close();
}

/** Frees the model's memory, once the requests under way are answered. The next request starts Python again. */
export function closeRunner(): Promise<void> {
  return turns.pass(stop, undefined);
}

function request<Reply>(message: object, options: SetupOptions): Promise<Reply> {
  const { signal } = options;
  return turns.pass(async () => {
    clearTimeout(idle);
    script ??= new Script(await trainerPython(options), "runner.py");
    signal?.addEventListener("abort", stop);
    try {
      script.hold(true);
      signal?.throwIfAborted();
      script.send(message);
      const reply = await script.receive<Reply & { error?: string }>();
      if (reply.error) throw pythonFailure(reply.error);
      script?.hold(false);
      idle = setTimeout(closeRunner, IDLE_MS).unref();
      return reply;
    } catch (error) {
      await stop();
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener("abort", stop);
    }
  }, signal);
}

export async function hasGpu(options: SetupOptions): Promise<boolean> {
  return (await request<{ gpu: boolean }>({ verb: "describe" }, options)).gpu;
}

/** Writes a hub model, a folder or a checkpoint as plain weights, with any LoRA merged in. */
export async function saveWeights(
  job: Weights & { folder: string; imageSide?: number },
  options: SetupOptions,
): Promise<void> {
  await request({ verb: "save", ...job }, options);
}

/** Answers to questions that are put as one batch. */
export async function answersTo(
  questions: readonly Question[],
  sampling: Sampling,
  options: SetupOptions,
): Promise<ChatAnswer[]> {
  const encoded = questions.map(({ turns, picture }) => ({ turns, picture: Buffer.from(picture).toString("base64") }));
  return (await request<{ answers: ChatAnswer[] }>({ verb: "answer", questions: encoded, ...sampling }, options))
    .answers;
}
