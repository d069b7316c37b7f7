import type { Font, Glyphs } from "../../document/sheet.ts";
import type { PdfFont } from "./font.ts";
import { isSheared } from "./place.ts";
import type { Run } from "./runs.ts";
import { type FontVerdict, judgeFonts } from "./trust.ts";

const PLAIN: Font = { name: "", bold: false, italic: false, monospace: false, trusted: true, witness: "text-layer" };

/** A sheet's list of fonts, in which the subsets of one typeface are one entry. */
export class SheetFonts {
  readonly list: Font[] = [];
  readonly #upright = new Map<PdfFont, number>();
  readonly #byKey = new Map<string, number>();
  readonly #variants = new Map<number, number>();

  constructor(runs: readonly Run[]) {
    for (const [font, verdict] of judgeFonts(runs)) this.#upright.set(font, this.#add(entryFor(font, verdict)));
  }

  indexOf(run: Run): number {
    const upright = this.#upright.get(run.font) ?? 0;
    return isSheared(run) ? this.#add({ ...this.list[upright], italic: true }) : upright;
  }

  /** A recogniser's choice of font says nothing of the print, so only the trust in its characters is kept. */
  asHiddenOcr(index: number): number {
    return this.#variants.getOrInsertComputed(index, () =>
      this.#add({ ...PLAIN, trusted: this.list[index].trusted, witness: "hidden-ocr" }),
    );
  }

  forEntries(): number {
    return this.#add(PLAIN);
  }

  /** Drops the entries that no glyph has any longer, whose witnesses did not read the page. */
  prune({ font, count }: Glyphs): void {
    const used = [...new Set(font.subarray(0, count))];
    const renumbered = new Map(used.map((old, index) => [old, index]));
    for (let index = 0; index < count; index++) font[index] = renumbered.get(font[index]) ?? 0;
    this.list.splice(0, this.list.length, ...used.map((old) => this.list[old]));
  }

  #add(font: Font): number {
    const key = Object.values(font).join();
    return this.#byKey.getOrInsertComputed(key, () => this.list.push(font) - 1);
  }
}

function entryFor({ name, style }: PdfFont, { trusted, evenlySpaced, undrawn }: FontVerdict): Font {
  const { bold, italic, monospace } = style;
  const font = { name, bold, italic, monospace: monospace || evenlySpaced, trusted, witness: PLAIN.witness };
  return undrawn ? { ...font, missing: true } : font;
}
