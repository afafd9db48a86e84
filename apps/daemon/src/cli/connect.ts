import { lookup } from "node:dns/promises";
import { rmSync } from "node:fs";
import { hostname, networkInterfaces } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  ENROL_PATH,
  Enrolment,
  type EnrolRequest,
  generateKey,
  MachineName,
  PAIR_PATH,
  Pairing,
  PublicKey,
  publicHalf,
  RELAY_VERSION,
} from "@farhand/protocol";
import { z } from "zod";
import { askDaemon, isDaemonRunning, tellDaemon } from "../control.ts";
import { openInBrowser } from "../daemon/desktop.ts";
import { isLoopback } from "../home/hosts.ts";
import { findIdentity, loadIdentity, type ServerChange, saveIdentity, spaceOf } from "../home/identity.ts";
import { HOME, paths } from "../home/paths.ts";
import { updatePolicy } from "../home/policy.ts";
import { messageOf } from "../system/errors.ts";
import { isPrivateAddress, unreachable } from "../system/network.ts";
import { ignore } from "../system/streams.ts";
import { Refused, request } from "./http.ts";
import { ownServer, recognise } from "./own-server.ts";
import { isInteractive, say } from "./terminal.ts";

const POLL_MS = 2000;

interface Options {
  token?: string;
  name?: string;
  team?: boolean;
  label?: string[];
}

export async function connect(address: string, options: Options): Promise<void> {
  const url = serverUrl(address);
  const name = MachineName.safeParse(options.name ?? hostname().replace(/\.local$/, "")).data;
  if (!name) throw new Error("A machine's name has 1 to 80 characters. Give one with --name.");
  if (await isDaemonRunning())
    throw new Error(`A daemon is running for ${HOME}. Run \`farhand disconnect\` first, or set another FARHAND_HOME.`);
  // Before the token is spent: this shows that the home folder can be written, and the policy read.
  updatePolicy(ignore);
  const earlier = findIdentity();
  await checkPrivacy(url);

  const key = await generateKey();
  const enrol = (token: string): Promise<Enrolment> =>
    request({ url }, `POST ${ENROL_PATH}`, Enrolment, {
      version: RELAY_VERSION,
      token,
      name,
      key: publicHalf(key),
    } satisfies EnrolRequest);
  const enrolling = options.token === undefined ? pair(url, name, enrol) : enrol(options.token.trim());
  const enrolment = await enrolling.catch((error) => {
    if (!(error instanceof Refused) || error.status !== 404 || url === new URL(url).origin) throw error;
    throw new Error(`There is no Farhand server at ${url}. Try ${new URL(url).origin}, without the path.`);
  });

  const sameTeam = earlier?.serverKey.x === enrolment.serverKey.x && earlier.team === enrolment.team;
  saveIdentity({ ...enrolment, url, name, key, space: sameTeam ? earlier.space : undefined });
  if (earlier)
    say(`This replaces ${earlier.name} (${earlier.endpoint}) at ${earlier.url}. Revoke that one in its console.`);
  const { shares, access } = updatePolicy((policy) => {
    if (options.team) policy.access = "team";
    else if (earlier && !sameTeam) policy.access = "owner";
    policy.labels = [...new Set([...policy.labels, ...(options.label ?? [])])];
  });
  say(`Connected to ${url} as ${name}, owned by ${enrolment.owner.name}.`);
  // The policy may be left from another server.
  if (shares.length > 0) {
    const who = access === "team" ? "everyone on the Team" : "you";
    say(`It offers ${shares.map((share) => share.name).join(", ")} for work that ${who} can start.`);
  }
  say(shares.length > 0 ? "Next: `farhand run`." : "Next: `farhand share DIR`, then `farhand run`.");
}

/** Only this, typed on the machine, changes the pinned key. Another server at the address can give the machine no work. */
export async function reconnect(address: string | undefined, { key }: { key?: string }): Promise<void> {
  if (address === undefined && key === undefined)
    throw new Error("Give the server's new address, or its new key with --key.");
  const identity = loadIdentity();
  const change: ServerChange = {
    url: address === undefined ? identity.url : serverUrl(address),
    serverKey: identity.serverKey,
  };
  if (address !== undefined) await checkPrivacy(change.url);
  if (key !== undefined) {
    const serverKey = PublicKey.safeParse({ ...identity.serverKey, x: key.trim() }).data;
    if (!serverKey) throw new Error("That is not a server's key. `farhand-server relay-key` prints it: 43 characters.");
    Object.assign(change, { serverKey, space: spaceOf(identity) });
    await recognise({ ...identity, ...change });
  }
  const running = (await tellDaemon("reconnect", change)) !== undefined;
  if (!running) saveIdentity({ ...identity, ...change });
  say(
    `${key === undefined ? `The server's address is now ${change.url}.` : "The server's new key is pinned."}${running ? "" : " Next: `farhand run`."}`,
  );
}

/** Over plain HTTP, anyone on the path reads code and tokens, and can have their own key pinned as the server's. */
async function checkPrivacy(url: string): Promise<void> {
  const { protocol, hostname } = new URL(url);
  if (protocol === "https:" || isLoopback(hostname)) return;
  const found = await lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch((error) => {
    throw new Error(unreachable(url, error));
  });
  const own = Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  if (!found.every(({ address }) => own.includes(address) || isPrivateAddress(address)))
    throw new Error(`${hostname} is not on a private network, so plain http would expose code and tokens. Use https.`);
  console.error("Warning: without https, code and git tokens are only as private as this network.");
}

async function pair(url: string, name: string, enrol: (token: string) => Promise<Enrolment>): Promise<Enrolment> {
  const pairing = await request({ url }, `POST ${PAIR_PATH}`, Pairing, { name });
  say(`Open ${pairing.url}`, `and confirm that it shows the code ${pairing.code}. Waiting…`);
  if (isInteractive()) openInBrowser(pairing.url);
  for (;;) {
    try {
      return await enrol(pairing.token);
    } catch (error) {
      if (!(error instanceof Refused) || (error.status !== 428 && error.status !== 429)) throw error;
    }
    await sleep(POLL_MS);
  }
}

/** As people type it: with or without a scheme, a trailing slash, or a sign-in link's fragment. */
function serverUrl(typed: string): string {
  const text = typed.trim();
  const scheme = /^(localhost|127\.|\[::1\])/.test(text) ? "http" : "https";
  const address = text.includes("://") ? text : `${scheme}://${text}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error(`${typed} is not an address. Give one like https://farhand.example.com.`);
  return url.origin + url.pathname.replace(/(\/sign-in)?\/*$/, "");
}

export async function disconnect({ force }: { force?: boolean }): Promise<void> {
  const identity = findIdentity();
  if (!identity) return say("This machine is not connected.");
  // First, since no server should be able to keep a machine running by not answering.
  await tellDaemon("stop", {});
  const revoke = `DELETE /api/v1/endpoints/${encodeURIComponent(identity.endpoint)}` as const;
  await ownServer(identity)
    .then((server) => request(server, revoke, z.unknown()))
    .catch((error) => {
      const gone = error instanceof Refused && (error.status === 401 || error.status === 404);
      if (!gone && !force)
        throw new Error(
          `${messageOf(error)}\nThe daemon is stopped. To forget the key without telling the server, add --force.`,
        );
    });
  rmSync(paths.identity);
  // The machine was opened to that Team, and not to the next.
  updatePolicy((policy) => Object.assign(policy, { access: "owner" }));
  say(`Disconnected from ${identity.url}. Your policy and kept workspaces remain in ${HOME}.`);
}

export async function rotate(): Promise<void> {
  loadIdentity();
  await askDaemon("rotate", {});
  say("The key is replaced. The old one no longer works.");
}
