import { PDFDocument, type PDFFont, type PDFPage, StandardFonts } from "pdf-lib";
import { Random } from "../../src/document/random.ts";

export interface Story {
  headline?: string;
  paragraphs: string[];
  /** Printed above and below the text. */
  from?: string;
  to?: string;
}

export interface PaperPage {
  folio: string;
  /** From the top, each across three columns. */
  stories: Story[];
}

const SUBJECTS = {
  harbour: "harbour dredging ferries trawlers breakwater anchorage shipping quayside",
  school: "teachers classroom pupils lessons examination timetable library homework",
  orchard: "orchard harvest growers blossom pruning cooperative pickers seedlings",
  railway: "railway station signals carriages platform junction commuters sleepers",
};

/** Paragraphs about one subject, the same for the same seed. */
export function paragraphsOn(subject: keyof typeof SUBJECTS, seed = 0, count = 4): string[] {
  const random = new Random(subject, seed);
  const words = [...SUBJECTS[subject].split(" "), ..."the of and in with for new old will have more".split(" ")];
  const sentence = () => `The ${Array.from({ length: random.integer(9, 14) }, () => random.pick(words)).join(" ")}.`;
  return Array.from({ length: count }, () => [sentence(), sentence(), sentence()].join(" "));
}

const [WIDTH, MARGIN, COLUMN, GUTTER, SIZE, LEADING, INDENT] = [620, 34, 172, 18, 9, 11, 10];

function wrapped(paragraph: string, font: PDFFont): { text: string; indent: number }[] {
  const lines = [{ text: "", indent: INDENT }];
  for (const word of paragraph.split(" ")) {
    const line = lines[lines.length - 1];
    const longer = `${line.text} ${word}`.trim();
    if (line.indent + font.widthOfTextAtSize(longer, SIZE) > COLUMN) lines.push({ text: word, indent: 0 });
    else line.text = longer;
  }
  return lines;
}

/** Gives the height at which the story ends. */
function drawStory(page: PDFPage, { headline, paragraphs, from, to }: Story, top: number, [font, bold]: PDFFont[]) {
  if (headline) page.drawText(headline, { x: MARGIN, y: top - 26, size: 24, font: bold });
  if (from) page.drawText(from, { x: MARGIN, y: top - 44, size: SIZE, font: bold });
  const lines = paragraphs.flatMap((paragraph) => wrapped(paragraph, font));
  const rows = Math.ceil(lines.length / 3);
  const placeOf = (n: number) => ({
    x: MARGIN + Math.floor(n / rows) * (COLUMN + GUTTER),
    y: top - 60 - (n % rows) * LEADING,
  });
  for (const [n, { text, indent }] of lines.entries())
    page.drawText(text, { ...placeOf(n), x: placeOf(n).x + indent, size: SIZE, font });
  const end = placeOf(lines.length - 1);
  if (to) page.drawText(to, { x: end.x + 50, y: end.y - 16, size: SIZE, font: bold });
  return top - 90 - rows * LEADING;
}

/** A tall newspaper whose stories are ruled off from one another. `decorate` may add to it before it is saved. */
export async function newspaperOf(pages: PaperPage[], decorate?: (pdf: PDFDocument) => void): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const fonts = [await pdf.embedFont(StandardFonts.TimesRoman), await pdf.embedFont(StandardFonts.TimesRomanBold)];
  for (const { folio, stories } of pages) {
    const page = pdf.addPage([WIDTH, 1200]);
    page.drawText(folio, { x: MARGIN, y: 1175, size: SIZE, font: fonts[0] });
    let top = 1100;
    for (const story of stories) {
      page.drawLine({ start: { x: MARGIN, y: top }, end: { x: WIDTH - MARGIN, y: top }, thickness: 0.8 });
      top = drawStory(page, story, top, fonts);
    }
  }
  decorate?.(pdf);
  return pdf.save();
}

/** Two stories that both jump from the front page to A7, where they stand in the other order. */
export const JUMPING: PaperPage[] = [
  {
    folio: "A1",
    stories: [
      { headline: "Harbour to Be Dredged", paragraphs: paragraphsOn("harbour"), to: "Continued on Page A7" },
      { headline: "Schools Change Their Hours", paragraphs: paragraphsOn("school"), to: "Continued on Page A7" },
      { headline: "A Record Year for Apples", paragraphs: paragraphsOn("orchard") },
    ],
  },
  {
    folio: "A7",
    stories: [
      { headline: "Lessons Start Later", from: "Continued from Page A1", paragraphs: paragraphsOn("school", 1) },
      { headline: "Trains Run Again", paragraphs: paragraphsOn("railway") },
      { headline: "Work Begins at Sea", from: "Continued from Page A1", paragraphs: paragraphsOn("harbour", 1) },
    ],
  },
];
