import { setTimeout as sleep } from "node:timers/promises";
import { type Message, SendMessageRequest, type Task, TaskState, taskStateToJSON } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import { A2A_ERROR_CODE, A2AError } from "@a2a-js/sdk/errors";
import { excerpt } from "@farhand/engine";
import { cappedFetch } from "../capped.ts";
import type { Source } from "../channel.ts";
import { watchTeam } from "../watch.ts";
import { textOfParts } from "./parts.ts";
import { type PeerRequest, settleRequest } from "./requests.ts";
import type { A2aSettings } from "./settings.ts";

const MINUTE = 60_000;
const TIMEOUT_MS = 30_000;
const GIVE_UP_MS = { unsent: 10 * MINUTE, sent: 7 * 24 * 60 * MINUTE };
const UNDER_WAY = [TaskState.TASK_STATE_UNSPECIFIED, TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING];

export function openClient({ url, theirToken }: A2aSettings, stop?: AbortSignal): Promise<Client> {
  const fetchImpl: typeof fetch = async (input, init) => {
    const headers = new Headers(init?.headers);
    if (theirToken) headers.set("authorization", `Bearer ${theirToken}`);
    const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(stop ? [stop] : [])]);
    const response = await cappedFetch(input, { ...init, headers, signal });
    if (response.ok || response.status === 400 || response.status === 404) return response;
    await response.body?.cancel();
    const remedy = [401, 403].includes(response.status) ? " Check the token for asking it." : "";
    throw new Error(`The peer answered ${response.status}.${remedy}`);
  };
  const factory = new ClientFactory({
    transports: [new JsonRpcTransportFactory({ fetchImpl }), new RestTransportFactory({ fetchImpl })],
    cardResolver: new DefaultAgentCardResolver({ fetchImpl }),
  });
  return url.endsWith(".json") ? factory.createFromUrl(url, "") : factory.createFromUrl(url.replace(/\/*$/, "/"));
}

/** Sends Workers' requests and polls for the answers, so this server needs no address that the peer can reach. */
export async function followRequests(source: Source<A2aSettings>, signal: AbortSignal): Promise<void> {
  const { store } = source.engine;
  const open = store.db
    .selectFrom("peerRequests")
    .innerJoin("tickets", "tickets.id", "peerRequests.ticketId")
    .selectAll("peerRequests")
    .select("tickets.outcome")
    .where("sourceId", "=", source.id)
    .where("state", "<>", "closed")
    .where((eb) => eb("state", "<>", "asking").or("outcome", "is not", null))
    .orderBy("peerRequests.createdAt");
  let client: Client | undefined;
  let healthyAt = 0;

  async function advance(request: PeerRequest, ended: boolean): Promise<void> {
    const { id, taskId, text } = request;
    client ??= await openClient(source.settings, signal);
    if (ended) {
      if (taskId) await client.cancelTask({ id: taskId, tenant: "", metadata: undefined });
      return settle(request, { problem: "The Ticket has ended." });
    }
    // The request's id is the message's, so a peer can tell a repeat.
    const message = { messageId: id, taskId, role: "ROLE_USER", parts: [{ text }] };
    const answer =
      request.state === "sent" && taskId
        ? await client.getTask({ id: taskId, tenant: "", historyLength: 0 })
        : await client.sendMessage(
            SendMessageRequest.fromJSON({ message, configuration: { returnImmediately: true } }),
          );
    if ("messageId" in answer) return settle(request, { state: "completed", text: textOfParts(answer.parts) });
    const state = answer.status?.state ?? TaskState.TASK_STATE_UNSPECIFIED;
    if (!UNDER_WAY.includes(state)) {
      const named = taskStateToJSON(state).replace("TASK_STATE_", "").toLowerCase();
      return settle({ ...request, taskId: answer.id }, { state: named, text: textOfTask(answer) });
    }
    const progress = { state: "sent", taskId: answer.id, checkedAt: new Date() } as const;
    await store.db
      .updateTable("peerRequests")
      .set(progress)
      .where("id", "=", id)
      .where("state", "=", request.state)
      .execute();
  }

  function settle(request: PeerRequest, outcome: Parameters<typeof settleRequest>[2]): Promise<void> {
    return source.engine.command(source.teamId, (c) => settleRequest(c, request, outcome));
  }

  for await (const _ of watchTeam(store, source.teamId, signal)) {
    let requests: Awaited<ReturnType<typeof open.execute>>;
    do {
      requests = await open.execute();
      // One request's trouble does not hold up the others.
      const failures: unknown[] = [];
      for (const request of requests) {
        const age = Date.now() - request.createdAt.getTime();
        const rested = Date.now() - (request.checkedAt?.getTime() ?? 0) >= Math.min(age / 10, MINUTE);
        if (age > GIVE_UP_MS[request.state === "unsent" ? "unsent" : "sent"]) {
          await settle(request, { problem: request.state === "unsent" ? "It cannot be reached." : "It took a week." });
        } else if (rested || request.outcome) {
          await advance(request, request.outcome !== null).catch((error) => {
            if (isRefusal(error)) return settle(request, { state: "rejected", text: excerpt(error.message, 500) });
            failures.push(error);
          });
        }
      }
      if (failures.length > 0 && !signal.aborted) throw failures[0];
      if (Date.now() - healthyAt > MINUTE) {
        await source.saveCursor({});
        healthyAt = Date.now();
      }
      if (requests.length > 0) await sleep(500);
    } while (requests.length > 0 && !signal.aborted);
  }
}

/** A fault of the peer's own may pass, and its task goes on meanwhile. */
function isRefusal(error: unknown): error is A2AError {
  return error instanceof A2AError && Reflect.get(error, "envelopeCode") !== A2A_ERROR_CODE.INTERNAL_ERROR;
}

function textOfTask({ status, artifacts }: Task): string {
  const said: Pick<Message, "parts">[] = [...(status?.message ? [status.message] : []), ...artifacts];
  return [...new Set(said.map(({ parts }) => textOfParts(parts)))].join("\n\n");
}
