import { join } from "node:path";
import { weave } from "../../src/api/index.ts";
import { nameOf, pagesWhere } from "../../src/corpus/pages.ts";
import { Store } from "../../src/corpus/store.ts";
import { wovenOf } from "../../src/corpus/woven.ts";
import { CORPUS } from "./pages.ts";

const OUTPUT = join(".cache", "weave", "real");

/** Weaves the real newspapers and magazines, with overlays, and says what was made of each page. */
export async function realTable(): Promise<object[]> {
  await weave([`${CORPUS}/newspapers`], { output: OUTPUT, overlay: true, pictures: false, jobs: 1, deadline: 3600 });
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
