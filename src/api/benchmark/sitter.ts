import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { PageloomError } from "../../document/errors.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import { Outage } from "../../io/chat/client.ts";
import { type ChatImage, unfenced } from "../../io/chat/messages.ts";
import { sha256 } from "../../io/files.ts";
import { Model } from "../../parse/served/model.ts";
import type { ServedSettings } from "../../parse/served/settings.ts";
import type { AnyParserSpec } from "../load-parser.ts";
import { type ParseOptions, parse } from "../parse.ts";
import { askForJson } from "../served/ask.ts";
import type { Replies } from "./replies.ts";
import { answerIn, questionRequest, type Reply, transcriptionRequest } from "./requests.ts";

/** A model or a parser that sits the benchmark. Pictures are given by their paths. */
export interface Sitter {
  /** How many pages keep it busy. */
  width: number;
  transcribe(picture: string, language: string | undefined): Promise<string>;
  /** Only a chat model takes questions. Undefined when no attempt gave a reply that could be read. */
  answer?(pictures: readonly string[], question: string, language: string | undefined): Promise<Reply | undefined>;
}

export const PICTURE_TYPES: Record<string, ChatImage["type"] | undefined> = {
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".png": "image/png",
  ".webp": "image/webp",
};

async function pictureAt(path: string): Promise<ChatImage> {
  return { type: PICTURE_TYPES[extname(path).toLowerCase()] as ChatImage["type"], bytes: await readFile(path) };
}

function chatSitter(name: string, settings: ServedSettings, replies: Replies, { signal }: ParseOptions): Sitter {
  const model = new Model(name, settings, { signal });
  return {
    width: settings.concurrency,
    async transcribe(picture, language) {
      const { text } = await model.complete(replies, transcriptionRequest(await pictureAt(picture), language));
      return unfenced(text, ["", "text", "markdown"]);
    },
    async answer(pictures, question, language) {
      const request = questionRequest(await Promise.all(pictures.map(pictureAt)), question, language);
      const reply = await askForJson(model, replies, request, settings.attempts);
      return reply && answerIn(reply);
    },
  };
}

/** A document model is asked in its own dialect, and its first answer stands. */
function parserSitter(spec: AnyParserSpec, replies: Replies, options: ParseOptions): Sitter {
  async function read(picture: string): Promise<string> {
    const document = await parse(picture, { ...options, parser: spec.name, raw: true, onProgress: undefined });
    const [{ status, problems, blocks }] = document.pages;
    if (status === "ok" || (status === "degraded" && blocks.length > 0))
      return toMarkdown(document, { plain: true, furniture: "keep" });
    const [{ code, message, hint }] = problems;
    throw code === "endpoint-failed"
      ? new Outage(code, message, { hint })
      : new PageloomError("unreadable", message, { hint });
  }
  return {
    width: "settings" in spec ? spec.settings.concurrency : (options.jobs ?? availableParallelism()),
    transcribe: async (picture) => replies.answer(sha256(await readFile(picture)), () => read(picture)),
  };
}

export function takesQuestions(spec: AnyParserSpec): spec is AnyParserSpec & { kind: "served" } {
  return spec.kind === "served" && spec.settings.dialect === "general";
}

export function sitterOf(spec: AnyParserSpec, replies: Replies, options: ParseOptions): Sitter {
  return takesQuestions(spec)
    ? chatSitter(spec.name, spec.settings, replies, options)
    : parserSitter(spec, replies, options);
}
