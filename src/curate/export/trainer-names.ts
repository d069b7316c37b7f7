/** The other trainers that records are exported for. */
export const TRAINERS = ["ms-swift", "llama-factory", "verl"] as const;
export type Trainer = (typeof TRAINERS)[number];

export function isTrainer(format: string): format is Trainer {
  return TRAINERS.some((trainer) => trainer === format);
}
