import { ANY_MATHS, collapsed, replaceEnclosed } from "./delimited.ts";
import { isVoid, readLeniently } from "./html.ts";
import { plainText } from "./plain-text.ts";

const UNWRAPPED = new Set(["thead", "tbody", "span"]);
const DROPPED_ATTRIBUTES = new Set(["style", "height", "width", "align", "class"]);
const MAX_UNWRAPPED_LENGTH = 128;

/** Matched as prefixes, as in the reference: `\simeq` becomes `～eq`. */
const GREEK_LETTER =
  /\\(?:alpha|beta|gamm?a|[dD]elta|(?:var)?(?:epsilon|phi)|eta|theta|lambda|mu|pi|rho|sigma|tau|omega)/g;
const SPELLINGS: [RegExp, string][] = [
  [/\\(?:checkmark|checked|surd)|[✓✔☑✅🗸]/gu, "√"],
  [/\\(?:times|xmark|crossmark)|[✗✘✕✖☒❌╳⨯]/gu, "×"],
  [/\\(?:varnothing|emptyset)|Ø/g, "∅"],
  [/\\sim|[∼〜]/g, "～"],
  [/\\pm/g, "±"],
  [/\\mp/g, "∓"],
  [/\\partial/g, "∂"],
  [/\\([%#&_])/g, "$1"],
];

function withPlainSymbols(text: string): string {
  let plain = text.replace(GREEK_LETTER, (command) => plainText(command.replace("gama", "gamma")).normalize("NFKC"));
  for (const [spelling, symbol] of SPELLINGS) plain = plain.replace(spelling, symbol);
  return plain;
}

function withoutMathsDelimiters(given: string): string {
  const text = given.trim();
  for (const [open, close] of ANY_MATHS) {
    if (!text.startsWith(open) || !text.endsWith(close)) continue;
    const inner = text.slice(open.length, -close.length).trim();
    if (inner && inner.length <= MAX_UNWRAPPED_LENGTH && !/[<>$]/.test(inner)) return withoutMathsDelimiters(inner);
  }
  return text;
}

export function normalisedCellText(given: string): string {
  let text = given.normalize("NFKC").replaceAll("\u200b", "");
  if (/[\\$Ø\u2200-\u301c\ud83d]/.test(text)) text = withPlainSymbols(withoutMathsDelimiters(withPlainSymbols(text)));
  return collapsed(text).replace(/^[-–−]$/, "—");
}

/** Quirk: entities come out decoded, so `&lt;x&gt;` is a tag to whatever reads this next. */
function rewritten(html: string): string {
  let output = "";
  let text = "";
  let cells = 0;
  let formulas = 0;
  const write = (tag: string): void => {
    // Quirk: each stretch of text in a cell is trimmed by itself, so `a <b>b</b>` loses its space.
    if (text) output += cells > 0 ? normalisedCellText(text) : /^[ \t]*\n[ \t\n]*$/.test(text) ? "" : text;
    output += tag;
    text = "";
  };
  readLeniently(html, {
    onopentag(name, attributes) {
      if (name === "math" && formulas++ === 0) text += `$${attributes.alttext ?? ""}$`;
      if (formulas > 0 || UNWRAPPED.has(name)) return;
      const kept = Object.keys(attributes).filter((key) => !DROPPED_ATTRIBUTES.has(key));
      const written = kept.sort().map((key) => ` ${key}="${attributes[key]}"`);
      write(`<${name === "th" ? "td" : name}${written.join("")}${isVoid(name) ? "/" : ""}>`);
      if (name === "td" || name === "th") cells++;
    },
    ontext(data) {
      if (formulas === 0) text += data;
    },
    onclosetag(name) {
      if (formulas === 0 && !UNWRAPPED.has(name) && !isVoid(name)) write(`</${name === "th" ? "td" : name}>`);
      if (formulas === 0 && (name === "td" || name === "th")) cells--;
      if (name === "math") formulas--;
    },
  });
  return output;
}

/** Empty if there is no table in it. */
export function normalisedTable(html: string): string {
  if (!/< *table/.test(html)) return "";
  const whole = rewritten(html).replaceAll("\n", "").normalize("NFKC");
  const opener = /<table\b[^>]*>/i.exec(whole);
  const inner = opener ? whole.slice(opener.index + opener[0].length, whole.lastIndexOf("</table>")) : "";
  const bare = inner.replace(/\s+/g, " ").replace(/<\/?(?:sup|sub|span|div|p)>/g, "");
  const body = replaceEnclosed(bare, [["<colgroup>", "</colgroup>"]], () => "");
  return `<html><body><table border="1" >${body}</table></body></html>`;
}
