import { defineConfig, type Plugin } from "vite";

/** KaTeX lists each font in three formats, and every current browser reads the first. */
const woff2Only: Plugin = {
  name: "woff2-only",
  enforce: "pre",
  transform: (code, id) =>
    id.endsWith("katex.css") ? code.replace(/,\s*url\([^)]*\.(?:woff|ttf)\)[^)]*\)/g, "") : null,
};

export default defineConfig({
  plugins: [woff2Only],
  logLevel: "warn",
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    license: { fileName: "LICENSES.txt" },
    chunkSizeWarningLimit: 800,
    reportCompressedSize: false,
  },
});
