import { Refusal } from "@farhand/protocol";
import { hashToken } from "@farhand/store";
import type { FastifyRequest } from "fastify";
import { authenticate, bearerToken } from "../auth/caller.ts";
import type { Context } from "../context.ts";

/** Needs no database, so that the Watchdog can be told when that is down. */
export function bears(request: FastifyRequest, token: string | undefined): boolean {
  return token !== undefined && hashToken(bearerToken(request) ?? "") === hashToken(token);
}

/** `FARHAND_ADMIN_TOKEN` is also a Member's, and ends with them. While the database is down there is nothing to reach. */
export async function refuseIfRevoked(context: Context, request: FastifyRequest): Promise<void> {
  await authenticate(context, request).catch((error) => {
    if (error instanceof Refusal) throw error;
  });
}
