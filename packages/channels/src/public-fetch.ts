import { lookup } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { Refusal } from "@farhand/protocol";
import { Agent, buildConnector, fetch } from "undici";
import { isPublicAddress } from "./hosts.ts";

/** Hosts that the operator lets Teams reach although they are private. `*` is all. */
function isExempt(host: string): boolean {
  const listed = (process.env.FARHAND_ALLOW_PRIVATE_HOSTS ?? "").split(",").map((each) => each.trim().toLowerCase());
  return listed.includes("*") || listed.includes(host.toLowerCase());
}

const refusal = (host: string): Refusal =>
  new Refusal(`${host} is a private address. The operator can allow it in FARHAND_ALLOW_PRIVATE_HOSTS.`, 400);

/** The addresses that are checked are the very ones connected to, so a second look-up cannot swap them. */
const publicLookup: LookupFunction = (host, options, done) =>
  lookup(host, { ...options, all: true }, (error, found) => {
    if (error) done(error, []);
    else if (isExempt(host) || found.every(({ address }) => isPublicAddress(address))) done(null, found);
    else done(refusal(host), []);
  });

const connect = buildConnector({ lookup: publicLookup, autoSelectFamily: true });

const dispatcher = new Agent({
  connect(options, done) {
    const host = options.hostname.replace(/^\[|\]$/g, "");
    if (isIP(host) && !isPublicAddress(host) && !isExempt(host)) done(refusal(host), null);
    else connect(options, done);
  },
});

/** `fetch` for addresses that users or models choose: it never connects to a private one, after redirects either. */
export async function publicFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  try {
    return (await fetch(url, { ...(init as Parameters<typeof fetch>[1]), dispatcher })) as unknown as Response;
  } catch (error) {
    const { cause } = error as Error;
    throw cause instanceof Refusal ? cause : error;
  }
}
