import type { Size } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import type { ChatRequest } from "../../io/chat/messages.ts";
import type { View } from "./view.ts";

/** `page` and `layout` show the model a whole page, and the others a crop. */
export type Task = "page" | "layout" | "text" | "table" | "formula" | "figure";

/** What a layout answer says of a block beyond its kind and place. */
export interface LayoutNote {
  /** Quarter turns, counter-clockwise, that set it upright. */
  turn?: number;
  /** The model proposes that it carries on the paragraph before it. */
  carriesOn?: boolean;
  /** It is the number of the formula beside it. */
  isNumber?: boolean;
  /** Formulas with one value here are the rows of one formula. */
  stack?: number;
}

export interface Decoded {
  /** Regions are fractions of the picture. For `layout`, the blocks are empty. */
  contents: Content[];
  /** Tables among them whose rows differed in length, and were filled up. */
  ragged?: Content[];
  /** The answer is not in the dialect's syntax. */
  malformed?: boolean;
  /** The model asks to see the picture again after so many quarter turns counter-clockwise. */
  turn?: number;
  notes?: Map<Content, LayoutNote>;
}

/** One thing that a model can be asked: how, and the syntax of its answers, both ways. */
export interface Skill extends Pick<ChatRequest, "temperature" | "maxTokens" | "schema" | "body"> {
  prompt: string;
  view: View;
  /** Its answers place every block, so they can be written only from blocks with regions. */
  boxed?: boolean;
  /** Of figures, it reads only those known to be charts. */
  chartsOnly?: boolean;
  /** Never throws on a wrong answer, short of a table past the size limit. */
  read(answer: string, picture: Size): Decoded;
  write(contents: readonly Content[], picture: Size): string;
}

/** How one family of models is spoken to. With neither `page` nor `layout`, it borrows our layout. */
export interface Dialect {
  skills: Partial<Record<Task, Skill>>;
  system?: string;
  /** The prompt goes before the image. */
  textFirst?: boolean;
  /** Tokens that the server needs before the prompt, where a trainer puts its own. */
  imageMarker?: string;
  /** Pictures in a table are painted over with codes, which the model transcribes. */
  masksTablePictures?: boolean;
  /** It can be asked which cells a page break has split. */
  mergesCells?: boolean;
}

/** What reading a block is; undefined for a figure. */
export function taskFor({ kind }: Content): "text" | "table" | "formula" | undefined {
  if (kind === "figure") return undefined;
  return kind === "table" || kind === "formula" ? kind : "text";
}

/** How to ask about a crop. To a model that reads only pages, a crop is a small page. */
export function cropSkill({ skills }: Dialect, task: "text" | "table" | "formula"): Skill {
  return (skills[task] ?? skills.page) as Skill;
}
