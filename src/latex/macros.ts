/** Commands of common packages that KaTeX lacks, as their nearest equivalents. */
export const PACKAGE_MACROS: Readonly<Record<string, string>> = {
  "\\mbox": "\\text{#1}",
  "\\label": "\\@firstoftwo{}{#1}",
  "\\ensuremath": "{#1}",
  "\\mathds": "\\mathbb{#1}",
  "\\mathbbm": "\\mathbb{#1}",
  "\\boldmath": "",
  "\\unboldmath": "",
  "\\textsc": "\\text{#1}",
  "\\textsl": "\\textit{#1}",
  "\\root": "\\def\\rootof##1\\of{\\sqrt[##1]}\\rootof #1",
  "\\slash": "/",
  "\\hfill": "\\quad",
  "\\hdots": "\\ldots",
  ...Object.fromEntries(Array.from("ℂℍℕℙℚℝℤ", (letter) => [letter, `\\text{$\\mathbb{${letter.normalize("NFKC")}}$}`])),
  // KaTeX's own versions of these three write to the console.
  "\\show": "",
  "\\message": "\\@firstoftwo{}{#1}",
  "\\errmessage": "\\@firstoftwo{}{#1}",
  ...Object.fromEntries(
    ["alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "nu", "pi", "rho", "sigma", "tau", "phi"]
      .concat("zeta", "eta", "iota", "kappa", "xi", "chi", "psi", "omega", "varepsilon", "varphi")
      .concat("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega")
      .map((letter) => [`\\${letter < "a" ? "Up" : "up"}${letter.toLowerCase()}`, `\\${letter}`]),
  ),
};
