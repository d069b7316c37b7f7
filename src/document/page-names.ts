/** What files about one page are called: the document's stem, with `_p<N>` if it has more pages than one. */
export function pageStem(stem: string, number: number, pageCount: number): string {
  return pageCount === 1 ? stem : `${stem}_p${number}`;
}

/** A name as it is, and with its accents composed and decomposed: macOS stores them apart, and people type them whole. */
export function spellingsOf(name: string): string[] {
  return [...new Set([name, name.normalize("NFC"), name.normalize("NFD")])];
}

/** The same for names that macOS and Windows take as one. */
export function nameKey(name: string): string {
  return name.normalize("NFC").toLowerCase();
}
