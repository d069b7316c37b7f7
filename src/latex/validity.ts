import { parseLatex } from "./katex.ts";

/** Why a formula, given without delimiters, does not compile; undefined if it does. */
export function latexError(latex: string): string | undefined {
  try {
    parseLatex(latex);
    return undefined;
  } catch (error) {
    const { rawMessage, message } = error as Error & { rawMessage?: string };
    return rawMessage ?? message;
  }
}

export function isValidLatex(latex: string): boolean {
  return latexError(latex) === undefined;
}
