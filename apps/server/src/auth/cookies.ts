import { hashToken } from "@farhand/store";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { Context } from "../context.ts";
import { createSignIn, type MemberRef } from "./credentials.ts";

/** The longest that browsers allow. The database decides when a sign-in ends. */
const SIGN_IN_COOKIE_SECONDS = 400 * 86_400;

type Purpose = "sign_in" | "provider" | "github_app";

const isSecure = ({ url }: Context): boolean => url.startsWith("https:");

/** Cookies ignore ports, so the name holds the port, or two servers on one laptop would sign each other out. */
function nameOf(context: Context, purpose: Purpose): string {
  return `${isSecure(context) ? "__Host-" : ""}farhand_${purpose}${new URL(context.url).port}`;
}

export function readCookie(context: Context, request: FastifyRequest, purpose: Purpose): string | undefined {
  return request.cookies[nameOf(context, purpose)] || undefined;
}

export function writeCookie(
  context: Context,
  reply: FastifyReply,
  purpose: Purpose,
  value: string,
  maxAge: number,
): void {
  reply.setCookie(nameOf(context, purpose), value, {
    path: "/",
    httpOnly: true,
    sameSite: "lax",
    secure: isSecure(context),
    maxAge,
  });
}

export function signInHash(context: Context, request: FastifyRequest): string | undefined {
  const cookie = readCookie(context, request, "sign_in");
  return cookie && hashToken(cookie);
}

/** `how` is for the audit log. */
export async function signBrowserIn(
  context: Context,
  reply: FastifyReply,
  members: MemberRef[],
  how: string,
): Promise<void> {
  const { request } = reply;
  const cookie = await context.store.transaction(async ({ db }) => {
    const entries = members.map(({ id, teamId }) => ({
      teamId,
      actorId: id,
      action: "signIn",
      detail: { how },
      address: request.ip,
    }));
    await db.insertInto("audit").values(entries).execute();
    return createSignIn(db, members, signInHash(context, request));
  });
  writeCookie(context, reply, "sign_in", cookie, SIGN_IN_COOKIE_SECONDS);
}
