import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Font } from "fontkit";
import type { FontFile } from "../io/browser.ts";
import { importOptional, resolveOptional } from "../io/optional.ts";

const [REGULAR, BOLD, ITALIC, BOLD_ITALIC] = ["400Regular", "700Bold", "400Regular_Italic", "700Bold_Italic"];
const TEXT_CUTS = [REGULAR, BOLD, ITALIC, BOLD_ITALIC];

const LATIN_FAMILIES: Record<string, string[]> = {
  Tinos: TEXT_CUTS,
  Arimo: TEXT_CUTS,
  Carlito: TEXT_CUTS,
  Cousine: TEXT_CUTS,
  "EB Garamond": TEXT_CUTS,
  "PT Serif": TEXT_CUTS,
  "Playfair Display": TEXT_CUTS,
  "Libre Franklin": TEXT_CUTS,
  Caveat: [REGULAR, BOLD],
};
const HAN_FAMILIES: Record<string, string[]> = {
  "Noto Serif SC": [REGULAR, BOLD],
  "Noto Sans SC": [REGULAR, BOLD],
  "Ma Shan Zheng": [REGULAR],
};

/** Every font stack ends with these, so a character that one of them has can always be printed. */
const LAST_RESORTS = ["Tinos", "Noto Serif SC Web"];

const PURPOSE = "Making pages";

const packageOf = (family: string): string => `@expo-google-fonts/${family.toLowerCase().replaceAll(" ", "-")}`;

/** What making pages needs besides Chromium. The Chinese fonts are most of its size. */
function packagesFor(chinese: boolean): string[] {
  const families = Object.keys({ ...LATIN_FAMILIES, ...(chinese && HAN_FAMILIES) });
  return ["playwright-core", "fontkit", ...(chinese ? ["opencc-js"] : []), ...families.map(packageOf)];
}

export interface Typefaces {
  files: FontFile[];
  /** KaTeX's style sheet, without its own font loading. */
  mathsStyles: string;
  canPrint(text: string): boolean;
  toTraditional(text: string): string;
}

export async function loadTypefaces(chinese: boolean): Promise<Typefaces> {
  const install = `npm install ${packagesFor(chinese).join(" ")}`;
  const filesOf = (family: string, cuts: string[], name: string): FontFile[] =>
    cuts.map((cut) => ({
      family: name,
      weight: cut.includes("Bold") ? "bold" : "normal",
      style: cut.includes("Italic") ? "italic" : "normal",
      url: pathToFileURL(
        resolveOptional(packageOf(family), `${cut}/${family.replaceAll(" ", "")}_${cut}.ttf`, PURPOSE, install),
      ).href,
    }));
  const files = [
    ...Object.entries(LATIN_FAMILIES).flatMap(([family, cuts]) => filesOf(family, cuts, family)),
    // Renamed, so that an installed font of the same name never stands in for one that was not loaded.
    ...Object.entries(chinese ? HAN_FAMILIES : {}).flatMap(([family, cuts]) => filesOf(family, cuts, `${family} Web`)),
  ];
  const fontkit = await importOptional<typeof import("fontkit")>("fontkit", PURPOSE, install);
  const lastResorts = LAST_RESORTS.flatMap((name) => files.find(({ family }) => family === name) ?? []).map(
    ({ url }) => fontkit.openSync(fileURLToPath(url)) as Font,
  );
  const opencc = chinese
    ? await importOptional<typeof import("opencc-js")>("opencc-js/cn2t", PURPOSE, install)
    : undefined;
  let converter: ((text: string) => string) | undefined;
  const maths = mathsFonts();
  return {
    files: [...files, ...maths.files],
    mathsStyles: maths.styles,
    canPrint: coverageOf(lastResorts),
    toTraditional(text) {
      converter ??= opencc?.Converter({ from: "cn", to: "tw" });
      return converter?.(text) ?? text;
    },
  };
}

function coverageOf(fonts: readonly Font[]): (text: string) => boolean {
  const known = new Set<string>();
  return (text) => {
    for (const [character] of text.matchAll(/[^\s!-~\u00ad\u200b]/gu)) {
      if (known.has(character)) continue;
      if (!fonts.some((font) => font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0))) return false;
      known.add(character);
    }
    return true;
  };
}

export function mathsFonts(): { files: FontFile[]; styles: string } {
  const sheet = pathToFileURL(createRequire(import.meta.url).resolve("katex/dist/katex.min.css"));
  const css = readFileSync(sheet, "utf8");
  const files = Array.from(
    css.matchAll(/fonts\/(KaTeX_\w+)-(\w+)\.ttf/g),
    ([path, family, cut]): FontFile => ({
      family,
      weight: cut.includes("Bold") ? "bold" : "normal",
      style: cut.includes("Italic") ? "italic" : "normal",
      url: new URL(path, sheet).href,
    }),
  );
  return { files, styles: css.replace(/@font-face\{[^}]*\}/g, "") };
}
