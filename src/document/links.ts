/** A link target that is safe to write into a page: documents can carry `javascript:` and `data:` links too. */
export function safeTarget(target: string | undefined): string | undefined {
  if (!target) return undefined;
  const encoded = target.replace(/[\p{Cc}\s"<>()\\|$`]/gu, (sign) =>
    sign === "(" ? "%28" : sign === ")" ? "%29" : encodeURIComponent(sign),
  );
  const scheme = /^([^/?#]*):/.exec(encoded)?.[1];
  return scheme === undefined || /^(?:https?|ftp|mailto|tel|doi)$/i.test(scheme) ? encoded : undefined;
}
