/**
 * Applies `work` to each item, at most `limit` at a time, and yields the results in the items' order. It reads only
 * that far ahead, so memory stays flat however many items there are.
 */
export async function* mapInOrder<T, R>(
  items: Iterable<T> | AsyncIterable<T>,
  limit: number,
  work: (item: T) => Promise<R>,
): AsyncGenerator<R> {
  const running: Promise<R>[] = [];
  for await (const item of items) {
    const result = work(item);
    // A failure surfaces when its turn comes, not as an unhandled rejection before that.
    result.catch(() => {});
    running.push(result);
    if (running.length >= limit) yield await (running.shift() as Promise<R>);
  }
  for (const result of running) yield await result;
}

/** Applies `work` to each item, at most `limit` at a time, where no order matters. The first failure stops it. */
export async function forEachAtOnce<T>(
  items: Iterable<T>,
  limit: number,
  work: (item: T) => Promise<void>,
): Promise<void> {
  const pending = items[Symbol.iterator]();
  const failures: unknown[] = [];
  async function lane(): Promise<void> {
    try {
      for (let next = pending.next(); !next.done && failures.length === 0; next = pending.next())
        await work(next.value);
    } catch (error) {
      failures.push(error);
    }
  }
  await Promise.all(Array.from({ length: limit }, lane));
  if (failures.length > 0) throw failures[0];
}
