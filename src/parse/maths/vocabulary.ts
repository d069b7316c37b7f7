import type { Face } from "./symbol.ts";

/** How a sign behaves in a formula. `fence` may open or close; `name` is a word such as `sin`; `bar` is a rule. */
export type Role =
  | "ordinary"
  | "binary"
  | "relation"
  | "open"
  | "close"
  | "fence"
  | "punctuation"
  | "operator"
  | "name"
  | "accent"
  | "radical"
  | "bar";

interface Sign {
  latex: string;
  role: Role;
}

/** Each entry is a character followed by its command, without the backslash; a bare character stands for itself. */
const COMMANDS: Partial<Record<Role, string>> = {
  ordinary: `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda
    μmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi ωomega ϝdigamma
    ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ∂partial ∇nabla ∞infty ℓell ℏhbar ℘wp
    ℜRe ℑIm ℵaleph ℶbeth ℷgimel ℧mho ðeth ıimath ȷjmath ∀forall ∃exists ∄nexists ∅emptyset ¬neg ⊤top ∠angle
    ∡measuredangle ∢sphericalangle △triangle ▽triangledown □square ■blacksquare ◊lozenge ⧫blacklozenge ★bigstar
    ▲blacktriangle ▼blacktriangledown ♭flat ♮natural ♯sharp ♣clubsuit ♢diamondsuit ♡heartsuit ♠spadesuit ✓checkmark
    ∁complement ′prime ‵backprime …ldots ⋯cdots ⋮vdots ⋱ddots §S ¶P £pounds ¥yen %% ## &&  __ $$ / . ! ? @ \\backslash`,
  binary: `+ ±pm ∓mp ×times ÷div ⋅cdot * ⋆star ∘circ ∙bullet ∩cap ∪cup ⊎uplus ⊓sqcap ⊔sqcup ∧wedge ∨vee ∖setminus
    ≀wr ⋄diamond ⊕oplus ⊖ominus ⊗otimes ⊘oslash ⊙odot ◯bigcirc †dagger ‡ddagger ⨿amalg ◁triangleleft ▷triangleright
    ⋉ltimes ⋊rtimes ⊞boxplus ⊟boxminus ⊠boxtimes ⊡boxdot ∔dotplus ⊺intercal ⊻veebar ⊼barwedge ⊛circledast
    ⊚circledcirc ⋒Cap ⋓Cup ⋋leftthreetimes ⋌rightthreetimes ⋎curlyvee ⋏curlywedge -`,
  relation: `= < > : ≤leq ≥geq ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠neq ≡equiv ∼sim ≃simeq ≈approx ≅cong ≍asymp ≐doteq
    ∝propto ≪ll ≫gg ⋘lll ⋙ggg ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ≲lesssim ≳gtrsim ⪅lessapprox
    ⪆gtrapprox ≶lessgtr ≷gtrless ≜triangleq ≊approxeq ∽backsim ≑doteqdot ≓risingdotseq ≒fallingdotseq ≔coloneqq
    ≕eqqcolon ⊂subset ⊃supset ⊆subseteq ⊇supseteq ⊊subsetneq ⊋supsetneq ⫅subseteqq ⫆supseteqq ⫋subsetneqq ⋐Subset ⋑Supset
    ⊏sqsubset ⊐sqsupset ⊑sqsubseteq ⊒sqsupseteq ∈in ∋ni ∉notin ⊢vdash ⊣dashv ⊨models ⊩Vdash ⊥perp ∤nmid ∦nparallel
    ≮nless ≯ngtr ≰nleq ≱ngeq ≁nsim ≇ncong ⊈nsubseteq ⊉nsupseteq ⊬nvdash ⊭nvDash ⊲vartriangleleft ⊳vartriangleright
    ⊴trianglelefteq ⊵trianglerighteq ⋈bowtie ⌣smile ⌢frown ∴therefore ∵because ⋔pitchfork ←leftarrow →to
    ↔leftrightarrow ↑uparrow ↓downarrow ↕updownarrow ⇐Leftarrow ⇒Rightarrow ⇔Leftrightarrow ⇑Uparrow ⇓Downarrow
    ⇕Updownarrow ⟵longleftarrow ⟶longrightarrow ⟷longleftrightarrow ⟸Longleftarrow ⟹Longrightarrow
    ⟺Longleftrightarrow ↦mapsto ⟼longmapsto ↪hookrightarrow ↩hookleftarrow ↗nearrow ↘searrow ↖nwarrow ↙swarrow
    ↼leftharpoonup ↽leftharpoondown ⇀rightharpoonup ⇁rightharpoondown ⇌rightleftharpoons ⇋leftrightharpoons
    ⇄rightleftarrows ⇆leftrightarrows ⇉rightrightarrows ⇇leftleftarrows ↠twoheadrightarrow ↞twoheadleftarrow
    ↣rightarrowtail ⇝rightsquigarrow ↾upharpoonright ↿upharpoonleft ⇂downharpoonright ⊸multimap ↛nrightarrow
    ⇏nRightarrow ⇎nLeftrightarrow ↻circlearrowright ↺circlearrowleft ↷curvearrowright ↶curvearrowleft`,
  open: "( [ {{ ⟨langle ⌊lfloor ⌈lceil ⟦llbracket ⌜ulcorner ⌞llcorner",
  close: ") ] }} ⟩rangle ⌋rfloor ⌉rceil ⟧rrbracket ⌝urcorner ⌟lrcorner",
  fence: "| ‖|",
  punctuation: ", ;",
  operator: `∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ⋃bigcup ⋂bigcap ⨆bigsqcup ⨄biguplus ⋀bigwedge ⋁bigvee
    ⨁bigoplus ⨂bigotimes ⨀bigodot`,
  accent: "ˆhat ˜tilde ¯bar ˙dot ¨ddot \u20d7vec ˇcheck ˘breve ´acute `grave ˚mathring ⏞overbrace ⏟underbrace",
  radical: "√surd",
};

/** Each entry is the character of the vocabulary, followed by others that fonts use for the same sign. */
const SPELLINGS = `-−–‐‑—⎯ *∗⁎ ⋅·∙・ ∙•● ∘◦○ |∣│ ‖∥ :∶ ∼~ ′'’ʹ μµ Δ∆ Ω\u2126 ⟨\u2329\u3008 ⟩\u232a\u3009 ∖⧵ /∕⁄ ∅⌀Ø ⊥⟂ ℏħ □◻☐ ■∎
  ◊♢⋄ ⪯≼ ⪰≽ Υϒ ⋯\u22ef ˆ^\u0302 ˜\u0303 ¯\u0304\u0305ˉ‾ ˙\u0307 ¨\u0308 ˇ\u030c ˘\u0306 ´\u0301 \`\u0300 ˚\u030a ⏞︷ ⏟︸ =＝ +＋ (（ )） ,，
  oο AΑ BΒ EΕ ZΖ HΗ IΙ KΚ MΜ NΝ OΟ PΡ TΤ XΧ`;

const entriesOf = (table: string): string[][] => table.split(/\s+/).map((entry) => Array.from(entry));

const SIGNS = new Map<string, Sign>(
  Object.entries(COMMANDS).flatMap(([role, table]) =>
    entriesOf(table).map(([text, ...name]): [string, Sign] => [
      text,
      { latex: name.length > 0 ? `\\${name.join("")}` : text, role: role as Role },
    ]),
  ),
);

const USUAL = new Map(
  entriesOf(SPELLINGS).flatMap(([usual, ...others]) =>
    others.filter((other) => !SIGNS.has(other)).map((other): [string, string] => [other, usual]),
  ),
);

export const signOf = (text: string): Sign | undefined => SIGNS.get(text);
export const usualSpelling = (text: string): string => USUAL.get(text) ?? text;

export const FACE_COMMANDS: Record<Face, string> = {
  italic: "",
  roman: "\\mathrm",
  bold: "\\mathbf",
  boldItalic: "\\boldsymbol",
  calligraphic: "\\mathcal",
  fraktur: "\\mathfrak",
  blackboard: "\\mathbb",
  sans: "\\mathsf",
  mono: "\\mathtt",
};

/** The functions that LaTeX has a command for. */
export const FUNCTIONS = new Set(
  `arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf limsup ln log max min
  Pr sec sin sinh sup tan tanh`.split(/\s+/),
);

/** Joins pieces of LaTeX, with a space only where a command would swallow the letter after it. */
export function joinLatex(pieces: readonly string[]): string {
  let latex = "";
  let open = false;
  for (const piece of pieces) {
    if (!piece) continue;
    latex += open && /^[\p{L}\d]/u.test(piece) ? ` ${piece}` : piece;
    open = /\\[a-zA-Z]+$/.test(piece);
  }
  return latex;
}
