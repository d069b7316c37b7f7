import { normalise } from "./fuzzy.ts";
import { mathsFailure, type Rendering, render } from "./maths-test.ts";
import { htmlTableCells, type LinkedCell, pipeTableCells, tableFailure } from "./table-test.ts";
import type { Failure, OlmocrTest } from "./tests.ts";
import { baselineFailure, footnoteFailure, formatFailure, orderFailure, presenceFailure } from "./text-tests.ts";

/** For each of a page's tests, why its Markdown fails it, or undefined where it passes. */
export function runOlmocrTests(tests: readonly OlmocrTest[], markdown: string): Failure[] {
  const normalised = normalise(markdown);
  let htmlCells: LinkedCell[] | undefined;
  let allCells: LinkedCell[] | undefined;
  const renderings = new Map<string, Rendering | undefined>();
  const rendered = (latex: string): Rendering | undefined => {
    if (!renderings.has(latex)) renderings.set(latex, render(latex));
    return renderings.get(latex);
  };
  const failureOf = (test: OlmocrTest): Failure => {
    switch (test.type) {
      case "present":
      case "absent":
        return presenceFailure(test, normalised);
      case "order":
        return orderFailure(test, normalised);
      case "table":
        htmlCells ??= htmlTableCells(markdown);
        allCells ??= [...pipeTableCells(markdown), ...htmlCells];
        return tableFailure(test, test.ignore_markdown_tables ? htmlCells : allCells);
      case "math":
        return mathsFailure(test, markdown, rendered);
      case "baseline":
        return baselineFailure(test, markdown);
      case "format":
        return formatFailure(test, markdown);
      case "footnote":
        return footnoteFailure(test, markdown);
    }
  };
  return tests.map(failureOf);
}
