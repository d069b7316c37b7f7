export interface Progress {
  /** What is being done: `Parsing`, `Downloading pp-ocrv6-small`. */
  task: string;
  done: number;
  total: number;
  /** What is counted, in the plural: `pages`, `bytes`. */
  unit: string;
}

/** How a long job tells its caller what is going on. The library itself never prints. */
export interface Listeners {
  onProgress?: (update: Progress) => void;
  /** Something that the user should know, such as a missing model and how to add it. */
  onNotice?: (message: string) => void;
  signal?: AbortSignal;
}
