/** What a jump line says. */
export interface Jump {
  /** `to` ends a part of an article, and `from` opens a later one. */
  direction: "to" | "from";
  /** The page as printed, in capitals and Arabic digits: `A12`, `4`. None for "next page" and the like. */
  page?: string;
  /** The word that heads the other part, in capitals, as in "See BUDGET on A4". */
  keyword?: string;
  /** Whether the text is the jump line and nothing else. */
  isWhole: boolean;
}

const PAGE = String.raw`(?<page>[A-Z]{0,2}-?\d{1,3}[A-Z]?)\b`;
const NEARBY = "(?:the )?(?:next|following|previous|preceding|front|back|last|first|prior) page|page one|overleaf";
const WHERE = String.raw`(?:(?:(?:page|pg?\.?) ?)?${PAGE}(?:,? col(?:umn|\.)? ?\d)?|${NEARBY})`;
const KEYWORD = String.raw`(?<keyword>\p{Lu}[\p{Lu}’' -]{1,24}?)`;
/** Brackets mark a jump line well enough that its keyword need not be in capitals. */
const BRACKETED_KEYWORD = String.raw`(?<keyword>\p{Lu}[\p{L}’' -]{1,24})`;
const EDITION = String.raw`第?\s*(?<page>[A-Z]?\s*\d{1,3}|[〇一二三四五六七八九十]{1,3})\s*[版页頁]`;

const FORMS: [Jump["direction"], RegExp][] = [
  ["to", new RegExp(String.raw`\b(?:continue[ds]|cont(?:['’]?d|\.)\.?) ?(?:on|to) ?${WHERE}`, "iu")],
  ["to", new RegExp(String.raw`\b(?:please )?turn to ${WHERE}`, "iu")],
  [
    "to",
    new RegExp(
      String.raw`\b(?:(?:Please s|PLEASE S|S)(?:ee|EE)) ${KEYWORD}(?:,| on| ON)? (?:Page |PAGE |page )?${PAGE}`,
      "u",
    ),
  ],
  ["to", new RegExp(String.raw`\[See ${BRACKETED_KEYWORD}, ${PAGE}`, "u")],
  ["from", new RegExp(String.raw`\[${BRACKETED_KEYWORD}, from ${PAGE}`, "u")],
  ["from", new RegExp(String.raw`\b(?:continue[ds]|cont(?:['’]?d|\.)\.?) ?from ?${WHERE}`, "iu")],
  ["from", new RegExp(`^(?:${KEYWORD},? )?(?:From|FROM|from) (?:Page |PAGE |page )?${PAGE}$`, "u")],
  ["to", new RegExp(String.raw`(?:下[转轉]|[转轉]至?)\s*${EDITION}`, "u")],
  ["from", new RegExp(String.raw`(?:上接|[紧緊]接|接自?)\s*${EDITION}`, "u")],
];

/** A jump line is at the very start or end of a text, so no more of it than this is searched. */
const REACH = 70;
const CLUE = /^.?(?:cont|please|turn|see|from)|from (?:page )?\w{1,4}\]?$|[版页頁].?$/i;
const DIGITS = "〇一二三四五六七八九";

function pageName(printed: string): string {
  const name = printed.replace(/[\s-]/g, "").toUpperCase();
  if (/\d/.test(name)) return name;
  const positional = name.replace(/^十/, "一十").replace(/十$/, "〇").replace("十", "");
  return Array.from(positional, (numeral) => DIGITS.indexOf(numeral)).join("");
}

/**
 * The jump line that a text is, ends with (`to`) or starts with (`from`). Chinese papers set them in brackets within
 * the paragraph. `only` looks for one direction, since a short part can have both.
 */
export function jumpOf(text: string, only?: Jump["direction"]): Jump | undefined {
  const isBare = (part: string): boolean => !/[\p{L}\d]/u.test(part);
  for (const [direction, form] of FORMS) {
    if (only && only !== direction) continue;
    const end = (direction === "to" ? text.slice(-REACH) : text.slice(0, REACH)).normalize("NFKC");
    const match = form.exec(end);
    if (!match) continue;
    const [opens, closes] = [end.slice(0, match.index), end.slice(match.index + match[0].length)].map(isBare);
    if (!(direction === "to" ? closes : opens)) continue;
    const { page, keyword } = match.groups ?? {};
    const isWhole = opens && closes && text.length <= REACH;
    return {
      direction,
      ...(page && { page: pageName(page) }),
      ...(keyword && { keyword: keyword.toUpperCase() }),
      isWhole,
    };
  }
  return undefined;
}

/** Whether a text is a jump line and nothing else. This is asked of every line, so most are turned away at a glance. */
export const isJumpLine = (text: string): boolean =>
  text.length < REACH && CLUE.test(text) && jumpOf(text)?.isWhole === true;
