import { walk } from "../document/blocks.ts";
import { PageloomError } from "../document/errors.ts";
import type { Content } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { rasterPipeline } from "../io/images/codec.ts";
import { openSource } from "../io/open.ts";
import { extractPages } from "../io/pdf/extract.ts";
import type { SourceDocument, SourcePage } from "../io/source.ts";
import type { Raster } from "../raster/raster.ts";
import { fitToInk } from "./compile/ink.ts";
import { joins, type Label, labelOf } from "./compile/label.ts";
import { Rejection } from "./compile/rejection.ts";
import { labelFiles, type Outcome, type OutputFile, type Sample } from "./dataset.ts";
import type { Batch, Proof } from "./press.ts";
import { times } from "./programs/markup.ts";
import type { Feature } from "./specification.ts";

export interface FinishInput extends Batch {
  dpi: number;
}

/** Checks, labels and renders each document of a printed batch. */
export async function finishBatch({ proofs, pdf, dpi }: FinishInput): Promise<Outcome[]> {
  const counts = proofs.map(({ pages }) => pages.length);
  const source = await openSource(pdf);
  try {
    if (source.pageCount !== sum(counts)) {
      throw new PageloomError("internal", `Chromium printed ${source.pageCount} pages for ${sum(counts)}.`, {
        hint: "Use Chromium 131 or later.",
      });
    }
    const firsts = counts.map((_, index) => sum(counts.slice(0, index)) + 1);
    const ranges = counts.map((count, index) => [
      ...times(count, (page) => String(firsts[index] + page)),
      ...(count > 1 ? [`${firsts[index]}-${firsts[index] + count - 1}`] : []),
    ]);
    const pdfs = await extractPages(pdf, ranges.flat());
    const outcomes: Outcome[] = [];
    for (const [index, proof] of proofs.entries()) {
      outcomes.push(await outcomeOf(proof, source, firsts[index], pdfs.splice(0, ranges[index].length), dpi));
    }
    return outcomes;
  } finally {
    source.close();
  }
}

/** `pdfs` has each page alone and then, if there are several, all together. */
async function outcomeOf(
  proof: Proof,
  source: SourceDocument,
  first: number,
  pdfs: Uint8Array[],
  dpi: number,
): Promise<Outcome> {
  const printed = await Promise.all(proof.pages.map((_, index) => source.page(first + index)));
  const { name, kind, language, features } = proof.plan;
  try {
    const labels = checkedLabels(proof, printed);
    const files: OutputFile[] = labels.length > 1 ? wholeDocument(name, labels, pdfs[labels.length]) : [];
    const samples: Sample[] = [];
    for (const [index, page] of printed.entries()) {
      const id = labels.length > 1 ? `${name}_p${index + 1}` : name;
      const label =
        index === 0 ? labels[0] : labelOf(proof.pages[index], 1, { width: page.width, height: page.height });
      const charts = Object.fromEntries(label.charts.map(([block, chart]) => [block, proof.charts[chart]]));
      const image = await quickPng(await page.render({ scale: dpi / 72 }));
      const sample = {
        id,
        image: `images/${id}.png`,
        label: `labels/${id}.json`,
        pdf: `pdfs/${id}.pdf`,
        group: name,
        kind,
        language,
        features,
        parents: proof.parents,
        charts,
      };
      files.push(
        [sample.image, image],
        [sample.pdf, pdfs[index]],
        ...labelFiles(`labels/${id}`, { name: `${id}.pdf`, pages: [label.page], relations: [] }),
      );
      samples.push(sample);
    }
    return { files, samples };
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return { rejected: { id: name, reason: error.reason, detail: error.message } };
  } finally {
    for (const page of printed) page.close();
  }
}

function checkedLabels({ pages, plan, unprintable }: Proof, printed: readonly SourcePage[]): Label[] {
  if (unprintable)
    throw new Rejection("missing-glyph", `No font has every character of "${unprintable.slice(0, 80)}".`);
  const labels = printed.map((page, index) => {
    const sheet = page.textLayer();
    if (sheet) fitToInk(pages[index], sheet.glyphs);
    return labelOf(pages[index], index + 1, { width: page.width, height: page.height });
  });
  const contents = [...walk(labels.flatMap(({ page }) => page.blocks))];
  const lacking = plan.features.find((feature) => !contents.some((content) => shows(content, feature)));
  if (lacking) throw new Rejection("missing-feature", `There was no room for: ${lacking}.`);
  return labels;
}

/** Only an exhibit can be crowded out: a program sets the other features on the page itself. */
function shows(content: Content, feature: Feature): boolean {
  if (feature === "chart") return content.kind === "figure" && content.type === "chart";
  if (feature === "maths")
    return content.kind === "formula" || ("spans" in content && content.spans.some((span) => span.maths));
  return !feature.endsWith("-table") || content.kind === "table";
}

function wholeDocument(name: string, labels: readonly Label[], pdf: Uint8Array): OutputFile[] {
  const relations = labels.slice(1).flatMap(({ continuations }, index) => joins(continuations, labels[index].cuts));
  const document = { name: `${name}.pdf`, pages: labels.map(({ page }) => page), relations };
  return [[`documents/${name}.pdf`, pdf], ...labelFiles(`documents/${name}`, document)];
}

/** The default compression takes twice as long, for files a sixth smaller. */
async function quickPng(raster: Raster): Promise<Uint8Array> {
  return (await rasterPipeline(raster)).png({ compressionLevel: 2 }).toBuffer();
}
