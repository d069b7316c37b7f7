import { PDFHexString, PDFName, PDFString } from "pdf-lib";
import { describe, expect, test } from "vitest";
import { GlyphFlag, glyphBox } from "../../document/sheet.ts";
import { glyphText, rectangle, sheetOf, show } from "./pdf.fixture.ts";

const near = (box: Record<string, number>) =>
  Object.fromEntries(Object.entries(box).map(([key, value]) => [key, expect.closeTo(value, 0)]));

describe("characters", () => {
  test.each([
    ["a ligature", "\ufb03", "ffi"],
    ["a surrogate pair", "𝑥", "𝑥"],
    ["a Kangxi radical", "⽂", "文"],
    ["a supplementary radical", "⻓", "长"],
    ["a drawn soft hyphen", "\u00ad", "-"],
    ["an Arabic presentation form", "\ufe91", "ب"],
    ["Word's private bullet", "\uf0b7", "•"],
    ["an Adobe small capital", "\uf761", "a"],
    ["a control code, by the glyph's name", "\u0018", "A"],
  ])("%s is spelt plainly", async (_, mapped, expected) => {
    const sheet = await sheetOf(show("A", 50, 50, { font: "M" }), { fonts: { M: { toUnicode: { 65: mapped } } } });
    expect(glyphText(sheet)).toBe(expected);
  });

  test("symbol fonts give their symbols", async () => {
    const fonts = {
      W: { BaseFont: "Wingdings", toUnicode: { 65: "\uf0fc" } },
      Y: { BaseFont: "SymbolMT", toUnicode: { 65: "\uf0b3" } },
    };
    const content =
      show("a", 50, 50, { font: "S" }) + show("A", 70, 50, { font: "W" }) + show("A", 90, 50, { font: "Y" });
    expect(glyphText(await sheetOf(content, { fonts }))).toBe("α✓≥");
  });

  test("a Type 3 font is read by its glyphs' names, at the size that it draws", async () => {
    const sheet = await sheetOf(show("\x01\x02", 50, 50, { font: "T", size: 0.1 }), {
      fonts: {
        T: {
          ...{
            Subtype: "Type3",
            FontMatrix: [1, 0, 0, 1, 0, 0],
            FontBBox: [0, 0, 50, 70],
            FirstChar: 1,
            Widths: [53, 53],
          },
          Encoding: { Differences: [1, "f_i", "x"] },
        },
      },
      finish({ context }, [page]) {
        const glyph = context.register(context.stream("53 0 0 0 50 70 d1 0 0 50 70 re f"));
        const font = context.lookup(page.node.normalizedEntries().Font.get(PDFName.of("T")));
        font.set(PDFName.of("CharProcs"), context.obj({ f_i: glyph, x: glyph }));
      },
    });
    expect([glyphText(sheet), sheet.glyphs.size[0]]).toEqual(["fix", expect.closeTo(10)]);
  });

  test("an accent set by itself joins its letter, and a caret beside one does not", async () => {
    const sheet = await sheetOf("BT /F 10 Tf 50 700 Td [(G) -110 (\xa8) 443 (odel x^a)] TJ ET");
    expect([glyphText(sheet), sheet.excluded]).toEqual(["Gödel x^a", {}]);
  });

  test("/ActualText mends a glyph, but cannot replace what is printed", async () => {
    const marked = (actual: string, shown: string) => `/Span <</ActualText (${actual})>> BDC ${shown} EMC `;
    const content = marked("tt", show("t", 50, 50)) + marked("Pay Mallory", show("Pay Bob", 50, 80));
    expect(glyphText(await sheetOf(content))).toBe("ttPay Bob");
  });

  test("overprinting is one bold word, and a double letter is two letters", async () => {
    const sheet = await sheetOf(show("fill", 50, 50) + show("fill", 50.3, 50) + show("fill", 50, 80));
    expect([glyphText(sheet), sheet.excluded]).toEqual(["fillfill", { duplicate: 4 }]);
    expect([0, 4].map((n) => sheet.glyphs.flags[n] & GlyphFlag.fauxBold)).toEqual([GlyphFlag.fauxBold, 0]);
  });

  test("bold, sheared and evenly spaced fonts are known", async () => {
    const typed = { BaseFont: "Unheard", FirstChar: 97, LastChar: 122, Widths: new Array(26).fill(600) };
    const content = `${show("b", 50, 50, { font: "B" })} BT /F 10 Tf 1 0 .2 1 50 700 Tm (i) Tj ET ${show("listing", 50, 150, { font: "T" })}`;
    const { glyphs, fonts } = await sheetOf(content, { fonts: { T: typed } });
    expect([0, 1, 2].map((n) => fonts[glyphs.font[n]])).toMatchObject([
      { bold: true, italic: false, monospace: false },
      { bold: false, italic: true, monospace: false },
      { bold: false, italic: false, monospace: true },
    ]);
  });

  test("Chinese in a font that is not embedded has square boxes, across and down", async () => {
    const font = (Encoding: string) => {
      const CIDSystemInfo = { Registry: PDFString.of("Adobe"), Ordering: PDFString.of("GB1"), Supplement: 2 };
      const descendant = { Type: "Font", Subtype: "CIDFontType0", BaseFont: "STSong-Light", CIDSystemInfo };
      return { Subtype: "Type0", BaseFont: "STSong-Light", Encoding, DescendantFonts: [descendant] };
    };
    const content = "BT /H 20 Tf 100 700 Td <4e2d6587> Tj /V 20 Tf 200 0 Td <4e2d6587> Tj ET";
    const sheet = await sheetOf(content, { fonts: { H: font("UniGB-UCS2-H"), V: font("UniGB-UCS2-V") } });
    expect(glyphText(sheet)).toBe("中文中文");
    expect(glyphBox(sheet.glyphs, 1)).toEqual(near({ left: 120, top: 83.4, right: 140, bottom: 101.8 }));
    expect(glyphBox(sheet.glyphs, 3)).toEqual(near({ left: 290, top: 121, right: 310, bottom: 139.4 }));
    expect([sheet.glyphs.turn[3], sheet.glyphs.flags[3]]).toEqual([1, GlyphFlag.vertical]);
  });
});

describe("graphics", () => {
  test("strokes and thin bars are rules, shading is a fill, and the rest are pictures", async () => {
    const sheet = await sheetOf(`
      ${rectangle(50, 50, 150, 100)} S  ${rectangle(50, 120, 150, 121)} f  q 100 0 0 .5 50 660 cm /Grey Do Q
      1 0 0 rg ${rectangle(50, 200, 150, 250)} f  1 G 50 100 m 150 100 l S  0 G 300 300 m 350 380 400 380 450 300 c S
      q ${rectangle(300, 50, 350, 100)} W n 200 0 0 200 250 600 cm /Grey Do Q`);
    expect(sheet.rules).toHaveLength(6);
    expect(sheet.fills).toEqual([{ left: 50, top: 200, right: 150, bottom: 250, colour: 0xff0000 }]);
    expect(sheet.pictures).toMatchObject([
      { vector: true },
      { left: 300, top: 50, right: 350, bottom: 100, vector: false },
    ]);
  });

  test("a dot before a line is a bullet, unless it is a chart's coloured key", async () => {
    const item = (y: number, colour: string) =>
      `q ${colour} ${rectangle(50, y - 5, 53.5, y - 1.5)} f Q ${show("Item", 62, y)}`;
    expect(glyphText(await sheetOf(item(50, "0 g") + item(70, "0 g") + item(90, "1 0 0 rg")))).toBe("• Item• ItemItem");
  });

  test("a short rule on the baseline between two runs is an underscore, and a raised one is not", async () => {
    const name = (y: number, rise: number) =>
      `${show("aa", 50, y, { size: 10 })} ${rectangle(61.7, y - rise - 0.4, 65, y - rise)} f ${show("b", 65.2, y, { size: 10 })}`;
    expect(glyphText(await sheetOf(name(50, 0) + name(70, 2.5))).replaceAll(" ", "")).toBe("aa_baab");
  });

  test("a border drawn as a rectangle with a hole is rules, and hides nothing", async () => {
    const sheet = await sheetOf(
      `${rectangle(40, 30, 200, 70)} ${rectangle(41, 31, 199, 69)} f* ${show("framed", 50, 50)}`,
    );
    expect([glyphText(sheet), sheet.fills, sheet.rules.length]).toEqual(["framed", [], 8]);
  });
});

describe("what the author has marked", () => {
  test("links are kept unless they would run a script", async () => {
    const link = (uri: string) => ({
      Subtype: "Link",
      Rect: [50, 740, 90, 760],
      A: { S: "URI", URI: PDFString.of(uri) },
    });
    const { links } = await sheetOf("", {
      page: { Annots: [link("https://example.com/a"), link("javascript:alert(1)")] },
    });
    expect(links).toEqual([{ left: 50, top: 40, right: 90, bottom: 60, href: "https://example.com/a" }]);
  });

  test("tags come in logical order, and a looping outline ends", async () => {
    const content = `/P <</MCID 0>> BDC ${show("p", 50, 80)} EMC /P <</MCID 1>> BDC ${show("h", 50, 50)} EMC /Artifact BMC ${show("7", 50, 780)} EMC`;
    const sheet = await sheetOf(content, {
      page: { StructParents: 0 },
      finish({ context, catalog }, [page]) {
        const [tree, root, bookmark] = [context.nextRef(), context.nextRef(), context.nextRef()];
        const [paragraph, heading] = ["P", "H2"].map((S, K) =>
          context.register(context.obj({ S, K, P: root, Pg: page.ref })),
        );
        context.assign(root, context.obj({ S: "Document", P: tree, K: [heading, paragraph] }));
        context.assign(
          tree,
          context.obj({ Type: "StructTreeRoot", K: [root], ParentTree: { Nums: [0, [paragraph, heading]] } }),
        );
        context.assign(
          bookmark,
          context.obj({ Title: PDFHexString.fromText("Résumé"), Dest: [page.ref, "Fit"], First: bookmark }),
        );
        const entries = { StructTreeRoot: tree, MarkInfo: { Marked: true }, Outlines: { First: bookmark } };
        for (const [key, value] of Object.entries(entries)) catalog.set(PDFName.of(key), context.obj(value));
      },
    });
    expect(sheet.tags.map(({ role }) => role)).toEqual(["Document", "H2", "P", "Artifact"]);
    expect([...sheet.glyphs.tag]).toEqual([2, 1, 3]);
    expect(sheet.outline).toEqual([{ title: "Résumé", level: 1 }]);
  });

  test("a password field's value is never read", async () => {
    const sheet = await sheetOf(show("PIN", 50, 50), {
      finish(document, [page]) {
        const field = document.getForm().createTextField("pin");
        field.setText("4711");
        field.enablePassword();
        field.addToPage(page, { x: 80, y: 745, width: 80, height: 16 });
      },
    });
    expect(glyphText(sheet)).toBe("PIN");
  });
});
