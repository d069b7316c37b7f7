import { escapeHtml } from "./write.ts";

/** Markup that is known to be safe. Anything else put into an `html` template is text. */
export class Html {
  readonly markup: string;

  constructor(markup: string) {
    this.markup = markup;
  }
}

export type Fragment = Html | string | number | false | null | undefined | readonly Fragment[];

function markupOf(fragment: Fragment): string {
  if (fragment instanceof Html) return fragment.markup;
  if (Array.isArray(fragment)) return fragment.map(markupOf).join("");
  return fragment || fragment === 0 ? escapeHtml(String(fragment)) : "";
}

/** A template tag that escapes every value except other `html` results. Lists are joined; false and null vanish. */
export function html(literals: TemplateStringsArray, ...values: Fragment[]): Html {
  return new Html(literals.reduce((markup, literal, n) => markup + markupOf(values[n - 1]) + literal));
}
