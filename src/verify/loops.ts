/** A repeated unit may be as long as a paragraph. */
const LONGEST_UNIT = 2000;

/** Characters that are kept in view, and that arrive between two looks. */
const WINDOW = 16_000;
const STRIDE = 64;

/** DocTags' coordinates, which drift while a model repeats a block. */
const LOCATION = /<loc_\d+>/g;

const TABLE_MARKUP = /<(?:t[dhr]\b|[felux]cel>|nl>)|\||&/;

/**
 * How many characters of one unit, over and over, no real page has. Blank forms and matrices of zeros repeat their
 * cells for long, and leaders their dots.
 */
function longestRun(unit: string): number {
  const printed = unit.replace(/<[^<>]*>/g, "");
  if (TABLE_MARKUP.test(unit) || (printed !== unit && !printed.trim())) return Math.max(8000, 6 * unit.length);
  return /[\p{L}\p{N}]/u.test(printed) ? Math.max(600, 5 * unit.length) : 1200;
}

/** Whether a text ends in one unit repeated more often than a page could print it. */
export function endsInLoop(answer: string): boolean {
  const text = answer
    .slice(-WINDOW)
    .replace(/<[\w/]*$/, "")
    .replace(LOCATION, "");
  const last = text.length - 1;
  for (let period = 1; period <= LONGEST_UNIT && 2 * period <= text.length; period++) {
    let repeated = 0;
    while (repeated + period <= last && text.charCodeAt(last - repeated) === text.charCodeAt(last - repeated - period))
      repeated++;
    if (repeated < period) continue;
    // From the start of a tag, if the unit has one, so that no half tag passes for a word.
    const twice = text.slice(-2 * period);
    const start = Math.max(0, twice.indexOf("<"));
    if (repeated + period >= longestRun(twice.slice(start, start + period))) return true;
    // Any other period that fits in this run is a multiple of this one.
    period = Math.max(period, repeated - period);
  }
  return false;
}

/** Takes a stream piece by piece, and returns true once it has fallen into a loop. */
export function loopWatcher(): (piece: string) => boolean {
  let [tail, unseen] = ["", 0];
  return (piece) => {
    tail += piece;
    unseen += piece.length;
    if (unseen < STRIDE) return false;
    [tail, unseen] = [tail.slice(-WINDOW), 0];
    return endsInLoop(tail);
  };
}
