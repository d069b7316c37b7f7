import { PageloomError } from "../document/errors.ts";
import { Random } from "../document/random.ts";
import type { Program } from "./programs/author.ts";
import { PROGRAMS, SHARES } from "./programs/index.ts";
import { times } from "./programs/markup.ts";
import {
  type Capture,
  type Feature,
  type Language,
  PAGE_KINDS,
  type PageKind,
  type Specification,
  TABLE_FEATURES,
} from "./specification.ts";

/** What one document will be. It depends on the seed, the specification and its index alone. */
export interface Plan {
  /** Names its files, and seeds everything in it. */
  name: string;
  kind: string;
  language: Language;
  features: Feature[];
  columns: number;
  pageCount: number;
  monochrome: boolean;
  capture?: Capture;
}

/** The programs to draw from, by kind. A repeat makes one likelier. */
export type Repertoire = readonly (readonly [kind: string, program: Program])[];

const USUAL_LANGUAGES: Language[] = ["en", "en", "en", "en", "en", "zh-Hans", "zh-Hans", "zh-Hans", "zh-Hant", "mixed"];
const CROSS_PAGE_ODDS = 0.1;
const VERTICAL_ODDS: Partial<Record<Language, number>> = { "zh-Hant": 0.5, "zh-Hans": 0.06 };
const MONOCHROME_ODDS: Partial<Record<PageKind, number>> = {
  paper: 0.75,
  book: 0.8,
  report: 0.15,
  statement: 0.7,
  exam: 0.9,
  form: 0.6,
  invoice: 0.4,
  newspaper: 0.5,
};
const CONFLICTS: [Feature, Feature][] = [
  ["borderless-table", "ruled-table"],
  ["borderless-table", "nested-table"],
  ["vertical", "maths"],
];

/** The built-in programs that can meet a specification. With templates, only those kinds that it names. */
export function repertoireFor(specification: Specification, templates: Repertoire): Repertoire {
  const { kinds = templates.length > 0 ? [] : PAGE_KINDS, features = [], columns } = specification;
  const builtIn = kinds.flatMap((kind) => times(SHARES[kind], () => [kind, PROGRAMS[kind]] as const));
  const able = [...builtIn, ...templates].filter(
    ([, program]) =>
      languagesFor(specification).some((language) => language !== program.lacks) &&
      features.every((feature) => program.features.includes(feature)) &&
      (!columns || program.columns.includes(columns)),
  );
  const conflicting = CONFLICTS.some((pair) => pair.every((feature) => features.includes(feature)));
  if (able.length > 0 && !conflicting) return able;
  const asked = [
    specification.kinds?.join(" or "),
    specification.languages?.join(" or "),
    ...features,
    columns && `${columns} columns`,
  ]
    .filter(Boolean)
    .join(", ");
  throw new PageloomError("usage", `No page can be all of: ${asked}.`, {
    hint: "Ask for fewer features, or allow more kinds. docs/synthesis.md lists what each kind can have.",
  });
}

export function languagesFor({ languages = USUAL_LANGUAGES, features }: Specification): Language[] {
  return features?.includes("vertical") ? languages.filter((language) => VERTICAL_ODDS[language]) : languages;
}

/** A document of at most `mostPages` pages. */
export function planDocument(
  seed: number,
  index: number,
  specification: Specification,
  repertoire: Repertoire,
  mostPages: number,
): Plan {
  const random = new Random(seed, "plan", index);
  const [kind, program] = random.pick(repertoire);
  const language = random.pick(languagesFor(specification).filter((one) => one !== program.lacks));
  const features = new Set(specification.features);
  const offer = (feature: Feature, odds = 0): void => {
    if (random.chance(odds) && program.features.includes(feature) && !specification.features) features.add(feature);
  };
  offer("vertical", VERTICAL_ODDS[language]);
  offer("cross-page", CROSS_PAGE_ODDS);
  const pageCount = Math.min(mostPages, features.has("cross-page") ? random.integer(2, 3) : 1);
  // A table with several features has a column for each.
  const wideTables = TABLE_FEATURES.filter((feature) => features.has(feature)).length > 2;
  if (pageCount === 1) features.delete("cross-page");
  return {
    name: `${kind}-${seed}-${String(index + 1).padStart(6, "0")}`,
    kind,
    language,
    features: [...features],
    columns: specification.columns ?? (wideTables ? 1 : random.pick(program.columns)) ?? 1,
    pageCount,
    monochrome: random.chance(MONOCHROME_ODDS[kind as PageKind] ?? 0),
    capture: specification.captures && random.pick(specification.captures),
  };
}
