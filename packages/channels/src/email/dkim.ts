import { Resolver } from "node:dns/promises";
import { dkimVerify } from "mailauth/lib/dkim/verify.js";
import { getDomain } from "tldts";
import { domainOf } from "./addresses.ts";
import type { Mail } from "./message.ts";

const MAX_SIGNATURES = 10;

/** Looks up DKIM keys. All of one message's look-ups share `timeoutMs`. */
export interface KeyLookup {
  resolveTxt(name: string): Promise<string[][]>;
  timeoutMs: number;
}

export function systemDns(): KeyLookup {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  return { resolveTxt: (name) => resolver.resolveTxt(name), timeoutMs: 5000 };
}

/** What mailauth returns for one signature. Its own types leave most of this out. */
interface Signature {
  signingDomain?: string;
  algo?: string;
  bodyHash?: string;
  canonBodyLengthLimited?: boolean;
  signingHeaders?: { keys: string };
  status: { result: string; comment?: string };
}

interface Parsed {
  headers?: { parsed: { line: Buffer | string }[] };
}

const outline = (lines: string[]): string => lines.map((line) => line.replace(/[^!-~]/g, "")).join("\n");

export type Signed = { covers: string[]; bodyHash: string | undefined } | { fault: string };

/** DMARC's relaxed alignment: both belong to one organisation. */
export function aligned(one: string, other: string): boolean {
  const organisation = (domain: string): string => getDomain(domain, { allowPrivateDomains: true }) ?? domain;
  return organisation(one.toLowerCase()) === organisation(other.toLowerCase());
}

/** Looks for a signature by the From domain over the whole body and the `required` headers, unexpired on arrival. */
export async function verifyDkim(mail: Mail, required: string[], receivedAt: Date, dns: KeyLookup): Promise<Signed> {
  const domain = domainOf(mail.from.address);
  const unsigned = { fault: `it has no DKIM signature of ${domain}` };
  const count = mail.header("dkim-signature").length;
  if (mail.headerLines.some((line) => !/^[!-9;-~]+:/.test(line))) return { fault: "its headers are malformed" };
  if (count === 0) return unsigned;
  if (count > MAX_SIGNATURES) return { fault: `it has more than ${MAX_SIGNATURES} DKIM signatures` };

  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(resolve, dns.timeoutMs, undefined);
  });
  async function resolver(name: string): Promise<string[][]> {
    // Other domains' signatures prove nothing here, so their keys are not worth waiting for.
    const records = aligned(name, domain) ? await Promise.race([late, dns.resolveTxt(name)]) : [];
    if (!records) throw new Error("no answer in time");
    return records;
  }
  const verified = await dkimVerify(mail.raw, { resolver, curTime: receivedAt }).catch(() => undefined);
  clearTimeout(timer);
  // Where two parsers disagree on the headers, one could verify an old message while the other reads a forged one.
  const signedLines = (verified as Parsed | undefined)?.headers?.parsed.map(({ line }) => line.toString()) ?? [];
  if (!verified || outline(signedLines) !== outline(mail.headerLines)) return { fault: "its headers are malformed" };

  const verdicts = (verified.results as Signature[])
    .filter(({ signingDomain }) => signingDomain && aligned(signingDomain, domain))
    .map((signature) => judge(signature, required));
  return verdicts.find((each) => "covers" in each) ?? verdicts[0] ?? unsigned;
}

function judge(
  { status, algo, bodyHash, canonBodyLengthLimited, signingHeaders }: Signature,
  required: string[],
): Signed {
  if (status.result !== "pass")
    return { fault: `its DKIM signature did not pass (${status.comment || status.result})` };
  if (algo?.toLowerCase().endsWith("sha1")) return { fault: "its DKIM signature uses SHA-1" };
  if (canonBodyLengthLimited) return { fault: "its DKIM signature lets text be added to the body" };
  const covers = signingHeaders?.keys.toLowerCase().split(": ") ?? [];
  const missing = required.find((name) => !covers.includes(name));
  return missing ? { fault: `its DKIM signature leaves out the ${missing} header` } : { covers, bodyHash };
}
