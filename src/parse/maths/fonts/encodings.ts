import { BRACE_ENDS, LEFT_HOOK, MAPS_TAIL, NEGATION, RIGHT_HOOK } from "../geometry/pieces.ts";

// What the character codes of maths fonts stand for, where a PDF has no Unicode for them. Each table runs from code 0,
// sixteen codes to a row; `�` is a code that is unused or has no LaTeX.

export const TEX_ITALIC =
  "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵ" +
  "ζηθικλμνξπρστυϕχ" +
  `ψωεϑϖϱςφ↼↽⇀⇁${LEFT_HOOK}${RIGHT_HOOK}▷◁` +
  "0123456789.,</>⋆" +
  "∂ABCDEFGHIJKLMNO" +
  "PQRSTUVWXYZ♭♮♯⌣⌢" +
  "ℓabcdefghijklmno" +
  "pqrstuvwxyzıȷ℘\u20d7�";

export const TEX_SYMBOLS =
  "-⋅×*÷⋄±∓⊕⊖⊗⊘⊙◯∘∙" +
  "≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻" +
  "←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝" +
  `′∞∈∋△▽${NEGATION}${MAPS_TAIL}∀∃¬∅ℜℑ⊤⊥` +
  "ℵABCDEFGHIJKLMNO" +
  "PQRSTUVWXYZ∪∩⊎∧∨" +
  "⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀" +
  "√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";

export const TEX_EXTENSION =
  "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\" +
  "()()[]⌊⌋⌈⌉{}⟨⟩/\\" +
  "()[]⌊⌋⌈⌉{}⟨⟩/\\/\\" +
  "⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐" +
  "⎝⎠⎜⎟⟨⟩⨆⨆∮∮⨀⨀⨁⨁⨂⨂" +
  "∑∏∫⋃⋂⨄⋀⋁∑∏∫⋃⋂⨄⋀⋁" +
  "∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}" +
  `√√√√⎷⏐⏐‖↑↓${BRACE_ENDS}⇑⇓`;

export const MATH_DESIGN_EXTENSION =
  `${TEX_EXTENSION}(((⟦⟦⟦⟦⟦⟦⟦)))⟧⟧⟧` +
  "⟧⟧⟧⟧[[[]]]⌊⌊⌊⌋⌋⌋" +
  "⌈⌈⌈⌉⌉⌉{{{}}}⟨⟨⟨�" +
  "������⟩⟩⟩⟦⟧�����" +
  "///\\\\\\√√√�������" +
  "��ˆˆˆˆˆˆˆˆˆˆ˜˜˜˜" +
  "˜˜˜˜˜˜";

export const AMS_A =
  "⊡⊞⊠□■⋅◊⧫↻↺⇌⇋⊟⊩�⊨" +
  "↠↞⇇⇉��↾⇂↿�↣�⇆⇄��" +
  "⇝����≳≳⪆⊸∴∵≑≜≲≲⪅" +
  "����≼≦⩽≶‵-≓≒≽≧⩾≷" +
  "⊏⊐⊳⊲⊵⊴★�▼▷◁→←△▲▽" +
  "�����¥��✓⊻⊼�∠∡∢∝" +
  "⌣⌢⋐⋑⋓⋒⋏⋎⋋⋌⫅���⋘⋙" +
  "⌜⌝��⋔∔∽�⌞⌟�∁⊺⊚⊛⊖";

export const AMS_B =
  "��≰≱≮≯����≰≱����" +
  "������������≁≇/\\" +
  "⊊⊋��⫋�⫋�⊊⊋⊈⊉∦∤∤∦" +
  "⊬�⊭������↛�⇏⇎��∅" +
  "∄ABCDEFGHIJKLMNO" +
  "PQRSTUVWXYZˆˆ˜˜�" +
  "������℧ð�ℶℷ���⋉⋊" +
  "|‖∖∼≈≊��↶↷ϝϰkℏℏ�";

export const MATH_DESIGN_A = `∈∋∉${"�".repeat(46)}1${AMS_B.slice(0x32)}${AMS_A}`;

/** The third symbol font of the TX, PX and KP families. */
export const TX_SYMBOLS_C =
  "�������◯∙‖‖∦∦���" +
  "�≐���������≅����" +
  "������������≠�≢≁" +
  "≉⊄⊅��≉������∉∌��" +
  "��≔≕������������" +
  "��������������◊⧫" +
  "����������������" +
  "��������⊤⊥�⇝��⟦⟧";

export const TX_EXTENSION_A = `������⊓⊓∯∯∮∮∮∮∮∮××⟦⟧⟦⟧⟦⟧⟦⟧������⏞∬∬∭∭${"�".repeat(6)}∮∮∮∮`;

export const ESINT = "�∫∫∬∬∭∭����∮∮∯∯";

/** Fourier and the AMS fonts repeat codes 0 to 32 from 161 on, skipping 171 and 172. */
export function withHighCodes(table: string): string {
  return `${table.padEnd(0xa1, "�")}${table.slice(0, 10)}��${table.slice(10, 0x21)}${table[0x7f]}`;
}

const LATIN = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const GREEK = "αβγδεζηθικλμνξoπρςστυφχψω∂ϵϑϰϕϱϖ";
const italic = (letters: string): string[] =>
  Array.from(letters, (_, at) => String.fromCodePoint((letters === LATIN ? 0x1d434 : 0x1d6fc) + at));

/** Printer drivers write Cambria Math's glyph numbers in place of Unicode: the first number of each run, and the run. */
const CAMBRIA_RUNS: [number, Iterable<string>][] = [
  [0x723, italic(LATIN)],
  [0x7d9, italic(GREEK)],
  [0xb34, "0123456789+-="],
  [0xb45, LATIN],
  [0xbba, italic(LATIN)],
  [0xc08, italic(GREEK)],
  [0xd45, "+-±×"],
  [0xd4c, "=�≈<>≤≥"],
  [0xd5b, "{{{{}}}}[[[[]]]](((())))"],
  [0xda5, "√√√√√√"],
  [0xdb1, "∫"],
  [0xdcd, "∑"],
  [0xdd1, "∏"],
  [0xe2b, "|||‖‖‖"],
  [0x123a, "(){}[]()[]{}()[]{}()[]{}"],
];

export const CAMBRIA_GLYPHS: ReadonlyMap<number, string> = new Map(
  CAMBRIA_RUNS.flatMap(([first, run]) => Array.from(run, (text, at): [number, string] => [first + at, text])),
);
