/** What files about one page are called: the document's stem, with `_p<N>` if it has more pages than one. */
export function pageStem(stem: string, number: number, pageCount: number): string {
  return pageCount === 1 ? stem : `${stem}_p${number}`;
}
