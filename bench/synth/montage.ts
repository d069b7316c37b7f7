import sharp from "sharp";

const BACKGROUND = "#d5d8dd";
const GAP = 6;

/** A JPEG of images in a grid of upright cells, each `width` pixels across. */
export async function montage(images: readonly Uint8Array[], columns: number, width: number): Promise<Uint8Array> {
  const height = Math.round(width * 1.38);
  const cells = await Promise.all(
    images.map(async (image, index) => ({
      input: await sharp(image)
        .autoOrient()
        .toColourspace("srgb")
        .resize(width - GAP, height - GAP, { fit: "contain", background: BACKGROUND })
        .png()
        .toBuffer(),
      left: (index % columns) * width + GAP,
      top: Math.floor(index / columns) * height + GAP,
    })),
  );
  const size = { width: columns * width + GAP, height: Math.ceil(images.length / columns) * height + GAP };
  return sharp({ create: { ...size, channels: 3, background: BACKGROUND } })
    .composite(cells)
    .jpeg({ quality: 72, mozjpeg: true })
    .toBuffer();
}
