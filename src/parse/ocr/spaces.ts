import { median } from "../../document/numbers.ts";
import { isLetter } from "../layout/characters.ts";
import type { InkedLetter } from "./letter-boxes.ts";

/** A gap in the ink wider than this, in ems, is a space whatever the recogniser says, as between two cells. */
const CERTAIN_SPACE_EM = 0.75;
/** Full-width punctuation fills only a corner of its em, and leaves this much more of a gap. */
const WIDE_MARK_EM = 0.6;
/** Between letters, a gap is a space when it is this wide in ems, stands out from the others, and is like the line's spaces. */
const NARROWEST_SPACE_EM = 0.17;
const TIMES_USUAL_GAP = 2.2;
const SHARE_OF_USUAL_SPACE = 0.8;
/** In a line that is short enough to be one word, and in which no space was read, a gap must be wider to be one. */
const LONGEST_WORD = 20;
const LONE_SPACE_EM = 0.27;
/** Beside an operator, and between punctuation and a letter, a gap this wide is a space. Never within a number. */
const MARK_SPACE_EM = 0.25;
const SPACED_MARKS = /[±=×<>≤≥][\w.]|\w[±=×<>≤≥]|[,;:.][A-Za-z]/;
/** Chinese fonts give a number's comma or point a digit's width, and a recogniser then reads a space after it. */
const ONE_NUMBER = /^[-+(]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?\)?$/;

/** Whether each letter has a space before it. A recogniser seldom invents a space but often drops one, which the ink shows. */
export function spacesOf(letters: readonly InkedLetter[], em: number): boolean[] {
  const gaps = letters.map((letter, at) => (at === 0 ? 0 : letter.left - letters[at - 1].right));
  const alphabetic = (at: number): boolean => isLetter(letters[at].text.charCodeAt(0)) && letters[at].stroke > 0;
  const inWord = (at: number): boolean => at > 0 && alphabetic(at) && alphabetic(at - 1);
  const usualGap = median(gaps.filter((_, at) => inWord(at) && !letters[at].spaceBefore));
  const spaceGaps = gaps.filter((_, at) => inWord(at) && letters[at].spaceBefore);
  const wordGap = Math.max(
    NARROWEST_SPACE_EM * em,
    TIMES_USUAL_GAP * usualGap,
    spaceGaps.length > 0
      ? SHARE_OF_USUAL_SPACE * median(spaceGaps)
      : letters.length < LONGEST_WORD
        ? LONE_SPACE_EM * em
        : 0,
  );
  const markGap = Math.max(MARK_SPACE_EM * em, SHARE_OF_USUAL_SPACE * (median(spaceGaps) || 0));
  const text = letters.map((letter) => letter.text).join("");
  const isNumber = ONE_NUMBER.test(text);
  return letters.map((letter, at) => {
    if (at === 0 || (isNumber && /[.,]/.test(text[at - 1]) && gaps[at] < CERTAIN_SPACE_EM * em)) return false;
    const pair = letters[at - 1].text + letter.text;
    const wideMarks = pair.match(/[^\p{L}\p{N} -~±×≤≥]/gu)?.length ?? 0;
    const spacedMark = SPACED_MARKS.test(pair) && letter.stroke > 0 && letters[at - 1].stroke > 0;
    const needed = inWord(at) ? wordGap : spacedMark ? markGap : Infinity;
    return letter.spaceBefore || gaps[at] > needed || gaps[at] > (CERTAIN_SPACE_EM + wideMarks * WIDE_MARK_EM) * em;
  });
}
