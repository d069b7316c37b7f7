import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { describeShared, sharedPath } from "../../test/support/shared.ts";
import type { Sheet } from "../document/sheet.ts";
import type { Raster } from "../raster/raster.ts";
import { encodeJpeg, encodePng, resize } from "./images/codec.ts";
import { openFile, openSource } from "./open.ts";
import { glyphText, pdfOf, show } from "./pdf/pdf.fixture.ts";

const firstPage = async (bytes: Uint8Array, password?: string) => (await openSource(bytes, { password })).page(1);
const pixel = ({ data, width, channels }: Raster, x: number, y: number) =>
  Array.from(data.subarray((y * width + x) * channels).subarray(0, channels));
/** Four pixels wide and two high: black on the left, white on the right. */
const halves = () =>
  sharp(Uint8Array.of(0, 0, 255, 255, 0, 0, 255, 255), { raw: { width: 4, height: 2, channels: 1 } });

describe("bad files", () => {
  const noise = () =>
    sharp({ create: { width: 300, height: 300, channels: 3, background: "grey", noise: { type: "gaussian" } } });
  test.each([
    ["empty", async () => new Uint8Array(), "empty-file"],
    ["a web page", async () => Buffer.from("<html>Not found</html>"), "unsupported-format"],
    ["a cut-off PDF", async () => (await pdfOf("")).subarray(0, 60), "corrupt-file"],
    ["a cut-off PNG", async () => (await noise().png().toBuffer()).subarray(0, 3000), "corrupt-file"],
    ["a cut-off JPEG", async () => (await noise().jpeg().toBuffer()).subarray(0, 3000), "corrupt-file"],
  ])("%s gives its cause and a remedy", async (_, make, code) => {
    const reading = firstPage(await make()).then((page) => page.render({ scale: 1 }));
    await expect(reading).rejects.toMatchObject({ code, hint: expect.any(String) });
  });

  test("too many pixels and a page past the end are refused", async () => {
    const source = await openSource(await pdfOf(""));
    await expect((await source.page(1)).render({ scale: 30 })).rejects.toMatchObject({ code: "limit-exceeded" });
    await expect(source.page(2)).rejects.toMatchObject({ code: "usage" });
  });
});

describe("a PDF", () => {
  test.each([0, 90, 180, 270])("with /Rotate %i and a crop box has its glyphs where its pixels are", async (Rotate) => {
    const bytes = await pdfOf(show("I", 150, 300, { size: 60, state: "1 0 0 rg" }), {
      page: { Rotate, CropBox: [100, 200, 400, 700] },
    });
    const page = await firstPage(bytes);
    const { glyphs, width, height } = page.textLayer() as Sheet;
    expect([width, height, glyphs.turn[0]]).toEqual(Rotate % 180 ? [500, 300, Rotate / 90] : [300, 500, Rotate / 90]);
    const region = {
      left: glyphs.left[0] / width,
      top: glyphs.top[0] / height,
      right: glyphs.right[0] / width,
      bottom: glyphs.bottom[0] / height,
    };
    const crop = await page.render({ scale: 2, region });
    expect(pixel(crop, crop.width >> 1, crop.height >> 1)).toEqual([255, 0, 0]);
  });

  test("opens after a byte-order mark, and with a password that it does not need", async () => {
    const page = await firstPage(
      Buffer.concat([Buffer.from("\ufeff\r\n"), await pdfOf(show("Hello", 50, 50))]),
      "spare",
    );
    expect(glyphText(page.textLayer() as Sheet)).toBe("Hello");
  });

  test("that is large is read from disk, and opened afresh once PDFium holds too much of it", async () => {
    const path = join(scratchFolder(), "large.pdf");
    const padding = `%${"x".repeat(34 * 2 ** 20)}\n`;
    writeFileSync(
      path,
      await pdfOf(["one", "two", "three"].map((word, n) => (n < 2 ? padding : "") + show(word, 50, 50))),
    );
    const source = await openFile(path);
    const texts = [];
    for (const number of [1, 2, 3]) {
      const page = await source.page(number);
      texts.push(glyphText(page.textLayer() as Sheet));
      page.close();
    }
    source.close();
    expect(texts).toEqual(["one", "two", "three"]);
  });

  test("shows its form fields' values in its pixels", async () => {
    const bytes = await pdfOf("", {
      finish(document, [page]) {
        const field = document.getForm().createTextField("name");
        field.setText("Harbour");
        field.addToPage(page, { x: 80, y: 700, width: 120, height: 20, borderWidth: 0 });
      },
    });
    const { data } = await (await firstPage(bytes)).render({ scale: 1, channels: 1 });
    expect(data.filter((level) => level < 128).length).toBeGreaterThan(50);
  });

  test("refuses to render a page once its document is closed", async () => {
    const source = await openSource(await pdfOf(""));
    const page = await source.page(1);
    source.close();
    await expect(page.render({ scale: 1 })).rejects.toThrow("closed");
  });
});

describe("an image", () => {
  test.each(["png", "jpeg", "webp", "tiff"] as const)("in %s is known by its content", async (format) => {
    const source = await openSource(await halves().toFormat(format).toBuffer());
    expect([source.format, source.pageCount, (await source.page(1)).textLayer()]).toEqual([format, 1, undefined]);
  });

  test("is turned by its EXIF tag, which no encoded copy keeps", async () => {
    const photo = await halves()
      .resize(40, 20)
      .withMetadata({ orientation: 6, exif: { IFD0: { Make: "Camera" } } })
      .jpeg()
      .toBuffer();
    const raster = await (await firstPage(photo)).render({ scale: 1, channels: 1 });
    expect([raster.width, raster.height, pixel(raster, 10, 2)[0] < 30, pixel(raster, 10, 38)[0] > 220]).toEqual([
      20,
      40,
      true,
      true,
    ]);
    for (const encode of [encodePng, encodeJpeg])
      expect((await sharp(await encode(raster)).metadata()).exif).toBeUndefined();
    expect((await resize(raster, { width: 5, height: 7 })).data).toHaveLength(35);
  });

  test("gives a region at any scale", async () => {
    const page = await firstPage(await halves().png().toBuffer());
    const crop = await page.render({ scale: 10, region: { left: 0.75, top: 0, right: 1, bottom: 0.5 }, channels: 1 });
    expect([crop.width, crop.height, crop.data.length, pixel(crop, 9, 0)]).toEqual([10, 10, 100, [255]]);
  });

  test("shows white where it is transparent", async () => {
    const clear = sharp({ create: { width: 2, height: 2, channels: 4, background: { r: 0, g: 0, b: 0, alpha: 0 } } });
    expect(pixel(await (await firstPage(await clear.png().toBuffer())).render({ scale: 1 }), 1, 1)).toEqual([
      255, 255, 255,
    ]);
  });

  test("in TIFF has a page for each frame", async () => {
    const frames = sharp(Uint8Array.of(0, 0, 255, 255), { raw: { width: 2, height: 2, channels: 1, pageHeight: 1 } });
    const source = await openSource(await frames.tiff({ compression: "lzw" }).toBuffer());
    expect([source.pageCount, pixel(await (await source.page(2)).render({ scale: 1 }), 0, 0)]).toEqual([
      2,
      [255, 255, 255],
    ]);
  });
});

describeShared("a locked PDF", () => {
  const locked = () => readFileSync(sharedPath("corpus/awkward/password-test.pdf"));

  test("says whether the password is missing or wrong", async () => {
    await expect(openSource(locked())).rejects.toMatchObject({ code: "password-needed", message: /is locked/ });
    await expect(openSource(locked(), { password: "guess" })).rejects.toThrow("does not open");
  });

  test("has an unlocked copy with the same text", async () => {
    const source = await openSource(locked(), { password: "test" });
    const copy = await firstPage(source.unlockedCopy?.() as Uint8Array);
    expect(glyphText(copy.textLayer() as Sheet)).toBe(glyphText((await source.page(1)).textLayer() as Sheet));
  });
});
