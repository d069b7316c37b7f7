import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { PageloomError } from "../../document/errors.ts";
import { type ChatOptions, Outage } from "../chat/client.ts";
import type { Endpoint } from "../chat/endpoint.ts";
import { type ChatAnswer, type ChatRequest, totalUsage, type Usage } from "../chat/messages.ts";
import type { SetupOptions } from "./environment.ts";
import { answersTo, type Question, type Sampling } from "./runner.ts";

/** Questions put at once. Each token of a batch costs little more than one question's. */
export const BATCH = 8;

/** Time for the pages under way to add their questions to a batch. */
const GATHERING_MS = 50;

const DEFAULT_TOKENS = 8192;

interface Waiting {
  question: Question;
  sampling: Sampling;
  /** Questions of one kind have answers of like length, and a batch takes as long as its longest. */
  kind: string;
  options: SetupOptions;
  resolve(answer: ChatAnswer): void;
  reject(reason: unknown): void;
}

const waiting = new Set<Waiting>();
let draining = false;

/** Loading a model takes long, so the one that is loaded answers all that it can first. */
async function drain(): Promise<void> {
  let loaded: string | undefined;
  for (draining = true; waiting.size > 0;) {
    await sleep(GATHERING_MS);
    const all = [...waiting];
    const first = all.find(({ sampling }) => sampling.weights === loaded) ?? all[0];
    const batch = all
      .filter(({ kind, options }) => kind === first.kind && options.signal === first.options.signal)
      .slice(0, BATCH);
    loaded = first.sampling.weights;
    for (const each of batch) waiting.delete(each);
    const answers = answersTo(
      batch.map(({ question }) => question),
      first.sampling,
      first.options,
    );
    await Promise.all(batch.map(({ resolve, reject }, at) => answers.then((all) => resolve(all[at]), reject)));
  }
  draining = false;
}

function questionOf({ system, parts }: ChatRequest): Question {
  const [picture, ...more] = parts.filter((part) => typeof part !== "string");
  if (!picture || more.length > 0)
    throw new PageloomError("usage", "A model that Pageloom runs itself is asked about one picture at a time.", {
      hint: "Serve it, and name its url in the settings.",
    });
  const user = { role: "user", content: parts.map((part) => (typeof part === "string" ? part : "<image>")).join("") };
  return { turns: system ? [{ role: "system", content: system }, user] : [user], picture: picture.bytes };
}

/** A folder of weights, which the endpoint's `file:` address names, answering as a chat server would. */
export class LocalChat {
  usage: Usage = totalUsage([]);
  readonly #endpoint: Endpoint;
  readonly #onNotice: SetupOptions["onNotice"];

  constructor(endpoint: Endpoint, onNotice?: SetupOptions["onNotice"]) {
    this.#endpoint = endpoint;
    this.#onNotice = onNotice;
  }

  async model(): Promise<string> {
    return fileURLToPath(this.#endpoint.url);
  }

  async complete(request: ChatRequest, { signal }: ChatOptions = {}): Promise<ChatAnswer> {
    const { temperature = 0, seed = 0 } = request;
    const maxTokens = this.#endpoint.maxTokens ?? request.maxTokens ?? DEFAULT_TOKENS;
    const [question, sampling] = [questionOf(request), { weights: await this.model(), maxTokens, temperature, seed }];
    const answer = await new Promise<ChatAnswer>((resolve, reject) => {
      const kind = JSON.stringify([sampling, question.turns]);
      waiting.add({ question, sampling, kind, options: { signal, onNotice: this.#onNotice }, resolve, reject });
      if (!draining) void drain();
    }).catch((cause) => {
      if (cause.code !== "worker-crashed") throw cause;
      throw new Outage("endpoint-failed", `${sampling.weights} gave no answer. ${cause.message}`, {
        hint: "Check that the folder holds a whole vision-language model, and that it fits in memory.",
      });
    });
    this.usage = totalUsage([this.usage, answer.usage]);
    return answer;
  }
}
