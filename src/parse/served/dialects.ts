import type { Dialect } from "./dialect.ts";
import { glmOcr, paddleOcrVl } from "./dialects/crop-readers.ts";
import { deepseekOcr } from "./dialects/deepseek.ts";
import { doctags } from "./dialects/doctags.ts";
import { dots } from "./dialects/dots.ts";
import { general } from "./dialects/general.ts";
import { mineru } from "./dialects/mineru.ts";
import { olmocr } from "./dialects/olmocr.ts";
import { wevisdoc } from "./dialects/wevisdoc.ts";
import type { DialectName, Speech } from "./settings.ts";

const DIALECTS: Record<DialectName, Dialect> = {
  general,
  wevisdoc,
  mineru,
  "paddleocr-vl": paddleOcrVl,
  "glm-ocr": glmOcr,
  dots,
  olmocr,
  "deepseek-ocr": deepseekOcr,
  doctags,
};

/** A dialect, with the user's own prompts in place of its own. */
export function dialectOf({ dialect, prompt, system, crops }: Speech): Dialect {
  const { skills: own, ...rest } = DIALECTS[dialect];
  const skills = prompt && own.page ? { ...own, page: { ...own.page, prompt } } : own;
  const { page, layout: _, ...ofCrops } = skills;
  return {
    ...rest,
    system: (system ?? rest.system) || undefined,
    skills: crops ? { text: page, table: page, formula: page, ...ofCrops } : skills,
  };
}
