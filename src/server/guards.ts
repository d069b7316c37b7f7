import { timingSafeEqual } from "node:crypto";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { PageloomError } from "../document/errors.ts";
import { sha256 } from "../io/files.ts";

const COOKIE = "pageloom-token";

export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|\[?::1\]?)$/i.test(host);
}

/**
 * No script, style or picture from anywhere else, and no script inside a page, whatever a document or a model wrote.
 * Rendered formulas place their parts with inline styles.
 */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  ...["connect-src", "frame-src", "frame-ancestors", "form-action"].map((directive) => `${directive} 'self'`),
  "base-uri 'none'",
].join("; ");

/** A route may set a stricter policy of its own. */
export const contentPolicy: MiddlewareHandler = async (context, next) => {
  await next();
  const { headers } = context.res;
  if (!headers.has("content-security-policy")) headers.set("content-security-policy", POLICY);
  headers.set("x-content-type-options", "nosniff");
  headers.set("cross-origin-resource-policy", "same-origin");
  headers.set("referrer-policy", "same-origin");
};

function matches(given: string | undefined, token: string): boolean {
  return given !== undefined && timingSafeEqual(Buffer.from(sha256(given)), Buffer.from(sha256(token)));
}

/** A page of another site can send requests here, and can point its own host name at this machine. Both are refused. */
function checkOrigin({ req }: Context, anyHost: boolean): void {
  const { host, hostname } = new URL(req.url);
  const origin = req.header("origin");
  const foreign =
    origin === undefined
      ? req.header("sec-fetch-site") === "cross-site" && req.header("sec-fetch-mode") !== "navigate"
      : !URL.canParse(origin) || new URL(origin).host !== host;
  if (!foreign && (anyHost || isLoopback(hostname))) return;
  throw new PageloomError("forbidden", "The request comes from another site, or names another host.", {
    hint: "Use the address that the server printed. To serve other names, start it with a token.",
  });
}

/** With a token, every request but the health check must bear it. A browser gets it as a cookie from `/?token=…`. */
export function access(token: string | undefined): MiddlewareHandler {
  return async (context, next) => {
    const { req } = context;
    checkOrigin(context, token !== undefined);
    if (token === undefined || req.path === "/health") return next();
    if (req.path === "/" && matches(req.query("token"), token)) {
      setCookie(context, COOKIE, token, { httpOnly: true, sameSite: "Lax" });
      return context.redirect("/");
    }
    if (
      matches(req.header("authorization")?.replace(/^Bearer /i, ""), token) ||
      matches(getCookie(context, COOKIE), token)
    )
      return next();
    throw new PageloomError("unauthorised", "The token is missing or wrong.", {
      hint: "Send it as `Authorization: Bearer <token>`, or open /?token=<token> in a browser.",
    });
  };
}
