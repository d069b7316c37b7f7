import type { Page, Problem } from "../document/model.ts";
import type { Sheet } from "../document/sheet.ts";
import type { SourcePage } from "../io/source.ts";
import { layOut } from "./layout/page.ts";
import { isDoubtfulFormula } from "./maths/symbol.ts";
import type { OcrOptions } from "./ocr/options.ts";
import { ocrFingerprint, ocrIsReady, tesseractParser } from "./ocr/parsers.ts";
import type { RecogniserName } from "./ocr/regions.ts";
import type { PageRequest, Parser } from "./parser.ts";
import { missingFonts, NO_TEXT_LAYER, textGaps } from "./text-gaps.ts";
import { textParser } from "./text-parser.ts";

/**
 * The text layer wherever it can be trusted, and OCR for the rest: the whole page, or only the regions in doubt.
 * Tesseract stands in where the OCR models are missing: `prepareOcr` fetches them, and is not called here, since most
 * PDFs need none. Neither engine is loaded until a page needs it.
 */
export function autoParser(options: OcrOptions = {}): Parser {
  let ready = false;
  const recogniser = async (): Promise<RecogniserName> => {
    // Languages are Tesseract's setting: whoever names them has a script that the default models do not know.
    if (options.languages && !options.recogniser) return "tesseract";
    ready ||= await ocrIsReady();
    return ready ? "pp-ocr" : "tesseract";
  };
  return {
    name: "auto",
    async fingerprint(): Promise<string> {
      const pixels =
        (await recogniser()) === "pp-ocr" ? ocrFingerprint(options) : tesseractParser(options).fingerprint();
      return `auto ${await textParser.fingerprint()} ${await pixels}`;
    },
    async parsePage(source: SourcePage, request: PageRequest): Promise<Page> {
      const { sheet, gaps } = await surveyOf(source);
      if (sheet && !sheet.approximate && gaps.length === 0) return pageOfLayer(sheet, source, request);
      const name = await recogniser();
      if (!sheet || gaps.some((gap) => !gap.region))
        return withProblems(await wholePage(source, request, name, options), sheet ? missingFonts(sheet) : []);
      if (sheet.approximate) {
        const { hiddenLayerHolds } = await import("./auto/hidden-layer.ts");
        if (!(await hiddenLayerHolds(source, sheet, name, options))) return wholePage(source, request, name, options);
      }
      const { withGapsRead } = await import("./auto/gaps.ts");
      const patched = await withGapsRead(source, sheet, gaps, name, options);
      return pageOfLayer(patched.sheet, source, request, patched.unread);
    },
  };
}

/** What `auto` gives for a page whose text layer is all that it needs; undefined when it needs a recogniser. */
export async function readWithoutModels(source: SourcePage, request: PageRequest): Promise<Page | undefined> {
  const { sheet, gaps } = await surveyOf(source);
  return sheet && !sheet.approximate && gaps.length === 0 ? pageOfLayer(sheet, source, request) : undefined;
}

async function surveyOf(source: SourcePage): Promise<{ sheet?: Sheet; gaps: Problem[] }> {
  const sheet = source.textLayer();
  return { sheet, gaps: sheet ? await textGaps(source, sheet, { everyPicture: true }) : [NO_TEXT_LAYER] };
}

async function pageOfLayer(
  sheet: Sheet,
  source: SourcePage,
  { lines }: PageRequest,
  unread: Problem[] = [],
): Promise<Page> {
  const page = withProblems(layOut(sheet, { pageNumber: source.number, lines }), [...unread, ...missingFonts(sheet)]);
  if (!page.blocks.some(isDoubtfulFormula)) return page;
  return (await import("./maths/pixels/pictures.ts")).withDoubtfulFormulasReread(page, source);
}

function withProblems(page: Page, problems: readonly Problem[]): Page {
  return problems.length === 0 ? page : { ...page, status: "degraded", problems: [...page.problems, ...problems] };
}

/** A page read from its pixels alone, and laid out by our geometry whichever recogniser read it. */
async function wholePage(
  source: SourcePage,
  request: PageRequest,
  name: RecogniserName,
  options: OcrOptions,
): Promise<Page> {
  if (name === "pp-ocr") return (await import("./ocr/pp-ocr.ts")).parseWithPpOcr(source, request, options);
  return (await import("./ocr/tesseract/parser.ts")).parseWithTesseract(source, request, options, "geometry");
}
