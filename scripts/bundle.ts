/**
 * Replaces the command's and the worker's entry in `dist/` with bundles. Node takes about a millisecond to load each
 * module, in every thread, which would otherwise be most of a short command's time. The library is left as `tsc` emits it.
 */
import { readFile, rm, writeFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "rolldown";

const root = fileURLToPath(new URL("..", import.meta.url));
/**
 * Each entry, with the modules that are kept in one file together with all that they import, so that parsing a PDF
 * loads a handful of files and not fifty. An earlier group keeps what it shares with a later one.
 */
const ENTRIES: Record<string, Record<string, string[]>> = {
  "cli/main": { start: ["api/workers"], program: ["cli/program"], parse: ["cli/commands/parse"] },
  "api/worker": {
    serve: ["run/serve"],
    pdfium: ["io/pdf/pdfium"],
    pdf: ["api/page-steps", "io/pdf/document", "parse/text-parser"],
    auto: ["parse/auto"],
  },
};
/** The dependencies that every command loads. The rest stay in `node_modules`. */
const BUNDLED = ["zod", "commander"];
const CHUNKS = "chunks";

/** Modules find assets and packages from their own address, so each is given the one that `tsc` emits it at. */
const ownAddresses: Plugin = {
  name: "own-addresses",
  transform: {
    filter: { id: /\.ts$/, code: "import.meta.url" },
    handler(code, id) {
      const emitted = relative(join(root, "src"), id).replaceAll(sep, "/").replace(/\.ts$/, ".js");
      return code.replaceAll("import.meta.url", `new URL("../${emitted}", import.meta.url).href`);
    },
  },
};

const sourceOf = (name: string): string => join(root, "src", `${name}.ts`);

function isExternal(id: string, importer: string | undefined, resolved: boolean): boolean {
  return importer !== undefined && !resolved && !id.startsWith(".") && !BUNDLED.includes(id);
}

await rm(join(root, "dist", CHUNKS), { recursive: true, force: true });
for (const [entry, together] of Object.entries(ENTRIES)) {
  const groups = Object.entries(together).map(([name, modules]) => ({
    name,
    test: (id: string): boolean => modules.map(sourceOf).includes(id),
  }));
  await build({
    input: { [entry]: sourceOf(entry) },
    platform: "node",
    transform: { target: "node26" },
    external: isExternal,
    checks: { ineffectiveDynamicImport: false },
    plugins: [ownAddresses],
    output: {
      dir: join(root, "dist"),
      chunkFileNames: `${CHUNKS}/[name]-[hash].js`,
      comments: false,
      codeSplitting: { groups },
      topLevelVar: true,
    },
  });
}
const licences = BUNDLED.map(
  async (name) => `${name}\n\n${await readFile(join(root, "node_modules", name, "LICENSE"))}`,
);
await writeFile(join(root, "dist", CHUNKS, "LICENSES.txt"), (await Promise.all(licences)).join("\n\n"));
