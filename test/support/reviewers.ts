import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { findChromium } from "../../src/io/browser.ts";

/** A reviewer's own browser. The test fails if a script throws in it, or the content policy blocks anything. */
async function signedIn(browser: Browser, url: string, name: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const faults: string[] = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  onTestFinished(() => page.close().then(() => expect(faults).toEqual([])));
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await page.keyboard.press("Enter");
  return page;
}

/** Keeps Chromium open for a file's tests, and gives the way to sign a reviewer in. */
export function useReviewers(): (url: string, name: string) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: await findChromium(), args: ["--disable-gpu"] });
  });
  afterAll(() => browser.close());

  return (url, name) => signedIn(browser, url, name);
}

export async function press(page: Page, keys: string) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}
