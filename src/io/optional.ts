import { createRequire } from "node:module";
import { PageloomError } from "../document/errors.ts";

function missing(name: string, purpose: string, install: string, cause: unknown): unknown {
  const { code } = cause as NodeJS.ErrnoException;
  if (code !== "ERR_MODULE_NOT_FOUND" && code !== "MODULE_NOT_FOUND") return cause;
  return new PageloomError("missing-dependency", `${purpose} needs the package ${name}, which is not installed.`, {
    hint: `Run: ${install}`,
    cause,
  });
}

/**
 * Imports a package that is not installed with Pageloom; without it, the error gives the install command.
 *
 * @example
 * const { chromium } = await importOptional<typeof import("playwright-core")>("playwright-core", "Making pages");
 */
export async function importOptional<Module>(
  name: string,
  purpose: string,
  install: string = `npm install ${name}`,
): Promise<Module> {
  try {
    return await import(name);
  } catch (error) {
    throw missing(name, purpose, install, error);
  }
}

/** The path of a file in such a package, such as a font. */
export function resolveOptional(
  name: string,
  file: string,
  purpose: string,
  install: string = `npm install ${name}`,
): string {
  try {
    return createRequire(import.meta.url).resolve(`${name}/${file}`);
  } catch (error) {
    throw missing(name, purpose, install, error);
  }
}
