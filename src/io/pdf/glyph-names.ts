/** What glyph names mean, beyond the Adobe Glyph List that PDFium knows. */

/** `name=text` pairs, separated by white space. */
function table(pairs: string): Map<string, string> {
  return new Map(Array.from(pairs.matchAll(/(\w+)=(\S+)/g), ([, name, text]) => [name, text]));
}

/** The glyphs of TeX's maths fonts and their imitators, without the endings that give a size. */
const TEX_NAMES = table(`
  parenleft=( parenright=) bracketleft=[ bracketright=] braceleft={ braceright=} slash=/ backslash=\\
  floorleft=⌊ floorright=⌋ ceilingleft=⌈ ceilingright=⌉ angbracketleft=⟨ angbracketright=⟩ radical=√
  summation=∑ product=∏ coproduct=∐ integral=∫ contintegral=∮ union=⋃ intersection=⋂ unionmulti=⨄ unionsq=⨆
  logicaland=⋀ logicalor=⋁ circledot=⨀ circleplus=⨁ circlemultiply=⨂ hat=ˆ tilde=˜
`);

const SYMBOL_NAMES = table(`
  parenlefttp=⎛ parenleftex=⎜ parenleftbt=⎝ parenrighttp=⎞ parenrightex=⎟ parenrightbt=⎠
  bracketlefttp=⎡ bracketleftex=⎢ bracketleftbt=⎣ bracketrighttp=⎤ bracketrightex=⎥ bracketrightbt=⎦
  bracelefttp=⎧ braceleftmid=⎨ braceleftbt=⎩ braceex=⎪ bracerighttp=⎫ bracerightmid=⎬ bracerightbt=⎭
  bracehtipdownleft=⏞ bracehtipdownright=⏞ bracehtipupleft=⏟ bracehtipupright=⏟
  radicalbt=⎷ radicalvertex=⏐ radicaltp=⏐ arrowvertex=⏐ vextendsingle=∣ vextenddouble=‖ bardbl=‖
  angbracketleft=⟨ angbracketright=⟩ floorleft=⌊ floorright=⌋ ceilingleft=⌈ ceilingright=⌉
  negationslash=\u0338 vector=\u20d7 mapsto=↦ arrowhookleft=˓ arrowhookright=˒ prime=′ lscript=ℓ dotlessj=ȷ
  epsilon1=ϵ pi1=ϖ rho1=ϱ star=⋆ owner=∋ nelement=∉ triangle=△ triangleinv=▽ triangleleft=◁ triangleright=▷
  Rfractur=ℜ Ifractur=ℑ latticetop=⊤ diamondmath=⋄ circlecopyrt=◯ circledot=⊙ circleminus=⊖ circledivide=⊘
  equivasymptotic=≍ similarequal=≃ simequal=≅ lessmuch=≪ greatermuch=≫ precedesequal=⪯ followsequal=⪰ follows=≻
  arrownortheast=↗ arrowsoutheast=↘ arrownorthwest=↖ arrowsouthwest=↙ arrowbothv=↕ arrowdblbothv=⇕
  arrowlefttophalf=↼ arrowleftbothalf=↽ arrowrighttophalf=⇀ arrowrightbothalf=⇁
  turnstileleft=⊢ turnstileright=⊣ wreathproduct=≀ coproduct=⨿ unionmulti=⊎ unionsq=⊔ intersectionsq=⊓
  subsetsqequal=⊑ supersetsqequal=⊒ flat=♭ natural=♮ sharp=♯ slurbelow=⌣ slurabove=⌢
  square=□ squaresolid=■ squareplus=⊞ squaremultiply=⊠ check=✓ lessorequalslant=⩽ greaterorequalslant=⩾
  lessorsimilar=≲ greaterorsimilar=≳ defines=≜ subsetnoteql=⊊ planckover2pi=ℏ planckover2pi1=ℏ
  trianglerightsld=▶ triangleleftsld=◀ trianglesolid=▲ triangledownsld=▼ diamondsolid=⧫ visiblespace=␣
  zero=0 one=1 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9
  period=. comma=, hyphen=- colon=: semicolon=; percent=% dollar=$ ampersand=& parenleft=( parenright=)
  exclam=! question=? plus=+ equal== endash=– emdash=— bullet=• quoteleft=‘ quoteright=’ quotedblleft=“ quotedblright=”
`);

/** Linotype's catalogue numbers, which name the glyphs of Mathematical Pi and Universal Greek. */
const PI_NAMES = table(`
  H11001=+ H11002=− H11003=× H11004=÷ H11005== H11006=± H11007=∓ H11008=∝ H11009=∞ H11011=∼ H11013=≡ H11015=≈
  H11021=< H11022=> H11032=′ H11033=″ H11034=° H11080=· H11088=≤ H11091=≥ H11229=≃ H11270=≪ H11271=≫ H11349=≤
  H11350=≥ H11351=≲ H11407=≳ H11545=+ H11546=− H11549== H11550=± H11569=* H17188=□ H18528=· H20841=|
  H20849=( H20850=) H20851=[ H20852=] H20853={ H20854=} H20855=⟨ H20856=⟩ H20858=∑ H20862=/ H20881=√ H20885=∫
  H9003=Γ H9004=Δ H9008=Θ H9011=Λ H9016=Π H9018=Σ H9021=Φ H9023=Ψ H9024=Ω
  H9251=α H9252=β H9253=γ H9254=δ H9255=ε H9256=ζ H9257=η H9258=θ H9259=ι H9260=κ H9261=λ H9262=μ H9263=ν H9264=ξ
  H9266=π H9267=ρ H9268=σ H9270=τ H9272=φ H9273=χ H9274=ψ H9275=ω H9278=ϕ H9280=ϵ
`);

const SIZE_ENDING = /(?:[Bb]igg?|text|display|wide(?:r|st)?)\d*$/;

/** The first capital of Unicode's mathematical alphabets, and the letters that were encoded before them. */
const ALPHABETS: Record<string, [first: number, earlier: string]> = {
  cal: [0x1d49c, "ℬℰℱℋℐℒℳℛ"],
  bbb: [0x1d538, "ℂℍℕℙℚℝℤ"],
};

export function mathsCapital(letter: string, alphabet: keyof typeof ALPHABETS): string {
  const [first, earlier] = ALPHABETS[alphabet];
  const old = [...earlier].find((each) => each.normalize("NFKC") === letter);
  return old ?? String.fromCodePoint(first + letter.charCodeAt(0) - "A".charCodeAt(0));
}

/** What a maths font's glyph shows; empty for a name that is not peculiar to maths fonts. */
export function mathsNameText(name: string): string {
  const [, letter, alphabet] = /^([A-Z])(cal|bbb)$/.exec(name) ?? [];
  if (letter) return mathsCapital(letter, alphabet);
  const sized = SIZE_ENDING.test(name) ? TEX_NAMES.get(name.replace(SIZE_ENDING, "")) : undefined;
  return sized ?? SYMBOL_NAMES.get(name) ?? PI_NAMES.get(name) ?? "";
}

/** Reads a name by Adobe's convention: `f_f_i.liga` is three letters, `one.sups` a digit, `uni00E9` an é. */
export function nameText(name: string): string {
  const parts = name.split(".")[0].split("_").map(partText);
  return parts.every(Boolean) ? parts.join("") : "";
}

/** The code that a printer driver has named a glyph after: `G41` in hexadecimal, `C65` and `a65` in decimal. */
export function numberInName(name: string): number | undefined {
  const [, hexadecimal, decimal] = /^(?:G([\dA-F]{2})|(?:[aCc]|MT)?(\d{1,3}))$/.exec(name) ?? [];
  const number = hexadecimal ? Number.parseInt(hexadecimal, 16) : Number(decimal);
  return number < 256 ? number : undefined;
}

function partText(part: string): string {
  if (/^([A-Za-z]|f[fil]|ff[il])$/.test(part)) return part;
  const units = /^uni((?:[\dA-F]{4})+)$/.exec(part)?.[1].match(/.{4}/g) ?? /^u([\dA-F]{4,5})$/.exec(part)?.slice(1);
  return units ? String.fromCodePoint(...units.map((unit) => Number.parseInt(unit, 16))) : mathsNameText(part);
}
