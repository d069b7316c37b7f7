/** For a command that runs until it is told to stop. A second Ctrl-C ends the program at once. */
export function untilStopped(): AbortSignal {
  const stopped = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopped.abort());
  return stopped.signal;
}
