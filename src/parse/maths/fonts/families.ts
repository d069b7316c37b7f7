import type { Font } from "../../../document/sheet.ts";
import type { Face } from "../symbol.ts";
import * as codes from "./encodings.ts";

/** What a font's name says about the maths set in it. */
export interface Family {
  /** `maths` fonts are used for nothing else. Word also takes bullets and the odd Greek letter from `symbol` ones. */
  use: "text" | "maths" | "symbol";
  /** Of its plain Latin letters. */
  face: Face;
  /** The characters of its raw codes. */
  encoding?: string;
}

/** The first pattern that matches a font's name decides. */
const FAMILIES: [RegExp, Face, string?][] = [
  [/^MathDesign.*Extension/i, "roman", codes.MATH_DESIGN_EXTENSION],
  [/^MathDesign.*SymbolA/i, "blackboard", codes.MATH_DESIGN_A],
  [/^r?[tp]xb?exa|--M-Exa/i, "roman", codes.TX_EXTENSION_A],
  [/^esint/i, "roman", codes.ESINT],
  [
    /^(cm|eu|lm|n?[tp]xb?|mt2?|zeu)exs?(?![a-z])|Math-?Extension|--M-Ex|^BLEX/i,
    "roman",
    codes.withHighCodes(codes.TEX_EXTENSION),
  ],
  [/^[tp]xb?syc|--M-Syc/i, "roman", codes.TX_SYMBOLS_C],
  [/^msam|^[tp]xb?sya|--M-Sya/i, "roman", codes.withHighCodes(codes.AMS_A)],
  [/^msbm|^[tp]xb?sy[bm]|--M-Syb|^MathDesign.*SymbolB/i, "blackboard", codes.withHighCodes(codes.AMS_B)],
  [
    /^(cmb?|cmbr|lm|n?[tp]xb?|mt2?)sy|Math-?Symbols|--M-Sy|^MathDesign.*Symbol/i,
    "calligraphic",
    codes.withHighCodes(codes.TEX_SYMBOLS),
  ],
  [/^r?[tp]xb?mia|^euf[mb]|Fraktur/i, "fraktur", codes.TEX_ITALIC],
  [
    /^eus[mb]|^rsfs|Math-?(Calligraphy|Script)|^BOONDOX.*Cal|^KaTeX_(Cal|Script)|^MathJax_(Cal|Script)/i,
    "calligraphic",
  ],
  [/^bbm|^dsrom|^bbold|Blackboard|^(KaTeX|MathJax)_AMS/i, "blackboard"],
  [
    /^cmmib|^eurb|^r?[tp]xbmi|^NewTXBMI|MathItalic\d*-Bold|--M-.*(Bold|Medium).*Italic|_Math-BoldItalic/i,
    "boldItalic",
    codes.TEX_ITALIC,
  ],
  [
    /^(cm|cmbr|r?[tp]x|r?mt2?|New[TP]X)mi|^eurm|Math-?(Italic|Letters)|--M-.*Italic|_Math-Italic/i,
    "italic",
    codes.withHighCodes(codes.TEX_ITALIC),
  ],
  [/Math(?!ematica|ias|ild)|--M-|^MnSymbol|^r[tp]xr$|^stmary|^lasy|^TeX-math|^(KaTeX|MathJax)_(Main|Size)/, "roman"],
];

const SYMBOL = /^(Symbol(MT)?|StandardSym\w*|Euclid-?Symbol|OpenSymbol)(?![a-z])|^MT-?Extra/i;

function plainFace({ bold, italic, monospace }: Font): Face {
  if (monospace) return "mono";
  if (italic) return bold ? "boldItalic" : "italic";
  return bold ? "bold" : "roman";
}

/** The rows of `FAMILIES` by font name, since a document names the same few fonts on every page. */
const matches = new Map<string, (typeof FAMILIES)[number] | undefined>();
const MOST_REMEMBERED = 2000;

export function familyOf(font: Font): Family {
  const { name } = font;
  if (matches.size > MOST_REMEMBERED) matches.clear();
  if (!matches.has(name))
    matches.set(
      name,
      FAMILIES.find(([pattern]) => pattern.test(name)),
    );
  const known = matches.get(name);
  if (!known) return { use: SYMBOL.test(name) ? "symbol" : "text", face: plainFace(font) };
  const [, face, encoding] = known;
  return { use: "maths", face: face === "roman" ? plainFace(font) : face, encoding };
}
