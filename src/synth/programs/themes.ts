import type { Size } from "../../document/geometry.ts";
import type { Random } from "../../document/random.ts";
import type { Author, Theme } from "./author.ts";

export const A4: Size = { width: 794, height: 1123 };
export const LETTER: Size = { width: 816, height: 1056 };

export const SERIFS = ["Tinos", "Tinos", "PT Serif", "EB Garamond"];
export const SANS = ["Arimo", "Carlito", "Libre Franklin"];
export const ACCENTS = ["#1f3a68", "#a3201c", "#0f6460", "#14599c", "#5a3478", "#b4500f", "#2f6130", "#333333"];

const HAN_OF: Record<string, string> = { Caveat: "Ma Shan Zheng" };
/** Small or wide on the body, these are sized up or down to read like the rest. */
const OPTICAL_SIZES: Record<string, number> = {
  "EB Garamond": 1.1,
  Carlito: 1.06,
  "Libre Franklin": 0.94,
  "PT Serif": 0.96,
};

export function officePaper(random: Random): Size {
  return random.chance(0.65) ? A4 : LETTER;
}

/** A Latin family with the Chinese one of its manner behind it, then those that fill the gaps of both. */
export function fontStack(family: string): string {
  const han = HAN_OF[family] ?? (SANS.includes(family) ? "Noto Sans SC" : "Noto Serif SC");
  return [family, `${han} Web`, "Tinos", "Noto Serif SC Web"].map((name) => `'${name}'`).join(",");
}

/** Plausible choices for a document in the author's language, around a body size in CSS pixels. */
export function themeOf(
  { random, writer, features, monochrome }: Author,
  size: number,
  overrides: Partial<Theme> = {},
): Theme {
  const body = overrides.body ?? random.pick(random.chance(0.7) ? SERIFS : SANS);
  const classes = [
    (writer.chinese || random.chance(0.7)) && "justified",
    (writer.chinese || random.chance(0.55)) && "indented",
  ];
  const margin = random.integer(58, 92);
  return {
    body,
    headings: random.chance(0.5) ? body : random.pick(SANS),
    size: size * random.between(0.94, 1.08) * (writer.chinese ? 1 : (OPTICAL_SIZES[body] ?? 1)),
    leading: writer.chinese ? random.between(1.5, 1.8) : random.between(1.2, 1.42),
    margins: [random.integer(72, 96), margin],
    accent: random.pick(ACCENTS),
    ...overrides,
    ...(monochrome && { accent: "#222", paper: undefined }),
    classes: [overrides.classes ?? classes.filter(Boolean).join(" "), features.has("vertical") ? "vertical" : ""].join(
      " ",
    ),
  };
}

/** About how many characters fill an area, on the generous side. */
export function capacityOf({ writer }: Author, { size, leading }: Theme, area: number): number {
  return area / (size * size * leading * (writer.chinese ? 0.95 : 0.41));
}

export function textArea({ width, height }: Size, { margins }: Theme): number {
  return (width - 2 * margins[1]) * (height - 2 * margins[0]);
}
