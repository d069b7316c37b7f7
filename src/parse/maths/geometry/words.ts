import { FACE_COMMANDS, FUNCTIONS, signOf } from "../vocabulary.ts";
import { type Atom, built, byLeft } from "./atom.ts";

/** The ink of two letters of a word is at most this many ems apart; a thin space leaves 0.19 or more. */
const LETTER_GAP = 0.155;

const isUpright = (atom: Atom): boolean =>
  atom.face !== "italic" &&
  atom.face !== "boldItalic" &&
  /^(?!\p{Script=Greek})\p{L}$/u.test(atom.text) &&
  atom.role === "ordinary" &&
  atom.doubt === 0 &&
  !signOf(atom.text);

function wordOf(letters: Atom[]): Atom {
  if (letters.length === 1) return letters[0];
  const [first] = letters;
  const text = letters.map((letter) => letter.text).join("");
  if (first.face === "roman" && FUNCTIONS.has(text)) return built(`\\${text}`, first, letters, { text, role: "name" });
  if (text === "mod") return built("\\bmod", first, letters, { text, role: "binary" });
  const command = /^[a-zA-Z\d]+$/.test(text) ? FACE_COMMANDS[first.face] : "\\text";
  return built(`${command}{${text}}`, first, letters, { text });
}

const isBoldDigit = ({ face, text }: Atom): boolean => face === "bold" && /^\d$/.test(text);
const isInWord = (atom: Atom): boolean => isUpright(atom) || isBoldDigit(atom);

/** Joins upright letters that stand side by side: `\sin`, `\mathrm{SNR}`. */
export function withWords(atoms: readonly Atom[]): Atom[] {
  const words: Atom[][] = [];
  for (const letter of atoms.filter(isInWord).sort(byLeft)) {
    const word = words.findLast((letters) => {
      const last = letters[letters.length - 1];
      const level =
        Math.abs(last.axis - letter.axis) < 0.08 * last.size && Math.abs(last.size - letter.size) < 0.1 * last.size;
      return level && last.face === letter.face && letter.left - last.right < LETTER_GAP * last.size;
    });
    if (word) word.push(letter);
    else words.push([letter]);
  }
  return [...atoms.filter((atom) => !isInWord(atom)), ...words.map(wordOf)];
}
