import type { Random } from "../../document/random.ts";
import { expand, type Rules, words } from "./grammar.ts";

/** `<` and `>` stand for braces, which here call rules. */
const RULES: Rules = {
  letter: words("a b c k m n p q r s t u v w x x y y z"),
  capital: words("A B C D E F H K L M N P Q R S T V W X"),
  greek: words(String.raw`\alpha \beta \gamma \delta \theta \lambda \mu \sigma \tau \phi \omega \rho \varepsilon \eta`),
  index: words("i j k n t 0 1 2 ij n+1 t-1"),
  name: words("f g h F G u \\varphi \\psi"),
  named: words(String.raw`\sin \cos \tan \log \ln \exp`),
  set: String.raw`\mathbb<R>|\mathbb<R>^<n>|\mathbb<N>|\mathbb<Z>|\mathcal<{capital}>|\Omega|[0, {1-9}]|(0, +\infty)`,
  symbol: String.raw`{letter}|{letter}|{greek}|{capital}|{letter}_<{index}>|{greek}_<{index}>|{capital}_<{index}>|
\mathbf<{letter}>|\hat<{letter}>|\bar<{letter}>`,
  factor: String.raw`{symbol}|{symbol}|{letter}^<{2-4}>|{letter}_<{index}>^<2>|{name}({letter})|{2-12}{letter}|
{named} {letter}|\sqrt<{letter}>|e^<-{greek} {letter}>|{capital}^<-1>`,
  sign: "+|+|-",
  product: "{factor}|{factor}|{symbol} {factor}",
  sum: "{product}|{product} {sign} {factor}|{factor} {sign} {1-9}",
  term: String.raw`{product}|\frac<{sum}><{sum}>|\frac<1><{2-9}> {factor}|\sqrt<{sum}>|\left( {sum} \right)^<2>|
\sum_<i=1>^<{letter}> {product}|\int_<0>^<{limit}> {product} \, d{letter}|\prod_<k=1>^<n> {factor}|
\frac<\partial {name}><\partial {letter}>|\left\Vert {sum} \right\Vert_<2>|{named} \left( \frac<{factor}><{symbol}> \right)|
\lim_<{letter} \to {limit}> {factor}|\max_<{letter} \in {set}> {factor}|\nabla \cdot {symbol}|\binom<n><k> {factor}`,
  limit: String.raw`\infty|1|T|\pi|{letter}`,
  relation: String.raw`=|=|=|=|=|\leq|\geq|\approx`,
  left: "{symbol}|{name}({letter})|{capital}({letter}, {greek})",
  right: "{term}|{term} {sign} {term}|{term} {sign} {factor}",
  entry: "{symbol}|{0-9}|-{1-9}|0",
  inline: String.raw`{left} {relation} {sum}|{left} = {factor}|{letter} \in {set}|
{symbol} \geq 0|{symbol} = \frac<{1-9}><{2-12}>|{letter}^<2> {sign} {2-9}{letter} = {0-20}`,
  value: String.raw`{2-40}|-{1-9}|\frac<{1-7}><{8-15}>|\sqrt<{2-7}>|{2-5}\sqrt<{2-3}>|\frac<\pi><{2-6}>|{factor}|({0-3}, {4-9}]`,
  display: String.raw`{left} {relation} {right}|{left} {relation} {right}|{term} {relation} {right}|
{left} = {term}, \quad {letter} \in {set}|
\begin<aligned> {left} &= {right} \\ &{relation} {right} \end<aligned>|
\begin<aligned> {symbol} &= {right} \\ {symbol} &= {term} \\ {symbol} &= {sum} \end<aligned>|
{left} = \begin<cases> {sum}, & {letter} \geq {0-3} \\ {product}, & \text<otherwise> \end<cases>|
{capital} = \begin<pmatrix> {entry} & {entry} \\ {entry} & {entry} \end<pmatrix>|
{capital} = \begin<bmatrix> {entry} & {entry} & {entry} \\ {entry} & {entry} & {entry} \\ {entry} & {entry} & {entry} \end<bmatrix>`,
  worded: String.raw`\text<¤> = \frac<\text<¤>><\text<¤>> \times 100\%|{capital}_<\text<¤>> = {right}|
\text<¤> = \frac<{sum}><\text<¤>>`,
};

/** `left` is a quantity, `inline` a short relation and `value` an answer. In a `worded` formula each `¤` is left for a word. */
export type FormulaShape = "left" | "inline" | "display" | "value" | "worded";

export function randomLatex(shape: FormulaShape, random: Random): string {
  return expand(RULES[shape], RULES, random).replaceAll("<", "{").replaceAll(">", "}");
}
