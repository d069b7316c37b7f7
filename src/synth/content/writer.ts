import { spansText } from "../../document/blocks.ts";
import type { Span } from "../../document/model.ts";
import type { Random } from "../../document/random.ts";
import type { Language } from "../specification.ts";
import { CHINESE } from "./chinese.ts";
import { ENGLISH } from "./english.ts";
import { type FormulaShape, randomLatex } from "./formulas.ts";
import { capitalised, expand, type Rules, type Topic } from "./grammar.ts";
import type { Shelf, Stock } from "./supplied.ts";

export interface WriterOptions {
  random: Random;
  language: Language;
  topic: Topic;
  /** For vertical setting: numerals and quotation marks take their upright forms. */
  vertical: boolean;
  stock: Stock;
  toTraditional: (text: string) => string;
}

const UPRIGHT_FROM = "0123456789.%“”[]";
const UPRIGHT_TO = "〇一二三四五六七八九点％「」〔〕";

/** The words of one document: supplied ones where there are any, and otherwise the grammar's. */
export class Writer {
  readonly random: Random;
  readonly chinese: boolean;
  /** Where the supplied text that was drawn came from. */
  readonly parents = new Set<string>();
  readonly #options: WriterOptions;
  readonly #english: Rules;
  readonly #rules: Rules;

  constructor(options: WriterOptions) {
    this.#options = options;
    this.random = options.random;
    this.chinese = options.language !== "en";
    this.#english = { ...ENGLISH.rules, ...ENGLISH.topics[options.topic] };
    this.#rules = this.chinese ? { ...CHINESE.rules, ...CHINESE.topics[options.topic] } : this.#english;
  }

  /** Expands the pattern of the document's language: `say("Figure {1-9}", "图{1-9}")`. */
  say(english: string, chinese: string = english): string {
    if (!this.chinese) return this.#inEnglish(english);
    const { vertical, language, toTraditional } = this.#options;
    let text = expand(chinese, this.#rules, this.random);
    if (vertical) text = text.replace(/[\d.%“”[\]]/g, (character) => UPRIGHT_TO[UPRIGHT_FROM.indexOf(character)]);
    return language === "zh-Hant" ? toTraditional(text) : text;
  }

  heading(pattern = "{heading}"): string {
    const supplied = this.supplied("heading");
    return supplied && !supplied.spans.some((span) => span.maths) ? spansText(supplied.spans) : this.say(pattern);
  }

  /** A sentence whose pattern has `¤` where a relation goes, and `§` for a quantity. */
  withMaths(pattern: string): Span[] {
    return this.say(pattern)
      .split(/([¤§])/)
      .filter(Boolean)
      .map((text) =>
        /[¤§]/.test(text) ? { text: this.latex(text === "¤" ? "inline" : "left"), maths: true } : { text },
      );
  }

  /** About `sentences` long. `maths` is the share of sentences that hold inline maths. */
  paragraph(sentences: number, maths = 0): Span[] {
    const supplied = this.supplied("paragraph");
    if (supplied) return supplied.spans;
    const mixed = this.#options.language === "mixed";
    const inEnglish = mixed && this.random.chance(0.2);
    const spans: Span[] = [];
    for (let n = 0; n < sentences; n++) {
      if (n > 0 && (inEnglish || !this.chinese)) spans.push({ text: " " });
      if (inEnglish) spans.push({ text: this.#inEnglish("{sentence}") });
      else if (this.random.chance(maths)) spans.push(...this.withMaths("{maths}"));
      else if (this.random.chance(0.04)) spans.push(...this.#emphasised());
      else spans.push({ text: mixed ? this.#glossed() : this.say("{sentence}") });
    }
    return spans;
  }

  latex(shape: FormulaShape): string {
    const supplied = shape === "display" && this.supplied("formula");
    if (supplied) return supplied.latex;
    const worded = shape === "display" && this.random.chance(this.chinese ? 0.3 : 0.05);
    return randomLatex(worded ? "worded" : shape, this.random).replace(/¤/g, () => this.say("{shortTerm}"));
  }

  supplied<S extends Shelf>(shelf: S): Stock[S][number]["content"] | undefined {
    const entries: Stock[S][number][] = this.#options.stock[shelf];
    if (entries.length === 0) return undefined;
    const { parent, content } = this.random.pick(entries);
    this.parents.add(parent);
    return content;
  }

  #inEnglish(pattern: string): string {
    return expand(pattern, this.#english, this.random).replace(/\b([Aa]) (?=[aeio]|un[^i]|ur)/g, "$1n ");
  }

  #emphasised(): Span[] {
    const mark = this.chinese || this.random.chance(0.3) ? { bold: true as const } : { italic: true as const };
    return [
      { text: this.say("{Opener}, the ", "{opener}，") },
      { text: this.say("{thing}"), ...mark },
      { text: this.say(" {past} {object}.", "{predicate}。") },
    ];
  }

  /** A Chinese sentence with an English term in it, as technical writing has. */
  #glossed(): string {
    if (this.random.chance(0.5)) return this.say("{sentence}");
    return `${this.say("", "{thing}")}（${this.#inEnglish("{term}")}）${this.say("", "{predicate}，{clause}。")}`;
  }
}

export function titleCase(text: string): string {
  return text.replace(/[a-z][\w-]{3,}/g, (word, at: number) =>
    /\w/.test(text[at - 1] ?? "") ? word : capitalised(word),
  );
}
