import type { DropReason } from "../../corpus/pair.ts";
import type { Language } from "../../corpus/woven-page.ts";
import { folded } from "../../score/metrics/strict-text.ts";

const TERM = /\p{sc=Han}|\d+(?:[.,]\d+)*|(?:(?!\p{sc=Han})\p{L})+/gu;
const HAN = /\p{sc=Han}/u;

/** A shorter question names nothing to look for. */
const FEWEST_TERMS = 3;

/** A text's words and numbers in lower case. Each Chinese character is a word. */
export function termsOf(text: string): string[] {
  return folded(text).toLowerCase().match(TERM) ?? [];
}

/** Chinese questions often quote names in Latin letters, and English ones a few characters. */
function isIn(language: Language, terms: readonly string[]): boolean {
  const han = terms.filter((term) => HAN.test(term)).length;
  return language === "zh" ? han >= 2 : han < terms.length / 2;
}

export function faultOfQuestion(question: string, language: Language): DropReason | undefined {
  const terms = termsOf(question);
  if (terms.length < FEWEST_TERMS || !/[?？]/.test(question)) return "not-a-question";
  return isIn(language, terms) ? undefined : "wrong-language";
}

/** A question that offers a choice must name its answer. */
export function givesAway(question: string, answer: string): boolean {
  const [asked, given] = [question, answer].map((text) => ` ${termsOf(text).join(" ")} `);
  return asked.includes(given) && !/ or |还是|還是/.test(question);
}
