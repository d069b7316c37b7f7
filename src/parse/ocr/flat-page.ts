import { type Box, centreX, centreY, heightOf, scaled, toRegion, widthOf } from "../../document/geometry.ts";
import type { Frame } from "../../document/model.ts";
import { clamp } from "../../document/numbers.ts";
import type { SourcePage } from "../../io/source.ts";
import type { Raster } from "../../raster/raster.ts";
import { inverted, type Mapping, mappedBox, tabulated, warped } from "../../raster/warp.ts";
import { usualScale } from "./render.ts";

/** A page as upright and flat as an earlier reading saw it. Its boxes are in the page's unit, in that plane. */
export interface FlatPage {
  /** What lies upright here and has the given region around it on the source page. */
  boxOf(region: Box): Box;
  regionOf(box: Box): Box;
  /** In grey, with this many pixels to the unit. */
  draw(box: Box, scale: number): Raster;
}

function mappingOf({ width, height, mesh }: Frame, page: SourcePage): Mapping {
  const cells = { width: mesh[0].length - 1, height: mesh.length - 1 };
  const onMesh = tabulated((x, y) => ({ x: mesh[y][x][0] * page.width, y: mesh[y][x][1] * page.height }), cells, 1);
  return (x, y) => onMesh((x / width) * cells.width, (y / height) * cells.height);
}

/** A turned box is larger than it was. This finds the upright one that `toPage` takes into `outer`. */
function uprightBox(outer: Box, toPage: Mapping): Box {
  const { x, y } = inverted(toPage)(centreX(outer), centreY(outer));
  const [at, across, down] = [toPage(x, y), toPage(x + 1, y), toPage(x, y + 1)];
  const [a, b, c, d] = [across.x - at.x, down.x - at.x, across.y - at.y, down.y - at.y].map(Math.abs);
  const [width, height] = [d * widthOf(outer) - b * heightOf(outer), a * heightOf(outer) - c * widthOf(outer)].map(
    (side) => clamp(side / (a * d - b * c) || 0, 0, widthOf(outer) + heightOf(outer)),
  );
  return { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 };
}

/** Without a frame, the page is flat as it stands. */
export async function flatPageOf(page: SourcePage, frame: Frame | undefined): Promise<FlatPage> {
  const image = await page.render({ scale: usualScale(page), channels: 1 });
  const toPage: Mapping = frame ? mappingOf(frame, page) : (x, y) => ({ x, y });
  const [perX, perY] = [image.width / page.width, image.height / page.height];
  return {
    boxOf: (region) => uprightBox(scaled(region, page.width, page.height), toPage),
    regionOf: (box) => toRegion(mappedBox(box, toPage), page),
    draw(box: Box, scale: number): Raster {
      const size = { width: Math.ceil(widthOf(box) * scale), height: Math.ceil(heightOf(box) * scale) };
      return warped(image, size, (x, y) => {
        const point = toPage(box.left + x / scale, box.top + y / scale);
        return { x: point.x * perX, y: point.y * perY };
      });
    },
  };
}
