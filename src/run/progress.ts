export interface Progress {
  /** What is being done: `Parsing`, `Downloading pp-ocrv6-small`. */
  task: string;
  done: number;
  total: number;
  /** What is counted, in the plural: `pages`, `bytes`. */
  unit: string;
}

/** A listener that is spared each message after its first time. */
export function withoutRepeats(onNotice: Listeners["onNotice"]): (message: string) => void {
  const said = new Set<string>();
  return (message) => {
    if (!said.has(message)) onNotice?.(message);
    said.add(message);
  };
}

/** How a long job tells its caller what is going on. The library itself never prints. */
export interface Listeners {
  onProgress?: (update: Progress) => void;
  /** Something that the user should know, such as a missing model and how to add it. */
  onNotice?: (message: string) => void;
  signal?: AbortSignal;
}
