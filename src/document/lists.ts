/** Whether a list marker is a mere bullet, and not a number or letter that the text may refer to. */
export function isBullet(marker: string): boolean {
  return /^(?:[^\p{L}\p{N}☐☑☒✓✔✗✘]|o)$/u.test(marker);
}
