import { domainOf } from "./addresses.ts";
import { aligned } from "./dkim.ts";
import type { Mail } from "./message.ts";

/** In place of a receiver's name, for Microsoft 365, whose header has none. */
const TOPMOST = "topmost";

/** Where each method names the domain that it checked. */
const CHECKED = new Map([
  ["dmarc", ["header.from"]],
  ["dkim", ["header.d", "header.i"]],
  ["spf", ["smtp.mailfrom"]],
]);

/**
 * Whether the named receiver vouches for the From domain (RFC 8601). A sender can write this header too,
 * but only below the receiver's own.
 */
export function receiverPassed(mail: Mail, receiver: string): boolean {
  const clauses = mail
    .header("authentication-results")
    .map(clausesOf)
    .find(([first]) => receiver === TOPMOST || first?.[0] === receiver);
  if (!clauses || clauses.some(([result]) => result === "dmarc=fail")) return false;

  return clauses.some(([result = "", ...properties]) => {
    const [method = "", outcome] = result.split("=");
    const checked = properties.find((each) => CHECKED.get(method)?.some((name) => each.startsWith(`${name}=`)));
    if (outcome !== "pass" || !checked) return false;
    return aligned(domainOf(checked.slice(checked.indexOf("=") + 1)), domainOf(mail.from.address));
  });
}

/** Each clause's words. Comments and quoted strings are dropped first, since they repeat the sender's text. */
function clausesOf(header: string): string[][] {
  let plain = "";
  let depth = 0;
  let quoted = false;
  for (const [token] of header.toLowerCase().matchAll(/\\.|[()"]|[^\\()"]+/gs)) {
    if (token === '"' && depth === 0) quoted = !quoted;
    else if (quoted) continue;
    else if (token === "(") depth++;
    else if (token === ")") depth = Math.max(0, depth - 1);
    else if (depth === 0) plain += token;
  }
  return plain.split(";").map((clause) => clause.trim().split(/\s+/));
}
