/** An asynchronous function whose module is imported on its first call. */
export function lazy<F extends (...args: never[]) => Promise<unknown>>(load: () => Promise<F>): F {
  return (async (...args: never[]) => (await load())(...args)) as F;
}

/** As `lazy`, for an asynchronous generator. */
export function lazyStream<F extends (...args: never[]) => AsyncGenerator<unknown>>(load: () => Promise<F>): F {
  return async function* (...args: never[]): AsyncGenerator<unknown> {
    yield* (await load())(...args);
  } as F;
}
