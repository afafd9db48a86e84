import { atLeast, Refusal, Role } from "@farhand/protocol";
import { type Route, TEAM_HEADER } from "@farhand/protocol/api/index";
import { hashToken } from "@farhand/store";
import type { FastifyRequest } from "fastify";
import type { Context } from "../context.ts";
import { signInHash } from "./cookies.ts";
import { type Caller, type Credential, findCaller, renew } from "./credentials.ts";

export function bearerToken(request: FastifyRequest): string | undefined {
  return /^bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
}

export function credentialOf(context: Context, request: FastifyRequest): Credential | undefined {
  const token = bearerToken(request);
  if (token) return { kind: "token", hash: hashToken(token) };
  const hash = signInHash(context, request);
  return hash ? { kind: "browser", hash } : undefined;
}

/** Throws 401 for a stranger, and 403 for a cookie that another site's page had the browser send. */
export async function authenticate(context: Context, request: FastifyRequest): Promise<Caller> {
  const credential = credentialOf(context, request);
  if (!credential) throw new Refusal("Sign in, or send an API token as `Authorization: Bearer TOKEN`.", 401);
  if (credential.kind === "browser") refuseOtherSites(context, request);
  const caller = await findCaller(context.store.db, credential);
  if (!caller) {
    const token = "That token is unknown, expired or revoked. Make a new one in the console's settings.";
    throw new Refusal(credential.kind === "token" ? token : "Your sign-in has ended. Sign in again.", 401);
  }
  if (caller.stale) await renew(context.store.db, caller);
  const expected = request.headers[TEAM_HEADER];
  if (expected && expected !== caller.member.teamId) {
    throw new Refusal("This browser has moved to another Team. Reload the page.", 409);
  }
  return caller;
}

/** A browser says where a request comes from, and no page can change that. Other clients hold no cookies to misuse. */
export function refuseOtherSites(context: Context, { headers }: FastifyRequest): void {
  const { origin, host, "sec-fetch-site": site } = headers;
  const own = site
    ? site === "same-origin" || site === "none"
    : !origin || origin === context.url || (URL.canParse(origin) && new URL(origin).host === host);
  if (!own) throw new Refusal(`Another site's page cannot do this. Open ${context.url} instead.`, 403);
}

export function requireRole({ member, endpointId }: Caller, role: Role): void {
  if (!atLeast(Role, member.role, role)) {
    throw new Refusal(`This needs the role ${role}, and yours is ${member.role}. Ask an owner of the Team.`, 403);
  }
  if (endpointId && atLeast(Role, role, "admin")) throw machineRefusal();
}

export function authorise(caller: Caller, route: Route & { role: Role }): void {
  requireRole(caller, route.role);
  if (route.grantsAccess && caller.endpointId) throw machineRefusal();
  if (route.browserOnly && caller.credential.kind !== "browser") {
    throw new Refusal("An API token cannot do this. Sign in to the console.", 403);
  }
}

function machineRefusal(): Refusal {
  return new Refusal("A machine's token cannot do this. Use the console, or an API token made there.", 403);
}
