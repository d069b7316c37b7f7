import { PageloomError } from "./errors.ts";

/** Such as `1-3,7,10-`. */
export const PAGE_RANGES = /^\s*[1-9]\d*\s*(?:-\s*\d*\s*)?(?:,\s*[1-9]\d*\s*(?:-\s*\d*\s*)?)*$/;

/** The numbers of the wanted pages that a document has, rising; every page when there are no `ranges`. */
export function pagesIn(ranges: string | undefined, pageCount: number): number[] {
  const bounds = (ranges ?? "1-").split(",").map((range) => {
    const [first, last = first] = range.split("-").map((end) => Number(end.trim() || Infinity));
    if (last < first) throw new PageloomError("usage", `The page range ${range.trim()} runs backwards.`);
    return { first, last };
  });
  const all = Array.from({ length: pageCount }, (_, index) => index + 1);
  const numbers = all.filter((number) => bounds.some(({ first, last }) => number >= first && number <= last));
  if (numbers.length > 0) return numbers;
  throw new PageloomError("usage", `None of the pages ${ranges} exists: the last page is ${pageCount}.`);
}
