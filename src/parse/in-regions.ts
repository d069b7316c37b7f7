import { blockId, pageOf } from "../document/blocks.ts";
import { type Box, grown, heightOf, toRegion, WHOLE_PAGE, widthOf } from "../document/geometry.ts";
import type { Block, Page } from "../document/model.ts";
import type { SourcePage } from "../io/source.ts";
import { withRegions } from "./layout/contents.ts";
import type { PageRequest, Parser } from "./parser.ts";

/** Room around a region for ink that a tight box cuts, as a share of the page. */
const SPILL = 0.003;

const UNIT = { width: 1, height: 1 };

/** A box given in fractions of `frame`, in fractions of the page that `frame` is on. */
function within(frame: Box, box: Box): Box {
  const [width, height] = [widthOf(frame), heightOf(frame)];
  const [x, y] = [frame.left, frame.top];
  return {
    left: x + box.left * width,
    top: y + box.top * height,
    right: x + box.right * width,
    bottom: y + box.bottom * height,
  };
}

/** A part of a page, as a page of pixels by itself. */
function cropOf(page: SourcePage, frame: Box): SourcePage {
  return {
    number: page.number,
    width: page.width * widthOf(frame),
    height: page.height * heightOf(frame),
    unit: page.unit,
    textLayer: () => undefined,
    render: (options) => page.render({ ...options, region: within(frame, options.region ?? WHOLE_PAGE) }),
    close: () => {},
  };
}

function onPage(block: Block, frame: Box): Block {
  const moved = (box: Box): Box => toRegion(within(frame, box), UNIT);
  const lines = block.lines?.map((line) => ({
    ...line,
    region: moved(line.region),
    words: line.words?.map((word) => ({ ...word, region: moved(word.region) })),
  }));
  return { ...block, ...withRegions({ region: WHOLE_PAGE, ...block }, moved), lines };
}

/** Has a parser of whole pages read only some regions, each from its pixels. The blocks follow the regions' order. */
export async function parseRegions(
  parser: Parser,
  page: SourcePage,
  regions: readonly Box[],
  request: PageRequest,
): Promise<Page> {
  const whole: Page = { ...pageOf(page.number, [], parser.name), width: page.width, height: page.height };
  for (const region of regions) {
    const frame = toRegion(grown(region, SPILL), UNIT);
    const { blocks, engines } = await parser.parsePage(cropOf(page, frame), request);
    whole.engines = engines;
    for (const block of blocks)
      whole.blocks.push({ ...onPage(block, frame), id: blockId(page.number, whole.blocks.length) });
  }
  return whole;
}
