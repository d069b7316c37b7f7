const FIRST_SIZE = 8;
const LINEAR_PROBES = 9;

function insert(table: (number | undefined)[], value: number): void {
  const mask = table.length - 1;
  for (let slot = value & mask, perturbation = value; ; slot = (slot * 5 + 1 + perturbation) & mask) {
    const last = slot + LINEAR_PROBES <= mask ? slot + LINEAR_PROBES : slot;
    for (let at = slot; at <= last; at++) {
      if (table[at] !== undefined) continue;
      table[at] = value;
      return;
    }
    perturbation >>= 5;
  }
}

const membersOf = (table: readonly (number | undefined)[]): number[] => table.filter((value) => value !== undefined);

/**
 * The order in which CPython lists `set(range(count)) - taken`. The reference assigns leftovers in this order, and as
 * unrelated texts all cost the same, the order decides who is paired with whom.
 */
export function restInSetOrder(count: number, taken: ReadonlySet<number>): number[] {
  const rest = Array.from({ length: count }, (_, value) => value).filter((value) => !taken.has(value));
  if (count >> 2 > taken.size) return rest;
  let table = new Array<number | undefined>(FIRST_SIZE);
  for (const [index, value] of rest.entries()) {
    insert(table, value);
    if ((index + 1) * 5 < (table.length - 1) * 3) continue;
    const members = membersOf(table);
    table = new Array(2 ** (Math.floor(Math.log2(members.length * 4)) + 1));
    for (const member of members) insert(table, member);
  }
  return membersOf(table);
}
