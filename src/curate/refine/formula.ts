import type { LocatedError } from "../../corpus/refinements.ts";
import {
  type Box,
  boxAround,
  centreY,
  grown,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import type { Formula } from "../../document/model.ts";
import { formulaGlyphs } from "../../latex/glyphs.ts";
import { formulaSymbols } from "../../latex/symbols.ts";
import { MOST_SYMBOLS } from "../../parse/maths/geometry/read.ts";
import type { Face } from "../../parse/maths/symbol.ts";
import { doubt, fault } from "./findings.ts";
import { layoutErrors, type Setting, type Sign } from "./formula-layout.ts";
import type { Mark, Print } from "./print.ts";

/** In ems: no bar is thicker, and a root's sign is about this wide. */
const THICKEST_BAR = 0.15;
const ROOT_WIDTH = 0.85;

/** In ems, the gaps within a formula. */
const ADJOINING = { beside: 0.6, over: 0.25 };

/** The alphabets that make another symbol of a letter, as `formulaSymbols` names them. */
const ALPHABETS: Partial<Record<Face, string>> = {
  blackboard: "double-struck",
  calligraphic: "script",
  fraktur: "fraktur",
};

/** It starts with the accents, which fonts give in several forms. */
const spellings = new Map(
  Object.entries({
    "\u0302": "^",
    "\u0303": "~",
    "\u0304": "¯",
    "¯": "¯",
    ˉ: "¯",
    ˆ: "^",
    "\u0307": "˙",
    "\u0308": "¨",
  }),
);

/** One spelling for characters that print alike. */
function spelt(text: string): string {
  if (!spellings.has(text)) {
    const plain = /[\p{L}\w^~\\{}$%#&√]/u.test(text) ? undefined : formulaSymbols(`\\text{${text}}`)?.join("");
    spellings.set(text, plain || text);
  }
  return spellings.get(text) as string;
}

/** An ellipsis is one glyph in some fonts and three in others. */
function signsOf(sign: Sign): Sign[] {
  if (!/[⋯…]/.test(sign.text)) return [{ ...sign, text: spelt(sign.text) }];
  const third = widthOf(sign) / 3;
  const dot = { ...sign, text: sign.text === "⋯" ? "·" : "." };
  return [0, 1, 2].map((n) => ({ ...dot, left: sign.left + n * third, right: sign.left + (n + 1) * third }));
}

/** Undefined if it has drawn parts other than bars and roots, such as a tall brace, which cannot be compared. */
function typeset(latex: string, symbols: readonly string[]): Setting | undefined {
  const glyphs = formulaGlyphs(latex) ?? [];
  const drawn = glyphs.filter(({ text }) => !text);
  const roots = drawn.filter((glyph) => heightOf(glyph) > THICKEST_BAR);
  if (roots.length !== symbols.filter((symbol) => symbol === "\\sqrt{").length) return undefined;
  const joint = (root: Sign): number => root.left + ROOT_WIDTH * root.size;
  return {
    signs: [
      ...glyphs.filter(({ text }) => text).flatMap(signsOf),
      ...roots.map((root) => ({ ...root, text: "√", right: joint(root) })),
    ],
    bars: drawn.map((glyph) => (roots.includes(glyph) ? { ...glyph, left: joint(glyph), bottom: glyph.top } : glyph)),
  };
}

/** The marks without the equation's number at either end; undefined if that is not there. */
function withoutNumber(marks: readonly Mark[], number = ""): Mark[] | undefined {
  const wanted = number.replace(/\s/g, "");
  const ordered = marks.toSorted((a, b) => a.left - b.left);
  if (!wanted) return ordered;
  const spells = (some: Mark[]): boolean => some.map(({ text }) => text).join("") === wanted;
  if (spells(ordered.slice(-wanted.length))) return ordered.slice(0, -wanted.length);
  return spells(ordered.slice(0, wanted.length)) ? ordered.slice(wanted.length) : undefined;
}

/** The signs of which the first list has more than the second. */
function surplus(signs: readonly Sign[], others: readonly Sign[]): Sign[][] {
  const theirs = Map.groupBy(others, ({ text }) => text);
  return [...Map.groupBy(signs, ({ text }) => text).values()].filter(
    (alike) => alike.length > (theirs.get(alike[0].text)?.length ?? 0),
  );
}

function symbolErrors(set: readonly Sign[], printed: readonly Sign[]): LocatedError[] {
  return [
    ...surplus(printed, set).map((alike) =>
      fault("completeness", `The page has a ${alike[0].text} that the formula lacks.`, boxAround(alike)),
    ),
    ...surplus(set, printed).map(([{ text }]) => fault("content", `The formula has a ${text} that the page lacks.`)),
  ];
}

function faceErrors(latex: string, symbols: readonly string[], marks: readonly Mark[]): LocatedError[] {
  const letters = marks.filter(({ text }) => /[a-z]/i.test(text));
  const printed = letters.flatMap(({ face, text }) => (ALPHABETS[face] ? ALPHABETS[face] + text : []));
  const set = symbols.filter((symbol) => Object.values(ALPHABETS).some((name) => symbol.startsWith(name)));
  const bold = marks.some(({ face }) => face.startsWith("bold"));
  if (set.sort().join() === printed.sort().join() && bold === /\\(?:math|text)?bf|\\bold|\\bm\b/.test(latex)) return [];
  return [doubt("structure", "Some letters are printed in another alphabet or weight.")];
}

/** A limit or a term that the region leaves out lies closer to the formula than the text around a display does. */
function cutErrors(marks: readonly Mark[], { neighbours, em }: Print): LocatedError[] {
  const around = boxAround(marks);
  const isBeside = (glyph: Box): boolean =>
    overlapY(glyph, around) > 0 && overlapX(glyph, around) > -ADJOINING.beside * em;
  const isOver = (glyph: Box): boolean =>
    marks.some((mark) => overlapX(glyph, mark) > 0 && overlapY(glyph, mark) > -ADJOINING.over * em);
  const outside = neighbours.find((glyph) => isBeside(glyph) || isOver(glyph));
  return outside ? [doubt("completeness", "The formula may go on outside its region.", outside)] : [];
}

/** Where a formula, as typeset, differs from the marks that are printed in its place. */
export function formulaErrors({ latex, number }: Formula, print: Print): LocatedError[] {
  const marks = withoutNumber(print.marks, number);
  if (!marks) return [fault("content", `The number ${number} is not printed beside the formula.`)];
  const symbols = formulaSymbols(latex) ?? [];
  const set = marks.length <= MOST_SYMBOLS ? typeset(latex, symbols) : undefined;
  if (!set) return [doubt("content", "The formula has parts that cannot be compared with the page.")];
  const signs = marks.flatMap(signsOf);
  const errors = symbolErrors(set.signs, signs);
  if (errors.length > 0) return errors;
  const around = grown(boxAround(signs), 0.4 * print.em, 0.3 * print.em);
  const isBar = (rule: Box): boolean =>
    holdsCentre(around, rule) && widthOf(rule) < widthOf(around) && centreY(rule) - rule.top < THICKEST_BAR * print.em;
  return [
    ...layoutErrors(set, { signs, bars: print.rules.filter(isBar) }),
    ...faceErrors(latex, symbols, marks),
    ...cutErrors(marks, print),
  ];
}
