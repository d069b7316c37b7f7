// Runs `npm ci` when the installed packages are not those of the lock file. It is JavaScript because it runs first.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

const installed = packagesIn("node_modules/.package-lock.json");
const isCurrent = Object.entries(packagesIn("package-lock.json")).every(
  ([path, { version, optional, dev, peer }]) =>
    !path || installed[path]?.version === version || optional || (peer && !dev),
);

if (!isCurrent) {
  // No dependency needs its install script, and ONNX Runtime's would download GPU libraries.
  const { status } = spawnSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", {
    shell: true,
    stdio: "inherit",
  });
  process.exitCode = status ?? 1;
}
