/** What commands do in the reference's LaTeX, once its inks are wrapped around them. */
import { commandSet } from "../../../latex/tokens.ts";
import { isValidLatex } from "../../../latex/validity.ts";

export const TWO_ARGUMENTS = commandSet("frac dfrac tfrac binom overset underset stackrel");
export const ONE_ARGUMENT =
  commandSet(`widetilde overline hat widehat tilde dot bar vec underline underbrace check breve mathring
  ddot ddddot boldsymbol mathrm mathbf mathbb mathcal mathfrak mathbin smash operatorname phantom vphantom`);
export const WITH_OPTION = commandSet("sqrt xrightarrow xleftarrow");
export const SUBSTITUTES = new Map([
  ...Array.from(commandSet("text textrm textup textnormal textmd textsc"), (name) => [name, "\\mathrm"] as const),
  ...["Tilde", "Bar", "Vec", "Ddot"].map((name) => [`\\${name}`, `\\${name.toLowerCase()}`] as const),
  ["\\textbf", "\\mathbf"],
  ["\\pmb", "\\boldsymbol"],
]);
/** These print nothing of their own, so they need no ink. */
export const UNSEEN = /^(?:[{~]|\\(?:math(?:rm|bf|bb|cal)|text|begin|q?quad|[,;!]))$/;
export const INFIXES = commandSet("over atop choose");
export const SWITCHES = commandSet("displaystyle textstyle scriptstyle scriptscriptstyle bf rm it sf tt cal");
export const DELIMITER =
  /^(?:[()[\]<>|/.]|\\[{}|]|\\[lr](?:angle|brace|brack|ceil|floor|vert|Vert|group|moustache)|\\(?:vert|Vert|backslash|(?:[uU]p|[dD]own|[uU]pdown)arrow))$/;

/** The likely ones among the commands that KaTeX has and LaTeX with amsmath, amssymb and upgreek lacks. */
const UNDEFINED_IN_TEX = commandSet(`lt gt degree coloneq coloneqq eqqcolon oiint oiiint llbracket rrbracket infin R N Z
  argmax argmin exist isin lang rang larr rarr plim omicron Alpha Beta Chi Epsilon Eta Iota Kappa Mu Nu Omicron Rho Tau Zeta`);

/** Commands that the reference inks without their arguments, and that then print their own mark over nothing. */
const MARKS = commandSet(
  "overrightarrow overleftarrow overleftrightarrow underrightarrow underleftarrow overbrace acute grave",
);
export const STAND_INS = new Map([
  ...Array.from(MARKS, (name) => [name, `${name}{}`] as const),
  ...Array.from(`"'^\``, (accent) => [`\\${accent}`, "\\acute{}"] as const),
  ...["dbinom", "tbinom"].map((name) => [`\\${name}`, `\\${name}{}{}`] as const),
  ["\\textcircled", "\\textcolor{X}{\\bigcirc}"],
  ["\\operatorname*", ""],
  ["\\newline", ""],
  ["\\\\", ""],
  ["\\", "\\ "],
]);

const printable = new Map<string, boolean>();

/** Whether a command prints by itself, without arguments. */
export function isSymbol(command: string): boolean {
  if (UNDEFINED_IN_TEX.has(command)) return false;
  // The table is bounded: a model that invents commands would otherwise grow it for ever.
  if (printable.size > 10_000) printable.clear();
  if (!printable.has(command)) printable.set(command, isValidLatex(`{${command}}^1_1${command}_1`));
  return printable.get(command) === true;
}
