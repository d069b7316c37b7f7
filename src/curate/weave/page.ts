import type { Publication, Strategy, WovenElement, WovenPage } from "../../corpus/woven-page.ts";
import { textOfAll } from "../../document/blocks.ts";
import type { Decomposition } from "./decompose.ts";
import type { Edition } from "./edition.ts";
import { type Order, visualOrder } from "./elements.ts";
import { invalidLinks } from "./filter.ts";
import { openingOf, rejoined, underHierarchy } from "./hierarchy.ts";
import { htmlOrder } from "./html-order.ts";
import { isRecognised, languageOf } from "./traits.ts";

export interface PageToWeave extends Decomposition {
  publication: Publication;
  /** Empty where there is no HTML. */
  edition: Edition;
  /** Of the geometric filter. */
  linkLength: number;
}

/**
 * Each thread in the PDF's order. That is often only the order in which a designer drew the frames, so layout's order
 * stands unless it has more invalid links and cut sentences.
 */
function inPdfOrder({ threads, loose }: Order, { page, places }: Decomposition, above: ReadonlySet<string>): Order {
  const faultsOf = (thread: readonly WovenElement[]): number =>
    invalidLinks([thread], page).length - thread.filter(({ continues }) => continues).length;
  const chosen = threads.map((thread) => {
    const opening = openingOf(thread);
    const text = thread.slice(opening.length);
    const own = rejoined(underHierarchy(thread, above), thread);
    if (!text.every(({ id }) => id in places)) return own;
    const sequence = [...opening, ...text.toSorted((a, b) => places[a.id] - places[b.id])];
    const drawn = rejoined(underHierarchy(sequence, above), thread);
    return faultsOf(drawn) < faultsOf(own) ? drawn : own;
  });
  return { threads: chosen, loose };
}

/** A page's graph of reading order, by the strategy that suits its publication and what there is to go by. */
export function weavePage(input: PageToWeave): WovenPage {
  const { page, places, publication, edition, linkLength } = input;
  const language = languageOf(textOfAll(page.blocks));
  const woven = (strategy: Strategy, { threads, loose }: Order): WovenPage => ({
    language,
    publication,
    strategy,
    ...(isRecognised(page) && { recognised: true }),
    elements: [...threads.flat(), ...loose],
    threads: threads.map((thread) => thread.map(({ id }) => id)),
    invalid: invalidLinks(threads, page, linkLength),
  });
  const visual = visualOrder(page);
  const aligned = edition.length > 0 ? htmlOrder(visual, edition, page, language) : undefined;
  if (publication === "newspaper") return aligned ? woven("html", aligned) : woven("visual", visual);
  const above = new Set(visual.threads.flatMap(openingOf).map(({ id }) => id));
  if (aligned) {
    const threads = aligned.threads.map((thread) => rejoined(underHierarchy(thread, above), thread));
    return woven("sequence", { ...aligned, threads });
  }
  return Object.keys(places).length > 0 ? woven("sequence", inPdfOrder(visual, input, above)) : woven("visual", visual);
}
