import { contentToHtml } from "../../document/html/write.ts";
import type { Content } from "../../document/model.ts";
import { Chromium, type Tab } from "../../io/browser.ts";
import { Gate } from "../../io/chat/gate.ts";
import type { ChatImage } from "../../io/chat/messages.ts";
import { encodePng } from "../../io/images/codec.ts";
import { openSource } from "../../io/open.ts";
import { mathsFonts } from "../../synth/fonts.ts";
import { maths } from "../../synth/programs/markup.ts";

/** Every cell is ruled, so that a wrong span shows. */
const STYLE = `
body { margin: 0; padding: 8px; width: max-content; font: 15px/1.35 serif }
p, li, h1, h2, h3, h4, h5, h6 { margin: 0.2em 0; max-width: 44em; font-size: 1em }
table { border-collapse: collapse } td, th { border: 1px solid; padding: 2px 6px; max-width: 22em }
.marked { list-style: none } .katex-display { margin: 0 }
.katex-display > .katex > .katex-html > .katex-tag { position: static; margin-left: 2em }`;

/** Pixels for each point, as in the crop, and the most along a side. */
const SCALE = 2.6;
const LONGEST_SIDE = 2400;

/** In CSS pixels: a runaway candidate is cut off there. */
const LARGEST_PAGE = 8000;

function measure(): number[] {
  return [document.body.scrollWidth, document.body.scrollHeight];
}

/** Draws candidates as a browser shows them, for a model to compare with the page. */
export class Renderer {
  readonly #browser: Chromium;
  readonly #tab: Tab;
  readonly #turns = new Gate(1);

  private constructor(browser: Chromium, tab: Tab) {
    this.#browser = browser;
    this.#tab = tab;
  }

  static async open(chromium?: string): Promise<Renderer> {
    const { files, styles } = mathsFonts();
    const browser = await Chromium.launch(chromium);
    try {
      return new Renderer(browser, await browser.openTab(files, styles + STYLE));
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  render(contents: readonly Content[]): Promise<ChatImage> {
    const markup = contents.map((content) =>
      contentToHtml(content, { maths: (latex, display) => maths(latex, display).markup }),
    );
    return this.#turns.pass(async () => pictureOf(await this.#print(markup.join(""))));
  }

  close(): Promise<void> {
    return this.#browser.close();
  }

  async #print(markup: string): Promise<Uint8Array> {
    await this.#tab.show(markup);
    const size = (await this.#tab.run([measure])).map((length) => `${Math.min(length + 4, LARGEST_PAGE)}px`);
    await this.#tab.show(`${markup}<style>@page { margin: 0; size: ${size.join(" ")} }</style>`);
    return this.#tab.print();
  }
}

async function pictureOf(pdf: Uint8Array): Promise<ChatImage> {
  const source = await openSource(pdf, {});
  const page = await source.page(1);
  try {
    const scale = Math.min(SCALE, LONGEST_SIDE / Math.max(page.width, page.height));
    return { type: "image/png", bytes: await encodePng(await page.render({ scale })) };
  } finally {
    page.close();
    source.close();
  }
}
