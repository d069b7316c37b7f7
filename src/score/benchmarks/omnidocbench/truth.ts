import {
  type AnnotatedPage,
  type Annotation,
  attributeValues,
  truncatedGroups,
} from "../../../document/omnidocbench.ts";
import { formulaLines } from "./formula-lines.ts";

export interface TruthBlock {
  category: string;
  /** 0 for a block outside the reading order. */
  order: number;
  /** Text, LaTeX with its delimiters, or HTML. */
  content: string;
  attributes: Record<string, string[]>;
}

export const FORMULA = "equation_isolated";
export const TABLE = "table";
const SCORED_TEXT = ["text_block", "title", "code_txt", "code_txt_caption", "reference"];
/** These take part in matching, so that a prediction of one is not charged, and are then left out. */
const DISCARDED = `equation_caption figure_caption figure_footnote table_caption table_footnote code_algorithm
  code_algorithm_caption header footer page_footnote page_number`.split(/\s+/);
/** Blocks of equal order keep this one. */
const CATEGORIES = [...SCORED_TEXT, ...DISCARDED, FORMULA, TABLE];

export const isScoredText = (category: string): boolean => SCORED_TEXT.includes(category);
export const isDiscarded = (category: string): boolean => DISCARDED.includes(category);

export function blockOf({ category_type: category, order, text, latex, html, attribute }: Annotation): TruthBlock {
  const content = category === FORMULA ? latex : category === TABLE ? html : text;
  return { category, order: order ?? 0, content: content ?? "", attributes: attributeValues(attribute) };
}

/** The blocks that are read, in order, with the parts of a broken paragraph joined. */
export function truthBlocks(page: AnnotatedPage): TruthBlock[] {
  const groups = truncatedGroups(page);
  const grouped = new Set(groups.flat());
  const whole = page.layout_dets.filter((annotation) => !grouped.has(annotation) && !annotation.ignore).map(blockOf);
  const joined = groups
    .filter((parts) => !parts.some(({ ignore }) => ignore))
    .map((parts) => ({
      ...blockOf(parts[0]),
      content: parts.map((part) => blockOf(part).content).join(""),
      attributes: {},
    }));
  return [...whole, ...joined]
    .filter(({ category }) => CATEGORIES.includes(category))
    .sort((a, b) => a.order - b.order || CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category));
}

export function withFormulasInLines(block: TruthBlock): TruthBlock[] {
  const lines = block.category === FORMULA ? formulaLines(block.content) : undefined;
  return (
    lines?.map(({ content }, index) => ({ ...block, content, order: block.order + (index + 1) / 1000 })) ?? [block]
  );
}
