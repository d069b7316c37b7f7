/** Ligatures, Arabic and Hebrew presentation forms, Kangxi radicals and compatibility ideographs. */
const PRESENTATION_FORMS = /[\ufb00-\ufdf9\ufe70-\ufefc\u2f00-\u2fd5\uf900-\ufaff\u0132\u0133]/g;

/** Radicals that fonts share with an ideograph, and that Unicode gives no decomposition. */
const RADICALS = "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻫⻬⻭⻮⻯⻰⻲⻳";
const IDEOGRAPHS = "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄斉齐歯齿竜龙亀龟";
const RADICAL = new RegExp(`[${RADICALS}]`, "g");

/** Marks of direction and of possible breaks. The zero-width joiners stay, since they change a word's spelling. */
const FORMATTING = /[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

const UNREADABLE = /[\p{Cc}\p{Co}\p{Cs}\p{Cn}\ufffd]/u;

/** One ASCII character or common ideograph, as nearly all are: there is nothing to mend. */
export function isPlain(text: string): boolean {
  const code = text.charCodeAt(0);
  return text.length === 1 && ((code > 0x20 && code < 0x7f) || (code >= 0x4e00 && code <= 0x9fff));
}

/** A glyph's text in the letters that a person would type. A soft hyphen that is drawn is a hyphen. */
export function spelt(text: string): string {
  return text
    .replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC"))
    .replace(RADICAL, (radical) => IDEOGRAPHS[RADICALS.indexOf(radical)])
    .replace(/[\u00ad\u2010\u2011]/g, "-")
    .replace(FORMATTING, "")
    .replace(/\s/g, "");
}

/** Whether text says what is printed: not empty, and with no control, private-use or unassigned character. */
export function isReadable(text: string): boolean {
  return text !== "" && !UNREADABLE.test(text);
}

export function isRightToLeft(text: string): boolean {
  return /[\u0590-\u08ff]/.test(text);
}

export function codePointsOf(text: string): number[] {
  return text.length === 1 ? [text.charCodeAt(0)] : Array.from(text, (character) => character.codePointAt(0) ?? 0);
}
