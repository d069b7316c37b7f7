export function strictPair(truth: string, prediction: string): [string, string] {
  return [truth.normalize("NFC").replace(/\s+/g, " ").trim(), prediction.normalize("NFC").replace(/\s+/g, " ").trim()];
}
