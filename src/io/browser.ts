import { access, constants } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { PageloomError } from "../document/errors.ts";
import { importOptional } from "./optional.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND",
  // Hinted advances differ between the screen, where boxes are measured, and print.
  "--font-render-hinting=none",
];

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

export interface FontFile {
  family: string;
  weight: "normal" | "bold";
  style: "normal" | "italic";
  /** A `file:` address. */
  url: string;
}

/** Headless Chromium, which lays out and prints HTML. */
export class Chromium {
  readonly #browser: Browser;

  private constructor(browser: Browser) {
    this.#browser = browser;
  }

  /** Without `path`, it looks on `PATH`. */
  static async launch(path?: string): Promise<Chromium> {
    const { chromium } = await importOptional<typeof import("playwright-core")>("playwright-core", "Making pages");
    const executablePath = await findChromium(path);
    try {
      return new Chromium(
        await chromium.launch({ executablePath, args: FLAGS, handleSIGINT: false, handleSIGTERM: false }),
      );
    } catch (cause) {
      throw new PageloomError("missing-dependency", `${executablePath} did not start as Chromium.`, {
        hint: "Check that it runs, or name another with --chromium.",
        cause,
      });
    }
  }

  /**
   * A blank page with these fonts and styles. Once the fonts are in, it is sealed: whatever HTML it is given later
   * can run no script and load nothing but `data:` images.
   */
  async openTab(fonts: readonly FontFile[], styleSheet: string): Promise<Tab> {
    const page = await this.#browser.newPage({
      viewport: { width: 64, height: 64 },
      offline: true,
      serviceWorkers: "block",
      acceptDownloads: false,
    });
    await page.emulateMedia({ media: "print" });
    // Only a page that is itself a file may read font files; sending them over the pipe takes seconds.
    await page.goto(new URL("../../assets/blank.html", import.meta.url).href);
    await page.evaluate(async (files) => {
      const faces = files.map(({ family, url, ...face }) => new FontFace(family, `url("${url}")`, face).load());
      for (const face of await Promise.all(faces)) document.fonts.add(face);
    }, fonts);
    await page.evaluate(
      ([content, textContent]) => {
        document.head.append(
          Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }),
        );
        document.head.append(Object.assign(document.createElement("style"), { textContent }));
      },
      [POLICY, styleSheet],
    );
    await page.route("**", (route) => route.abort());
    return new Tab(page);
  }

  close(): Promise<void> {
    return this.#browser.close();
  }
}

export class Tab {
  readonly #page: Page;

  /** @internal Its type would make every user's compiler need Playwright. */
  constructor(page: Page) {
    this.#page = page;
  }

  /** Replaces the page's body. */
  async show(markup: string): Promise<void> {
    await this.#page.evaluate(async (inside) => {
      document.body.innerHTML = inside;
      await Promise.allSettled(Array.from(document.images, (image) => image.decode()));
    }, markup);
  }

  /**
   * Calls the first of some functions in the page, and gives its result by way of JSON. Their source is sent, so they
   * may use each other and the browser's globals but nothing else.
   */
  async run<Result>(functions: readonly [() => Result, ...((...parameters: never[]) => unknown)[]]): Promise<Result> {
    // A bundler that keeps function names wraps nested functions in `__name`.
    const source = `(() => { const __name = (f) => f; ${functions.join("\n")}\nreturn JSON.stringify(${functions[0].name}() ?? null); })()`;
    return JSON.parse(await this.#page.evaluate<string>(source));
  }

  print(): Promise<Uint8Array> {
    return this.#page.pdf({ preferCSSPageSize: true, printBackground: true });
  }

  close(): Promise<void> {
    return this.#page.close();
  }
}

export async function findChromium(path?: string): Promise<string> {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const candidates = path
    ? [path]
    : [...NAMES.flatMap((name) => folders.map((folder) => join(folder, name))), MAC_CHROME];
  for (const candidate of candidates) {
    if (
      await access(candidate, constants.X_OK).then(
        () => true,
        () => false,
      )
    )
      return candidate;
  }
  throw new PageloomError(
    "missing-dependency",
    path ? `There is no program at ${path}.` : "Making pages needs Chromium or Chrome, and neither is on PATH.",
    {
      hint: "Install one (on Debian: apt install chromium), or give its path with --chromium.",
    },
  );
}
