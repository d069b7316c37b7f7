import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../../io/files.ts";
import type { ServedSettings } from "../../parse/served/settings.ts";
import type { OutsideSpec } from "../load-parser.ts";
import type { ParserOptions } from "../parsers.ts";

type Parsers = ParserOptions["parsers"];

export function servedAs(name: string, parsers: Parsers): ServedSettings | undefined {
  return Object.hasOwn(parsers, name) && "url" in parsers[name] ? parsers[name] : undefined;
}

/** As `servedAs`, for a name that the user gave. */
export function servedModel(name: string, parsers: Parsers): ServedSettings {
  const settings = servedAs(name, parsers);
  if (settings) return settings;
  throw new PageloomError("usage", `There is no served model called "${name}".`, {
    hint: 'Give it a url under "parsers" in a settings file, and name that file with --config.',
  });
}

/** The names of the served models that take any prompt, in the settings' order. A folder of weights needs a picture. */
export function chatModels(parsers: Parsers): string[] {
  return Object.keys(parsers).filter((name) => {
    const settings = servedAs(name, parsers);
    return settings?.dialect === "general" && !settings.url.startsWith("file:");
  });
}

export function areOneModel(a: ServedSettings, b: ServedSettings | undefined): boolean {
  if (!b) return false;
  if (a.witness !== undefined && a.witness === b.witness) return true;
  return a.model !== undefined && b.model !== undefined ? a.model === b.model : a.url === b.url;
}

/** All that a raw answer depends on beside its question, hashed: a corpus stores no command and no address. */
export function answerSourceOf({ kind, settings }: OutsideSpec, run: number): string {
  const weights = settings.revision ?? ["run", run, kind === "served" && settings.url];
  return sha256(
    JSON.stringify([
      weights,
      kind === "served" ? [settings.model, settings.maxTokens, settings.body] : settings.command,
    ]),
  );
}
