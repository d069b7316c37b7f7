import type { PageKind } from "../specification.ts";
import type { Program } from "./author.ts";
import { exam } from "./exam.ts";
import { magazine } from "./magazine.ts";
import { newspaper } from "./newspaper.ts";
import { notes } from "./notes.ts";
import { form, invoice } from "./paperwork.ts";
import { book, paper, report } from "./publications.ts";
import { slide } from "./slide.ts";
import { statement } from "./statement.ts";

export const PROGRAMS: Record<PageKind, Program> = {
  paper,
  book,
  report,
  statement,
  exam,
  slide,
  form,
  invoice,
  notes,
  magazine,
  newspaper,
};

/** How often each kind is drawn. A newspaper page holds the text of several others. */
export const SHARES: Record<PageKind, number> = {
  paper: 4,
  book: 3,
  report: 3,
  statement: 2,
  exam: 2,
  slide: 2,
  form: 1,
  invoice: 1,
  notes: 1,
  magazine: 2,
  newspaper: 2,
};
