import { execFileSync } from "node:child_process";
import { join } from "node:path";

/**
 * Makes a Python environment with the peers' packages. They need onnxruntime, which has no build for 3.15 yet. Version
 * managers find 3.14 by this folder's `.python-version`.
 */
export function installPeers(folder: string, packages: readonly string[]): void {
  execFileSync("python3.14", ["-m", "venv", folder], { cwd: import.meta.dirname });
  execFileSync(join(folder, "bin", "python"), ["-m", "pip", "install", "--quiet", ...packages]);
}
