import { z } from "zod";
import { endpointSchema } from "../../io/chat/endpoint.ts";

export const DIALECT_NAMES = [
  "general",
  "wevisdoc",
  "mineru",
  "paddleocr-vl",
  "glm-ocr",
  "dots",
  "olmocr",
  "deepseek-ocr",
  "doctags",
] as const;

export type DialectName = (typeof DIALECT_NAMES)[number];

/** How a model is spoken to. */
export const speechSchema = z.object({
  dialect: z.enum(DIALECT_NAMES).default("general"),
  /** Replaces the dialect's prompt for a whole page. */
  prompt: z.string().min(1).optional(),
  /** Replaces the dialect's system prompt. An empty one removes it. */
  system: z.string().optional(),
  /** It is shown the crops of our layout, and never a whole page. */
  crops: z.boolean().optional(),
});

export type Speech = z.output<typeof speechSchema>;

/** A document model behind a chat endpoint, as the settings file describes it. */
export const servedSchema = z.strictObject({
  ...endpointSchema.shape,
  ...speechSchema.shape,
  /** How often a question is put before its answers' defects are given up on. */
  attempts: z.int().min(1).max(10).default(3),
  /** Parsers with one witness never confirm each other. By default it is the dialect, or for `general` the model. */
  witness: z.string().min(1).optional(),
});

export type ServedSettings = z.output<typeof servedSchema>;
