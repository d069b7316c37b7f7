import { PDFName, PDFString } from "pdf-lib";
import { expect, test } from "vitest";
import { glyphText, rectangle, SCAN, sheetOf, show } from "./pdf.fixture.ts";

const SEEN = show("Plainly visible", 50, 300);
const word = (state = "") => show("secret", 50, 50, { state });
const box = (colour: string, state = "") => `q ${state} ${colour} ${rectangle(45, 38, 100, 55)} f Q\n`;
const resources = { ExtGState: { Clear: { ca: 0 }, Faint: { ca: 0.3 }, Marker: { BM: "Multiply" } } };

test.each([
  ["never painted", word("3 Tr"), "invisible"],
  ["wholly transparent", word("/Clear gs"), "invisible"],
  ["too small to see", show("secret", 50, 50, { size: 0.3 }), "invisible"],
  ["clipped away", `q ${rectangle(300, 300, 400, 400)} W n ${word()} Q`, "invisible"],
  ["off the page", show("secret", 700, 50), "offPage"],
  ["white on white", word("1 g"), "backgroundColoured"],
  ["black on a black box", box("0 g") + word(), "backgroundColoured"],
  ["under a black box", word() + box("0 g"), "redacted"],
  ["under a white box", word() + box("1 g"), "redacted"],
  ["under a thick line", `${word()} 16 w 45 753 m 100 753 l S`, "redacted"],
  ["under an image", `${word()} q 60 0 0 20 45 744 cm /Grey Do Q`, "redacted"],
  ["never painted, over a page's background image", SCAN + word("3 Tr"), "invisible"],
])("text that is %s is left out and counted", async (_, content, reason) => {
  const sheet = await sheetOf(`${content}\n${SEEN}`, { resources });
  expect([glyphText(sheet), sheet.excluded]).toEqual(["Plainly visible", { [reason]: 6 }]);
});

test.each([
  ["white on a dark box", box("0 g") + word("1 g")],
  ["under a highlighter", word() + box("1 1 0 rg", "/Marker gs")],
  ["under a translucent box", word() + box("0 g", "/Faint gs")],
  ["a stencil for a colour", `q BT /F 10 Tf 7 Tr 50 750 Td (secret) Tj ET ${box("1 0 0 rg")} Q`],
  ["inside a curve's box but not under it", `${word()} 0 800 m 0 600 l 10 790 10 790 200 800 c f`],
])("text that is %s is kept", async (_, content) => {
  const sheet = await sheetOf(content, { resources });
  expect([glyphText(sheet), sheet.excluded]).toEqual(["secret", {}]);
});

test("a box over part of a line takes only that part", async () => {
  const sheet = await sheetOf(`${show("Paid to Mallory today", 50, 50)} ${rectangle(83, 40, 117.5, 54)} f`);
  expect([glyphText(sheet), sheet.excluded]).toEqual(["Paid to today", { redacted: 7 }]);
});

test("a black square annotation redacts too", async () => {
  const Annots = [{ Subtype: "Square", Rect: [40, 740, 105, 766], IC: [0, 0, 0], C: [0, 0, 0], F: 4 }];
  expect((await sheetOf(word(), { page: { Annots } })).excluded).toEqual({ redacted: 6 });
});

test("a layer that is switched off is left out, and one that is on is kept", async () => {
  const sheet = await sheetOf(`/OC /Off BDC ${word()} EMC /OC /On BDC ${SEEN} EMC`, {
    finish({ context, catalog }, [page]) {
      const [On, Off] = ["On", "Off"].map((name) =>
        context.register(context.obj({ Type: "OCG", Name: PDFString.of(name) })),
      );
      page.node.Resources()?.set(PDFName.of("Properties"), context.obj({ On, Off }));
      catalog.set(PDFName.of("OCProperties"), context.obj({ OCGs: [On, Off], D: { OFF: [Off] } }));
    },
  });
  expect([glyphText(sheet), sheet.excluded]).toEqual(["Plainly visible", { invisible: 6 }]);
});

test.each([
  ["over", SCAN + word("3 Tr")],
  ["under", word() + SCAN],
])("recognised text hidden %s a scan is the page's text", async (_, content) => {
  const sheet = await sheetOf(content);
  expect([glyphText(sheet), sheet.approximate, sheet.fonts[sheet.glyphs.font[0]].witness]).toEqual([
    "secret",
    true,
    "hidden-ocr",
  ]);
});
