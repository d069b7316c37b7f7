import { PageloomError } from "../../document/errors.ts";

/** The loss-bearing tokens of an answer: its own, and the one that ends it. */
export type TokenCounter = (answer: string) => number;

const CHARACTERS_IN_TOKEN = 4;

/** Words cost a token for every four letters, and any other character but a space costs one. */
export function estimatedTokens(answer: string): number {
  const words = answer.match(/[a-z]+/gi) ?? [];
  const others = answer.replace(/[a-z ]/gi, "").length;
  return 1 + others + Math.ceil(words.join("").length / CHARACTERS_IN_TOKEN);
}

/** Counts with a model's own tokenizer, given the text of its `tokenizer.json`. */
export async function tokenCounter(json: string, name: string): Promise<TokenCounter> {
  const { Tokenizer } = await import("@huggingface/tokenizers");
  try {
    const tokenizer = new Tokenizer(JSON.parse(json), {});
    return (answer) => 1 + tokenizer.encode(answer, { add_special_tokens: false }).ids.length;
  } catch (cause) {
    throw new PageloomError("invalid-data", `${name} is not a tokenizer: ${(cause as Error).message}`, {
      hint: "Name the tokenizer.json that comes with the model.",
      cause,
    });
  }
}
