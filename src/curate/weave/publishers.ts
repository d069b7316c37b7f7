import { compile } from "css-select";
import { z } from "zod";

function compiles(compiler: (source: string) => unknown): (source: string) => boolean {
  return (source) => {
    try {
      return Boolean(compiler(source));
    } catch {
      return false;
    }
  };
}

const selector = z.string().trim().min(1).refine(compiles(compile), "write a CSS selector");

/** How one publisher marks up its HTML edition. The defaults read semantic HTML. */
export const publisherSchema = z.strictObject({
  /** Its documents, by a regular expression on their names; all by default. */
  files: z
    .string()
    .refine(
      compiles((source) => new RegExp(source, "iu")),
      "write a regular expression",
    )
    .default(""),
  /** A file in which this finds nothing is read whole. */
  article: selector.default("article"),
  headline: selector.default("h1"),
  subhead: selector.default("h2, h3, h4, h5, h6"),
  byline: selector.default("address, .byline, .author"),
  caption: selector.default("figcaption, caption, .caption"),
  quote: selector.default(".pullquote, .pull-quote"),
  /** By default, all other text. */
  body: selector.optional(),
  ignore: selector.default("nav"),
});

export type Publisher = z.output<typeof publisherSchema>;

/** The rules of the first publisher that claims a document's name. */
export function publisherFor(name: string, publishers: Record<string, Publisher>): Publisher {
  return Object.values(publishers).find(({ files }) => new RegExp(files, "iu").test(name)) ?? publisherSchema.parse({});
}
