import { maxBy } from "../../document/collections.ts";

const LETTERS = {
  latin: /\p{sc=Latin}/gu,
  han: /\p{sc=Han}/gu,
  kana: /[\p{sc=Hiragana}\p{sc=Katakana}]/gu,
  hangul: /\p{sc=Hangul}/gu,
  cyrillic: /\p{sc=Cyrillic}/gu,
  greek: /\p{sc=Greek}/gu,
  arabic: /\p{sc=Arabic}/gu,
  hebrew: /\p{sc=Hebrew}/gu,
  devanagari: /\p{sc=Devanagari}/gu,
  thai: /\p{sc=Thai}/gu,
};

export type Script = keyof typeof LETTERS;
export const SCRIPTS = Object.keys(LETTERS) as Script[];

/** How many letters one character stands for. Kana count most, since Japanese has many Han characters too. */
const WORTH: Partial<Record<Script, number>> = { han: 3, hangul: 3, kana: 9 };

/** The script that most of a text is written in; undefined if it has no letter of these. */
export function scriptOf(text: string): Script | undefined {
  const amountOf = (script: Script): number => (text.match(LETTERS[script])?.length ?? 0) * (WORTH[script] ?? 1);
  const most = maxBy(SCRIPTS, amountOf) as Script;
  return amountOf(most) > 0 ? most : undefined;
}
