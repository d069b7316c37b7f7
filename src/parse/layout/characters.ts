/** Han, kana, and their punctuation and full-width forms: scripts written without spaces. Hangul has spaces. */
export function isUnspaced(code: number): boolean {
  if (code < 0x2e80) return false;
  return (
    (code <= 0x9fff && (code < 0x3130 || code > 0x318f)) ||
    (code >= 0xf900 && code <= 0xfaff) ||
    (code >= 0xfe30 && code <= 0xfe4f) ||
    (code >= 0xff00 && code <= 0xff9f) ||
    (code >= 0x20000 && code <= 0x3ffff)
  );
}

/** Hebrew, Arabic and their neighbours, with their presentation forms. */
export function isRightToLeft(code: number): boolean {
  if (code < 0x590) return false;
  return code <= 0x8ff || (code >= 0xfb1d && code <= 0xfdff) || (code >= 0xfe70 && code <= 0xfefc);
}

/** Latin, Greek and Cyrillic letters, by range: this is asked of every glyph. */
export function isLetter(code: number): boolean {
  if (code < 0x80) return (code | 32) >= 97 && (code | 32) <= 122;
  return (code >= 0xc0 && code <= 0x24f && code !== 0xd7 && code !== 0xf7) || (code >= 0x386 && code <= 0x52f);
}

export const isHangul = (code: number): boolean => code >= 0xac00 && code <= 0xd7a3;

/** About how many Latin letters would say as much as the text: an ideograph counts as several. */
export function lengthOf(text: string): number {
  return isUnspaced(text.charCodeAt(text.length >> 1)) ? 2.5 * text.length : text.length;
}
