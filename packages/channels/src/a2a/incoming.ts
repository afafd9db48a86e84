import { A2A_ERROR_CODE, RequestMalformedError, toJsonRpcError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext, validateVersion } from "@a2a-js/sdk/server";
import { findPeer } from "@farhand/engine";
import { isObject, parseJson } from "@farhand/protocol";
import type { Json } from "@farhand/store";
import { sql } from "kysely";
import { z } from "zod";
import type { HookRequest, HookResponse, Source } from "../channel.ts";
import { PeerHandler } from "./handler.ts";

const MAX_BYTES = 4 * 2 ** 20;
/** Ends any loop between agents that nothing else has. */
const MESSAGES_PER_HOUR = 60;

const Call = z
  .object({
    id: z.union([z.string(), z.number()]).nullish(),
    method: z.unknown().optional(),
    params: z.unknown().optional(),
  })
  .catch({});

const Id = z.string().regex(/^[^\p{Cc}\p{Surrogate}]{0,200}$/u, "must be 200 printable characters at most");
/** What the SDK reads without checking. */
const Params = z.looseObject({
  message: z
    .looseObject({ messageId: Id.min(1), contextId: Id.nullish(), parts: z.array(z.looseObject({})).max(100) })
    .nullish(),
  pageSize: z.int().min(1).max(100).nullish(),
  pageToken: z
    .string()
    .regex(/^\d{0,15}$/, "must be the last page's nextPageToken")
    .nullish(),
});

/** Answers one JSON-RPC request, whose token has been found to be this Source's. */
export async function answer(source: Source, { headers, body, hungUp }: HookRequest): Promise<HookResponse> {
  const refuse = (status: number, detail: string): HookResponse => ({ status, body: { detail } });
  const { db } = source.engine.store;
  const peer = await findPeer(db, source.id);
  if (!peer || peer.removedAt || peer.role === "viewer")
    return refuse(403, "The Team has withdrawn this peer's rights.");
  if (body.length > MAX_BYTES) return refuse(413, `A request may have ${MAX_BYTES} bytes at most.`);

  const call = parseJson(body);
  const { id = null, method, params } = Call.parse(call);
  if (method === "SendMessage") {
    const recent = db.selectFrom("triggers").select("id").where("sourceId", "=", source.id);
    const lastHour = recent.where("createdAt", ">", sql<Date>`now() - interval '1 hour'`);
    const over = await lastHour
      .offset(MESSAGES_PER_HOUR - 1)
      .limit(1)
      .executeTakeFirst();
    if (over) return refuse(429, `A peer may send ${MESSAGES_PER_HOUR} messages an hour.`);
  }

  const handler = new PeerHandler(source, peer, hungUp?.() ?? new AbortController().signal);
  // A client of 0.3 names no version, and has methods such as `message/send`.
  const implied = String(method).includes("/") ? "0.3" : "1.0";
  const context = new ServerCallContext({ requestedVersion: String(headers["a2a-version"] || implied) });
  try {
    validateVersion(context.requestedVersion, await handler.getAgentCard(), "JSONRPC");
    const { error } = Params.safeParse(params ?? {});
    if (error) throw new RequestMalformedError(z.prettifyError(error));
  } catch (error) {
    return { status: 200, body: { jsonrpc: "2.0", id, error: toJsonRpcError(error) } };
  }
  // The SDK gets what was checked, and the raw text only to say what is wrong with it.
  const request = isObject(call) ? call : String(body);
  const result = (await new JsonRpcTransportHandler(handler).handle(request, context)) as unknown as Json;
  // The SDK puts any error's own words into its answer. A fault of ours is for the log, and worth a retry.
  const fault = z.object({ error: z.object({ code: z.literal(A2A_ERROR_CODE.INTERNAL_ERROR), message: z.string() }) });
  const failed = fault.safeParse(result).data;
  if (failed) throw new Error(failed.error.message);
  return { status: 200, body: result };
}
