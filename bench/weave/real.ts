import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { weave } from "../../src/api/index.ts";
import { nameOf, pagesWhere } from "../../src/corpus/pages.ts";
import { Store } from "../../src/corpus/store.ts";
import { wovenOf } from "../../src/corpus/woven.ts";
import { readOmniDocBench } from "../../src/document/omnidocbench.ts";
import { CORPUS } from "./pages.ts";

const OUTPUT = join(".cache", "weave", "real");

async function realPaths(): Promise<string[]> {
  const papers = (await readdir(`${CORPUS}/newspapers`)).filter((name) => /\.(?:pdf|png|jpg|tif)$/.test(name));
  const paths = papers.map((name) => `${CORPUS}/newspapers/${name}`);
  for (const set of ["omnidocbench-demo", "mdpbench-demo"]) {
    const pages = readOmniDocBench(await readFile(`${CORPUS}/${set}/truth.json`, "utf8"), set);
    for (const { imagePath, attributes } of pages)
      if (
        /newspaper|magazine/.test(`${imagePath} ${attributes.data_source}`) &&
        /chinese|english/i.test(`${attributes.language}`)
      )
        paths.push(`${CORPUS}/${set}/images/${imagePath}`);
  }
  return paths;
}

/** Weaves the real newspapers and magazines, with overlays, and says what was made of each page. */
export async function realTable(): Promise<object[]> {
  await weave(await realPaths(), { output: OUTPUT, overlay: true, pictures: false, jobs: 1 });
  const store = await Store.open(OUTPUT);
  const rows = [...pagesWhere(store, "1")].flatMap((page) => {
    const woven = wovenOf(store, page, { dropped: true });
    if (!woven) return [];
    const { publication, language, strategy, elements, invalid, kept } = woven;
    const headlines = elements.filter(({ kind }) => kind === "headline").length;
    const folder = page.document.slice(0, 12);
    return {
      page: nameOf(page).slice(0, 32),
      folder,
      publication,
      language,
      strategy,
      headlines,
      invalid: invalid.length,
      kept,
    };
  });
  store.close();
  return rows;
}
