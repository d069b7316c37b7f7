import { walk } from "../document/blocks.ts";
import { PageloomError } from "../document/errors.ts";
import type { Content } from "../document/model.ts";
import { sum } from "../document/numbers.ts";
import { Random } from "../document/random.ts";
import { openSource } from "../io/open.ts";
import { extractPages } from "../io/pdf/extract.ts";
import type { SourcePage } from "../io/source.ts";
import { fitToInk } from "./compile/ink.ts";
import { type Label, labelOf, linksAcross } from "./compile/label.ts";
import { Rejection, unlessRejected } from "./compile/rejection.ts";
import { labelFiles, type Made, merged, type Outcome, type OutputFile } from "./dataset.ts";
import { cleanImage, type Original, trackImages, wornImage } from "./images.ts";
import type { Plan } from "./plan.ts";
import type { Batch, Proof } from "./press.ts";
import { times } from "./programs/markup.ts";
import type { Feature } from "./specification.ts";

export interface Imaging {
  dpi: number;
  severity: number;
  tracks: boolean;
}

/** Checks, labels and renders each document of a printed batch. */
export async function finishBatch({ proofs, pdf, ...imaging }: Batch & Imaging): Promise<Outcome[]> {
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
      const printed = await Promise.all(proof.pages.map((_, page) => source.page(firsts[index] + page)));
      const own = pdfs.splice(0, ranges[index].length);
      outcomes.push(await unlessRejected(proof.plan.name, () => finishDocument(proof, printed, own, imaging)));
      for (const page of printed) page.close();
    }
    return outcomes;
  } finally {
    source.close();
  }
}

/** `pdfs` has each page alone and then, if there are several, all together. */
async function finishDocument(
  proof: Proof,
  printed: SourcePage[],
  pdfs: Uint8Array[],
  imaging: Imaging,
): Promise<Made> {
  const { name, kind, language, features } = proof.plan;
  const labels = checkedLabels(proof, printed);
  const parts: Made[] =
    labels.length > 1 ? [{ files: wholeDocument(name, labels, pdfs[labels.length]), samples: [] }] : [];
  for (const [index, page] of printed.entries()) {
    const id = labels.length > 1 ? `${name}_p${index + 1}` : name;
    // As a file of its own, a later page is page 1.
    const label = index === 0 ? labels[0] : labelOf(proof.pages[index], 1, { width: page.width, height: page.height });
    const charts = Object.fromEntries(label.charts.map(([block, chart]) => [block, proof.charts[chart]]));
    const facts = { id, pdf: `pdfs/${id}.pdf`, group: name, kind, language, features, parents: proof.parents, charts };
    const original = {
      raster: await page.render({ scale: imaging.dpi / 72, channels: proof.plan.monochrome ? 1 : 3 }),
      label: label.page,
      facts,
    };
    parts.push({ files: [[facts.pdf, pdfs[index]]], samples: [] }, ...(await imagesOf(original, proof.plan, imaging)));
  }
  return merged(parts);
}

async function imagesOf(original: Original, { capture }: Plan, { severity, tracks }: Imaging): Promise<Made[]> {
  const seed = original.facts.id;
  if (tracks) return trackImages(original, severity, new Random(seed, "tracks"));
  return [await (capture ? wornImage(original, { capture, severity, seed }) : cleanImage(original))];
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
  const relations = linksAcross(labels);
  const document = { name: `${name}.pdf`, pages: labels.map(({ page }) => page), relations };
  return [[`documents/${name}.pdf`, pdf], ...labelFiles(`documents/${name}`, document)];
}
