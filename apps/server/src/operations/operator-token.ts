import { hashToken } from "@farhand/store";
import type { FastifyRequest } from "fastify";
import { bearerToken } from "../auth/caller.ts";

/** Needs no database, so that the Watchdog can be told when that is down. */
export function bears(request: FastifyRequest, token: string | undefined): boolean {
  return token !== undefined && hashToken(bearerToken(request) ?? "") === hashToken(token);
}
