import { maxBy } from "../../document/collections.ts";
import { PageloomError } from "../../document/errors.ts";
import { ChatClient } from "../../io/chat/client.ts";
import type { ChatAnswer, ChatRequest } from "../../io/chat/messages.ts";
import { sha256 } from "../../io/files.ts";
import { LocalChat } from "../../io/python/local-chat.ts";
import { loopWatcher } from "../../verify/loops.ts";
import { breakdownOf, type Defect } from "./defects.ts";
import type { Desk } from "./desk.ts";
import type { Decoded, Dialect, Skill } from "./dialect.ts";
import { dialectOf } from "./dialects.ts";
import type { Picture } from "./pictures.ts";
import type { ServedSettings } from "./settings.ts";

/** The same question at temperature 0 would get the same answer, so each further attempt is warmer. */
export const WARMING = 0.3;

/** End tokens, which a server that keeps special tokens leaves in the text. */
const END_TOKEN =
  /(?:<\|(?:im_end|endoftext|end_of_text|endofassistant|user)\|>|<｜end▁of▁sentence｜>|<end_of_utterance>|<\/s>)$/;

/** A reasoning model's thoughts, from a server that does not set them apart. */
const THOUGHTS = /^\s*<think>.*?<\/think>\s*/s;

/** An answer, decoded and checked. */
export interface Outcome extends Decoded {
  text: string;
  defects: Defect[];
}

export interface ModelOptions {
  /** The model is being measured: its first answer stands, with its defects recorded. */
  raw?: boolean;
  signal?: AbortSignal;
  onNotice?: (message: string) => void;
}

function decoded(skill: Skill, text: string, picture: Picture): Decoded {
  try {
    return skill.read(text, picture);
  } catch (error) {
    if (error instanceof PageloomError && error.code === "limit-exceeded") return { contents: [], malformed: true };
    throw error;
  }
}

/** A defect of the whole answer weighs more than any number in single blocks. */
function meritOf({ defects }: Outcome): number {
  return defects.some(({ content }) => !content) ? -Infinity : -defects.length;
}

/** A document model behind an endpoint. */
export class Model {
  readonly name: string;
  readonly dialect: Dialect;
  readonly client: Pick<ChatClient, "model" | "complete" | "usage">;
  readonly raw: boolean;
  readonly #settings: ServedSettings;
  readonly #signal: AbortSignal | undefined;

  constructor(name: string, settings: ServedSettings, { raw = false, signal, onNotice }: ModelOptions = {}) {
    this.name = name;
    this.dialect = dialectOf(settings);
    this.client = settings.url.startsWith("file:") ? new LocalChat(settings, onNotice) : new ChatClient(settings);
    this.raw = raw;
    this.#settings = settings;
    this.#signal = signal;
  }

  /** What its readings rest on. Two servers of one model, or a model and its fine-tuned copy, make the same mistakes. */
  async witness(): Promise<string> {
    const { witness, dialect } = this.#settings;
    return witness ?? (dialect === "general" ? await this.client.model(this.#signal) : dialect);
  }

  /** One raw answer, with the tokens around it taken off. */
  async complete(desk: Pick<Desk, "answer">, request: ChatRequest): Promise<ChatAnswer> {
    const parts = request.parts.map((part) => (typeof part === "string" ? part : sha256(part.bytes)));
    const answer = await desk.answer({ ...request, parts, schema: undefined }, () =>
      this.client.complete(request, { signal: this.#signal, stopWhen: loopWatcher }),
    );
    return { ...answer, text: answer.text.replace(THOUGHTS, "").trimEnd().replace(END_TOKEN, "") };
  }

  /** Asks until an answer has no defect, and failing that gives the best. An outage is thrown, and is no defect. */
  async ask(
    desk: Desk,
    skill: Skill,
    picture: Picture,
    check: (decoded: Decoded) => Defect[] = () => [],
  ): Promise<Outcome> {
    const outcomes: Outcome[] = [];
    for (let attempt = 0; attempt < (this.raw ? 1 : this.#settings.attempts); attempt++) {
      const answer = await this.complete(desk, this.#requestFor(skill, picture, attempt));
      const read = decoded(skill, answer.text, picture);
      const breakdown = breakdownOf(answer, read);
      const outcome = { ...read, text: answer.text, defects: breakdown ? [breakdown] : check(read) };
      if (outcome.defects.length === 0) return outcome;
      outcomes.push(outcome);
    }
    return maxBy(outcomes, meritOf) as Outcome;
  }

  #requestFor(
    { prompt, temperature = 0, maxTokens, schema, body }: Skill,
    picture: Picture,
    attempt: number,
  ): ChatRequest {
    const { system, textFirst, imageMarker = "" } = this.dialect;
    const parts = textFirst ? [prompt, picture] : [picture, imageMarker + prompt];
    if (attempt === 0) return { system, parts, temperature, maxTokens, schema, body };
    const sampling = { ...body, top_k: undefined, top_p: undefined };
    return {
      system,
      parts,
      temperature: Math.min(1, temperature + attempt * WARMING),
      seed: attempt,
      maxTokens,
      schema,
      body: sampling,
    };
  }
}
