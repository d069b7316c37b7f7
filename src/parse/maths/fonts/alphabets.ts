import type { Face } from "../symbol.ts";

const LATIN_FACES: Face[] = [
  "bold",
  "italic",
  "boldItalic",
  "calligraphic",
  "calligraphic",
  "fraktur",
  "blackboard",
  "fraktur",
  "sans",
  "sans",
  "sans",
  "sans",
  "mono",
];
const GREEK_FACES: Face[] = ["bold", "italic", "boldItalic", "bold", "boldItalic"];
const DIGIT_FACES: Face[] = ["bold", "blackboard", "sans", "sans", "mono"];
const GREEK = "ABΓΔEZHΘIKΛMNΞOΠPΘΣTΥΦXΨΩ∇αβγδεζηθικλμνξoπρςστυφχψω∂ϵϑϰϕϱϖ";

/** The letters that Unicode had before its maths alphabets, and left out of them. */
const LETTERLIKE: [string, Face][] = [
  ["ℎⅆⅇⅈ", "italic"],
  ["ℂℍℕℙℚℝℤ", "blackboard"],
  ["ℬℰℱℋℐℒℳℛℯℊℴ", "calligraphic"],
  ["ℭℌℨ", "fraktur"],
];

const SCRIPT_L = 0x1d4c1;

/** The plain letter and the face of a character of Unicode's maths alphabets, such as `𝐱` or `ℝ`. */
export function styledLetter(code: number): [string, Face] | undefined {
  if (code < 0x2102 || code > 0x1d7ff || (code > 0x2149 && code < 0x1d400)) return undefined;
  if (code === SCRIPT_L) return ["ℓ", "italic"];
  const character = String.fromCodePoint(code);
  const plain = character.normalize("NFKC");
  if (code >= 0x1d7ce) return [plain, DIGIT_FACES[Math.floor((code - 0x1d7ce) / 10)]];
  if (code >= 0x1d7ca) return ["ϝ", "bold"];
  if (code >= 0x1d6a8) return [GREEK[(code - 0x1d6a8) % 58], GREEK_FACES[Math.floor((code - 0x1d6a8) / 58)]];
  if (code >= 0x1d6a4) return [plain, "italic"];
  // U+1D455 is unassigned: the italic h is among the older letters.
  if (code >= 0x1d400) return [code === 0x1d455 ? "h" : plain, LATIN_FACES[Math.floor((code - 0x1d400) / 52)]];
  const face = LETTERLIKE.find(([letters]) => letters.includes(character))?.[1];
  return face && [plain, face];
}
