import type { Audience, Role } from "@farhand/protocol";
import type { PathParams, ResponseOf, Route, RouteName, Routes } from "@farhand/protocol/api/index";
import type { Db } from "@farhand/store";
import type { FastifyReply, FastifyRequest } from "fastify";
import type { z } from "zod";
import type { Caller, MemberRow } from "../auth/credentials.ts";
import type { Context } from "../context.ts";

/** Who is looking. Every query of a Team's rows is narrowed by one. */
export interface Reader {
  db: Db;
  member: MemberRow;
  teamId: string;
  audiences: Audience[];
}

export interface Exchange extends Context {
  db: Db;
  request: FastifyRequest;
  reply: FastifyReply;
}

/** What a handler is given: already authorised, and already valid. */
export type Input<R extends Route> = Exchange &
  PathParams<R["path"]> &
  (R["role"] extends Role ? Reader & { caller: Caller } : unknown) &
  (R extends { query: z.ZodType } ? { query: z.output<R["query"]> } : unknown) &
  (R extends { body: z.ZodType } ? { body: z.output<R["body"]> } : unknown);

type Output<R extends Route> = R extends { response: z.ZodType } ? ResponseOf<R> : unknown;

export type Handlers = { [Name in RouteName]: (input: Input<Routes[Name]>) => Promise<Output<Routes[Name]>> };
