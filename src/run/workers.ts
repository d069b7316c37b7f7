import type { Socket } from "node:net";
import { Worker } from "node:worker_threads";
import type { FromWorker, ToWorker } from "./messages.ts";

/**
 * Threads start sooner and share compiled WebAssembly. Native inference needs a process: ending a thread in the
 * middle of it aborts the whole program.
 */
export type Isolation = "thread" | "process";

export interface WorkerHandle {
  send(message: ToWorker): void;
  /** Only a busy worker keeps the program alive. */
  setBusy(busy: boolean): void;
  kill(): void;
}

export interface WorkerEvents {
  onMessage(message: FromWorker): void;
  onExit(reason: string): void;
}

/** Threads that were started ahead of need, by their entry's address. */
const spares = new Map<string, Worker>();

/** Left to itself, each thread's nursery grows to several times this, and is no faster for it. */
const resourceLimits = { maxYoungGenerationSizeMb: 24 };

function newThread(entry: URL, firstStep?: string): Worker {
  return new Worker(entry, { execArgv: [], workerData: { firstStep }, resourceLimits });
}

/**
 * Starts the thread that the next pool of this entry will need, and has it run a step meanwhile, whose result is
 * ignored. Until a pool takes it, it does not keep the program alive.
 */
export function startSpareThread(entry: URL, firstStep: string): void {
  const thread = newThread(entry, firstStep);
  const forget = (): void => void spares.delete(entry.href);
  thread.on("error", forget).on("exit", forget).unref();
  spares.set(entry.href, thread);
}

function startThread(entry: URL, { onMessage, onExit }: WorkerEvents): WorkerHandle {
  const thread = spares.get(entry.href) ?? newThread(entry);
  spares.delete(entry.href);
  thread.on("message", onMessage);
  thread.on("error", (error: Error) => onExit(error.message));
  thread.on("exit", (code) => onExit(`exit status ${code}`));
  return {
    send: (message) => thread.postMessage(message),
    setBusy: (busy) => (busy ? thread.ref() : thread.unref()),
    kill: () => void thread.terminate(),
  };
}

function startProcess(entry: URL, { onMessage, onExit }: WorkerEvents): WorkerHandle {
  // Loaded only now, since it brings the network modules and would delay the first thread.
  const { fork } = process.getBuiltinModule("node:child_process");
  // Engines print as they please. Their last words are kept only to explain a crash.
  const child = fork(entry, { serialization: "advanced", execArgv: [], stdio: ["ignore", "ignore", "pipe", "ipc"] });
  let lastWords = "";
  child.stderr?.on("data", (chunk) => {
    lastWords = (lastWords + chunk).slice(-400);
  });
  (child.stderr as Socket).unref();
  child.on("message", onMessage);
  child.on("error", (error) => onExit(error.message));
  child.on("exit", (code, signal) => onExit(`${signal ?? `exit status ${code}`} ${lastWords}`.trim()));
  return {
    send: (message) => child.send(message),
    setBusy: (busy) => {
      for (const handle of [child, child.channel]) busy ? handle?.ref() : handle?.unref();
    },
    kill: () => child.kill("SIGKILL"),
  };
}

export function startWorker(isolation: Isolation, entry: URL, events: WorkerEvents): WorkerHandle {
  return isolation === "thread" ? startThread(entry, events) : startProcess(entry, events);
}
