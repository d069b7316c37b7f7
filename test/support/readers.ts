import { pageOf } from "../../src/document/blocks.ts";
import { toChunks } from "../../src/document/chunks/chunks.ts";
import { toContentList } from "../../src/document/content-list.ts";
import { toHtml } from "../../src/document/html/page.ts";
import { readHtml } from "../../src/document/html/read.ts";
import { readMarkdown } from "../../src/document/markdown/read.ts";
import { toMarkdown } from "../../src/document/markdown/write.ts";
import type { Content, Document } from "../../src/document/model.ts";
import { readAnnotations } from "../../src/document/omnidocbench.ts";
import type { Random } from "../../src/document/random.ts";
import type { Skill } from "../../src/parse/served/dialect.ts";
import { dialectOf } from "../../src/parse/served/dialects.ts";
import type { DialectName } from "../../src/parse/served/settings.ts";
import { scoreDpBench } from "../../src/score/benchmarks/dp-bench/protocol.ts";
import { protocol as olmocr } from "../../src/score/benchmarks/olmocr/protocol.ts";
import type { OlmocrTest } from "../../src/score/benchmarks/olmocr/tests.ts";
import { protocol as omnidocbench } from "../../src/score/benchmarks/omnidocbench/protocol.ts";
import { truthBlocks } from "../../src/score/benchmarks/omnidocbench/truth.ts";
import { cdm } from "../../src/score/metrics/cdm.ts";
import { teds } from "../../src/score/metrics/teds.ts";
import type { PageResult } from "../../src/score/protocol.ts";
import { protocol as strict } from "../../src/score/strict/protocol.ts";

const pieces = (list: string): string[] =>
  list
    .trim()
    .split(/ +|\n */)
    .map((piece) => piece.replaceAll("␣", " "));

const TEXT = [
  ...pieces("word Word a 1 12.5 1. (a) - . , : ( ) ␣ ␣ 中 。 é 𝑥 • constructor __proto__ & ' \" < >"),
  ...["\n", "\n\n", "\r", "\t", "\0", "\u00a0", "\u0301", "\u200b", "\ud800", "\ufdd00\ufdd1"],
];
const DELIMITERS = pieces(String.raw`$ $$ \( \) \[ \] \ \begin{equation} \end{equation} \tag{1}`);
const LATEX = pieces(String.raw`
  { } { } ^ _ & \\ [ ] | ~ % # x + = \frac \sqrt \left( \right) \left \right. \middle| \text{ \mathbf \mathbb{R} \hat \sum
  \limits \over \big( \operatorname{ \overbrace \underset \color{red} \hspace{1em} \kern \, \quad \not \alpha \nothing
  \begin{array}{cc} \end{array} \begin{aligned} \end{aligned} \begin{matrix} \end{matrix} \begin{cases} \end{cases} \begin{
  \begin{tabular}{ll} \end{tabular} \multicolumn{2}{c}{ \hline \def\a{\a\a} \a \newcommand \verb| \char \rm \root \of`);
const HTML = pieces(`
  <table> </table> <tr> </tr> <td> </td> <th> <thead> <tbody> <caption> <td␣rowspan=2> <td␣colspan="3"> <td␣colspan=-1>
  <td␣rowspan=999␣colspan=999> <p> </p> <div> </div> <h2> </h2> <b> </b> <i> <sup> </sup> <br> <ul> </ul> <ol␣start=x>
  <li> </li> <li␣value=x> <pre> </pre> <code> <a␣href="x"> </a> <img␣src="a"␣alt=" <math> </math> <script> <!-- --> <td <table
  &amp; &#0; &#xFDD0; &#xFDD1; &lt; <![CDATA[ <svg> <html>`);
const MARKDOWN = [
  ...pieces(
    "#␣ ###␣ * ** _ __ ~~ ` ``` ~~~ [ ] ]( ![ ![a](b) | |␣a␣| |---| --- === -␣ 1.␣ >␣ ␣␣ ␣␣␣␣ [a]:␣ <http://a>",
  ),
  ...["```math\n", "```markdown\n", "\n| a | b |\n|---|---|\n", "\n- ", "\n  - ", "  \n"],
];
const OTSL = pieces("<fcel> <ecel> <lcel> <ucel> <xcel> <ched> <rhed> <srow> <nl> <sup> </sup>");
const DOCTAGS = pieces(`
  <doctag> <text> </text> <title> <section_header_level_9> <otsl> </otsl> <caption> </caption> <picture> </picture> <chart>
  <bar_chart> <formula> </formula> <code> <_c_> <ordered_list> </ordered_list> <list_item> </list_item> <loc_0> <loc_9999>
  <loc_1><loc_2><loc_300><loc_400> <page_break> <constructor>`);
const DOTS = pieces(String.raw`
  [ ] { } " \" {"bbox":[1,2,300,400], {"bbox":[1e999], {"category":"Table", "category":"Title", "category":"List-item",
  "category":"Formula", "text":" "}, null`);
const DEEPSEEK = pieces(`
  <|ref|>title<|/ref|><|det|> <|ref|>table<|/ref|><|det|> <|ref|>equation<|/ref|><|det|> text [[1,␣2,␣300,␣400]] [[ ]] [1],
  <|/det|>`);
const MINERU = pieces(`
  <|box_start|> 1␣2␣300␣400 <|box_end|><|ref_start|> table image_caption <|ref_end|> <|rotate_left|> <|txt_contd_tgt|>
  <|box_start|>1␣2␣300␣400<|box_end|><|ref_start|>table<|ref_end|> <|class_start|>chart<|class_end|>
  <|class_start|>pure_table<|class_end|> <|content_start|> <|content_end|>`);
const FRONT_MATTER = ["---\n", "is_rotation_valid: false\n", "rotation_correction: 90\n", "![a](page_1_2_3_4.png)"];

const PAGE = [...TEXT, ...DELIMITERS, ...MARKDOWN, ...HTML];
const PICTURE = { width: 1000, height: 1400 };

/** A function of text that a parser or a model wrote, with the pieces that mean something to it. */
export interface Subject<Result> {
  pieces: readonly string[];
  run(text: string): Result;
}

function skill(dialect: DialectName, task: "page" | "layout" | "text" | "table" | "formula" | "figure"): Skill {
  return dialectOf({ dialect }).skills[task] as Skill;
}

function answers({ read }: Skill, ...lists: string[][]): Subject<Content[]> {
  return { pieces: lists.flat(), run: (text) => read(text, PICTURE).contents };
}

export const READERS: Record<string, Subject<Content[]>> = {
  Markdown: { pieces: PAGE, run: readMarkdown },
  HTML: { pieces: [...TEXT, ...DELIMITERS, ...HTML], run: readHtml },
  OTSL: answers(skill("mineru", "table"), TEXT, DELIMITERS, OTSL, OTSL, OTSL),
  DocTags: answers(skill("doctags", "page"), TEXT, DELIMITERS, OTSL, DOCTAGS, DOCTAGS),
  "text crop": answers(skill("mineru", "text"), TEXT, DELIMITERS, ["<sup>", "</sup>"]),
  "formula crop": answers(skill("general", "formula"), TEXT, DELIMITERS, LATEX, ["```"]),
  "MinerU layout": answers(skill("mineru", "layout"), MINERU),
  "MinerU figure": answers(skill("mineru", "figure"), TEXT, MINERU, OTSL, MARKDOWN),
  "PaddleOCR-VL chart": answers(skill("paddleocr-vl", "figure"), TEXT, MARKDOWN),
  dots: answers(skill("dots", "page"), TEXT, DOTS, DOTS, DOTS, ["<table><td>", "$"]),
  "DeepSeek-OCR": answers(skill("deepseek-ocr", "page"), PAGE, DEEPSEEK, DEEPSEEK, DEEPSEEK),
  olmOCR: answers(skill("olmocr", "page"), PAGE, FRONT_MATTER),
};

export function documentOf(contents: readonly Content[]): Document {
  return { name: "", pages: [pageOf(1, contents, "a")], relations: [] };
}

export const WRITERS: Record<string, (document: Document) => unknown> = {
  Markdown: toMarkdown,
  HTML: toHtml,
  chunks: toChunks,
  "content list": toContentList,
  DocTags: ({ pages }) => skill("doctags", "page").write(pages[0].blocks, PICTURE),
};

const [SENTENCE, FORMULA] = ["A word or two, and 12.5 more.", String.raw`\frac{x}{a} = 1`];
const TABLE = "<table><tr><td>a</td><td>word</td></tr><tr><td>1</td><td>12.5</td></tr></table>";
const TRUTH = `# Word\n\n${SENTENCE}\n\n$$${FORMULA}$$\n\n${TABLE}\n`;

const layout_dets = [
  { category_type: "text_block", order: 1, text: SENTENCE },
  { category_type: "equation_isolated", order: 2, latex: `$$${FORMULA}$$` },
  { category_type: "table", order: 3, html: TABLE },
];
const ANNOTATED = truthBlocks(
  readAnnotations(JSON.stringify([{ layout_dets, page_info: { image_path: "a" } }]), "")[0],
);

const UNIT_TESTS = [
  { type: "baseline" },
  { type: "present", text: SENTENCE, max_diffs: 2 },
  { type: "order", before: "word", after: "12.5" },
  { type: "table", cell: "12.5", up: "word" },
  { type: "math", math: FORMULA },
  { type: "format", text: "Word", format: "bold" },
  { type: "format", text: "Word", format: "italic" },
  { type: "footnote", marker: "1", appears_before_marker: "word" },
].map((test) => ({ test: { pdf: "a", page: 1, id: "a", ...test } as OlmocrTest, file: "a" }));

function pages(score: (prediction: string) => PageResult | Promise<PageResult>): Subject<number[]> {
  const run = (text: string): number[] =>
    Object.values((score(text) as PageResult).figures).filter((figure) => figure !== null);
  return { pieces: [...PAGE, ...LATEX], run };
}

/** Each scores its text against a small truth. */
export const SCORERS: Record<string, Subject<number[]>> = {
  CDM: {
    pieces: [...TEXT, ...LATEX, ...LATEX],
    run: (text) => [cdm(FORMULA, text), cdm(FORMULA, text, { strict: true })],
  },
  TEDS: {
    pieces: [...TEXT, ...HTML],
    run: (text) => [teds(TABLE, `<table>${text}`), teds(TABLE, `<table>${text}`, { strict: true })],
  },
  "strict protocol": pages((text) => strict.scorePage(TRUTH, text)),
  "OmniDocBench protocol": pages((text) => omnidocbench.scorePage(ANNOTATED, text)),
  "DP-Bench protocol": pages((text) => scoreDpBench(TRUTH, text)),
  "olmOCR protocol": pages((text) => olmocr.scorePage(UNIT_TESTS, text)),
};

/** A jumble of a few of the pieces, so that those meet in every order. */
export function soupOf(all: readonly string[], random: Random): string {
  const few = Array.from({ length: random.integer(2, 14) }, () => random.pick(all));
  return Array.from({ length: random.integer(1, 40) }, () => random.pick(few)).join("");
}
