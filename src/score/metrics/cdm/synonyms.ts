/** Spellings that the published CDM takes for one symbol. It does not pair `\ne` with `\neq`. */
const GROUPS = String.raw`. \dot \Dot \cdot \cdotp \ldotp, | \mid \vert \lvert \rvert, \| \Vert \lVert \rVert \parallel,
  \to \rightarrow, T \top, ' \prime, * \ast, : \colon, / \slash, \le \leq, \ge \geq, \lnot \neg, \{ \lbrace, \} \rbrace,
  [ \lbrack, ] \rbrack, \langle \left<, \rangle \right>, < \textless \textlangle, > \textgreater \textrangle,
  \dagger \dag, \ddagger \ddag, \tilde \Tilde, \ddot \Ddot, \bar \Bar, \vec \Vec, _ \textunderscore, n \textbackslash`;

const LEADERS = new Map(
  GROUPS.split(/,\s+/).flatMap((group) => {
    const [leader, ...others] = group.split(" ");
    return others.map((other) => [other, leader] as const);
  }),
);

/** Quirk: a size prefix is anything that starts with `\big`, so `\bigcap` and `\bigcup` are both the letter p. */
export function canonicalToken(token: string): string {
  if (token[0] !== "\\") return token;
  let bare =
    /^\\(?:left|right)/.test(token) && !/arrow|harpoon|[<>]/.test(token)
      ? token.replace(/\\(?:left|right)/g, "")
      : token;
  if (/^\\[bB]ig/.test(bare)) bare = bare.slice(bare.lastIndexOf("\\") || -1);
  return (LEADERS.get(bare) ?? bare).replace(/^\\(?:wide|var)/, "\\");
}
