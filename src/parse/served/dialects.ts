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
export function dialectOf({ dialect, prompt, system }: Speech): Dialect {
  const { skills, ...rest } = DIALECTS[dialect];
  return {
    ...rest,
    system: system ?? rest.system,
    skills: prompt && skills.page ? { ...skills, page: { ...skills.page, prompt } } : skills,
  };
}
