/** Fonts that put symbols at the codes of letters, or in Unicode's private-use area. */
import { mathsCapital } from "./glyph-names.ts";

/** Runs of characters by the code of the first; `\0` leaves a gap. */
function encoding(runs: Record<number, string>): Map<number, string> {
  const entries = Object.entries(runs).flatMap(([first, run]) =>
    Array.from(run, (text, n): [number, string] => [Number(first) + n, text]),
  );
  return new Map(entries.filter(([, text]) => text !== "\0"));
}

const SYMBOL = encoding({
  32: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
  160: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\0⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
});

const WINGDINGS = encoding({
  32: " ✏✂",
  40: "☎✆✉✉",
  69: "☜☞☝☟",
  74: "☺😐☹",
  108: "●❍■□□❑❒⬧⧫◆❖⬥⌧",
  128: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
  158: "·•▪○○○◉◎○▪☐▲✦★",
  216: "➢",
  223: "←→↑↓↖↗↙↘←→↑↓",
  239: "⇦⇨⇧⇩⬄",
  251: "✗✓☒☑",
});

const WINGDINGS_2 = encoding({ 79: "✗✓☒☑☒☒", 106: "①②③④⑤⑥⑦⑧⑨⑩", 163: "☐" });
const MT_EXTRA = encoding({ 38: "˙", 75: "…⋯⋮⋰⋱", 104: "ℏ", 108: "ℓ∓", 111: "∘", 114: "\u20d7" });

/** Adobe's private-use codes for the pieces of tall brackets and for sans-serif marks. */
const ADOBE_PRIVATE = encoding({
  63193: "©®™",
  63717: "‾⏐⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭",
});

/** Typesetters' recuts of TeX's fonts, whose glyphs are named after the Latin-1 letters that they displaced. */
const RECUT_SYMBOLS = encoding({
  33: "→",
  49: "∞∈",
  56: "∀∃",
  102: "{}⟨⟩|‖",
  112: "√",
  188: "=[",
  222: ")",
  240: "(",
  254: "+",
});
const RECUT_ITALIC = encoding({ 58: ".,</>", 64: "∂" });
/** The rest of a recut symbol font is named `C0` to `C31`, after the codes in TeX's own. */
const TEX_SYMBOLS = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻";

const PRIVATE_SYMBOLS = 0xf000;
/** Adobe's small capitals and old-style figures stand this far above the ordinary characters. */
const PRIVATE_VARIANTS = 0xf700;
const STIX_CALLIGRAPHIC_A = 0xe22d;

const isPrivateSymbol = (unicode: number): boolean => unicode >> 8 === PRIVATE_SYMBOLS >> 8;

export function isSymbolFont(name: string): boolean {
  return /^(Wingdings|Webdings|MT.?Extra|Adv(P4C4E|Greek|PSMP)|TeXCM)/i.test(name);
}

/**
 * What a known symbol font shows for a character that PDFium reads as `unicode`; undefined when that reading stands.
 * A dingbat that is not listed is nearly always a list's bullet.
 */
export function symbolText(fontName: string, unicode: number, glyphName: () => string): string | undefined {
  const code = isPrivateSymbol(unicode) || unicode < 0x100 ? unicode & 0xff : undefined;
  if (/^(Wingdings|Webdings)/i.test(fontName)) {
    if (code === undefined) return undefined;
    const table = /^Wingdings.?2/i.test(fontName) ? WINGDINGS_2 : /^Wingdings(?!.?3)/i.test(fontName) && WINGDINGS;
    return (table ? table.get(code) : undefined) ?? "•";
  }
  if (/^(AdvP4C4E74|TeXCMMathsSymbols)/.test(fontName)) {
    const [, number] = /^C(\d+)$/.exec(glyphName()) ?? [];
    return number === "138" ? "]" : (TEX_SYMBOLS[Number(number)] ?? RECUT_SYMBOLS.get(unicode));
  }
  if (/^(AdvP4C4E51|TeXCMMathsItalic)/.test(fontName)) return RECUT_ITALIC.get(unicode);
  if (/^MT.?Extra/i.test(fontName)) return MT_EXTRA.get(code ?? 0);
  const isLetter = /[A-Za-z]/.test(String.fromCharCode(unicode));
  return /^Adv(Greek|PSMP1[03])/.test(fontName) && isLetter ? SYMBOL.get(unicode) : undefined;
}

/** What a private-use character stands for, by the conventions that are widely kept; otherwise empty. */
export function privateUseText(fontName: string, unicode: number): string {
  if (isPrivateSymbol(unicode)) {
    const code = unicode & 0xff;
    if (/Symbol|^Euclid/i.test(fontName)) return SYMBOL.get(code) ?? "";
    // Word keeps a bullet's private code even where it has drawn the bullet from another font.
    return { 183: "•", 167: "▪", 216: "➢", 252: "✓" }[code] ?? "";
  }
  if (unicode > PRIVATE_VARIANTS + 0x20 && unicode <= PRIVATE_VARIANTS + 0xff) {
    return String.fromCharCode(unicode - PRIVATE_VARIANTS);
  }
  const capital = unicode - STIX_CALLIGRAPHIC_A;
  if (/^STIX/.test(fontName) && capital >= 0 && capital < 26) {
    return mathsCapital(String.fromCharCode("A".charCodeAt(0) + capital), "cal");
  }
  return ADOBE_PRIVATE.get(unicode) ?? "";
}
