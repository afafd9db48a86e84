import { createHash } from "node:crypto";
import {
  AgentCard,
  type CancelTaskRequest,
  type GetTaskRequest,
  type ListTasksRequest,
  type ListTasksResponse,
  type Message,
  type SendMessageRequest,
  type Task,
  TaskState,
} from "@a2a-js/sdk";
import {
  PushNotificationNotSupportedError,
  RequestMalformedError,
  TaskNotCancelableError,
  TaskNotFoundError,
  UnsupportedOperationError,
} from "@a2a-js/sdk/errors";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { decide, excerpt, type Member, peerRoom, saveThreads, stopTicket, type Thread } from "@farhand/engine";
import type { Db } from "@farhand/store";
import { sql } from "kysely";
import type { Source } from "../channel.ts";
import { watchTeam } from "../watch.ts";
import { agentCard } from "./card.ts";
import { textOfParts } from "./parts.ts";
import { LAST_MESSAGE_AT, readFacts, toTask } from "./tasks.ts";

/** Below the five minutes after which Node's clients give up. The task is then returned as it stands. */
const BLOCK_MS = 4 * 60_000;
const MAX_TEXT = 100_000;
const OPEN = [TaskState.TASK_STATE_WORKING, TaskState.TASK_STATE_INPUT_REQUIRED];

const isOpen = ({ status }: Task): boolean => status !== undefined && OPEN.includes(status.state);

function unsupported(): never {
  throw new UnsupportedOperationError("Farhand does not stream. Call SendMessage, and then GetTask.");
}

function noPush(): never {
  throw new PushNotificationNotSupportedError("Farhand sends no push notifications. Call GetTask.");
}

/** Serves one request of one peer. Every query is narrowed to that peer's Source. */
export class PeerHandler implements A2ARequestHandler {
  readonly #db: Db;

  constructor(
    private readonly source: Source,
    private readonly peer: Member,
    private readonly signal: AbortSignal,
  ) {
    this.#db = source.engine.store.db;
  }

  readonly sendMessageStream = unsupported;
  readonly resubscribe = unsupported;
  readonly getAuthenticatedExtendedAgentCard = unsupported;
  readonly createTaskPushNotificationConfig = noPush;
  readonly getTaskPushNotificationConfig = noPush;
  readonly listTaskPushNotificationConfigs = noPush;
  readonly deleteTaskPushNotificationConfig = noPush;

  async getAgentCard(): Promise<AgentCard> {
    return AgentCard.fromJSON(agentCard(this.source.serverUrl, ""));
  }

  async sendMessage({ message, configuration }: SendMessageRequest): Promise<Task> {
    if (!message) throw new RequestMalformedError("There is no message.");
    const thread = (await this.#threadOfMessage(message.messageId)) ?? (await this.#ingest(message));
    const read = (): Promise<Task> => this.getTask({ id: thread.key, historyLength: configuration?.historyLength });
    if (configuration?.returnImmediately) return read();
    for await (const _ of watchTeam(this.source.engine.store, this.source.teamId, this.signal, BLOCK_MS)) {
      const task = await read();
      if (task.status?.state !== TaskState.TASK_STATE_WORKING) return task;
    }
    return read();
  }

  async getTask({ id, historyLength }: Omit<GetTaskRequest, "tenant">): Promise<Task> {
    return this.#task(await this.#thread(id), historyLength);
  }

  async cancelTask({ id }: CancelTaskRequest): Promise<Task> {
    const thread = await this.#thread(id);
    await this.source.engine.command(this.source.teamId, async (c) => {
      const facts = await readFacts(c.db, thread);
      if (!isOpen(toTask(thread, facts))) throw new TaskNotCancelableError(`The task ${id} is over.`);
      for (const ticket of facts.tickets)
        if (!ticket.outcome) await stopTicket(c, ticket.id, { memberId: this.peer.id });
      const waiting = c.db.selectFrom("triggers").selectAll().where("threadId", "=", thread.id);
      for (const trigger of await waiting.where("owner", "=", "router").execute()) {
        await decide(c, trigger, { verdict: "stop", reason: "The peer cancelled it." });
      }
      const { key, label, title, audience } = thread;
      await saveThreads(c, this.source.id, [{ thread: { key, label, title, audience, address: { canceled: true } } }]);
    });
    return this.getTask({ id });
  }

  /** A state is derived, so that filter thins out a page instead of choosing it. */
  async listTasks(query: ListTasksRequest): Promise<ListTasksResponse> {
    const { contextId, pageToken, status, statusTimestampAfter, pageSize = 50 } = query;
    const all = this.#db
      .selectFrom("threads")
      .where("sourceId", "=", this.source.id)
      .$if(contextId !== "", (threads) => threads.where(sql`address ->> 'contextId'`, "=", contextId));
    const { count } = await all.select(sql<number>`count(*)`.as("count")).executeTakeFirstOrThrow();
    const newest = all.selectAll().orderBy(LAST_MESSAGE_AT, "desc").orderBy("seq", "desc");
    const threads = await newest.offset(Number(pageToken)).limit(pageSize).execute();
    const tasks: Task[] = [];
    for (const thread of threads) {
      const task = await this.#task(thread, query.historyLength ?? 0);
      tasks.push(query.includeArtifacts ? task : { ...task, artifacts: [] });
    }
    const wanted = ({ status: now }: Task): boolean =>
      (status <= TaskState.TASK_STATE_UNSPECIFIED || now?.state === status) &&
      !(Date.parse(now?.timestamp ?? "") < Date.parse(statusTimestampAfter ?? ""));
    const end = Number(pageToken) + pageSize;
    return { tasks: tasks.filter(wanted), nextPageToken: end < count ? String(end) : "", pageSize, totalSize: count };
  }

  async #ingest({ messageId, taskId, contextId, parts }: Message): Promise<Thread> {
    const text = textOfParts(parts);
    if (!text || text.length > MAX_TEXT) {
      throw new RequestMalformedError(`A message needs 1 to ${MAX_TEXT} characters.`);
    }
    const known = taskId ? await this.#thread(taskId) : undefined;
    if (known && contextId && contextId !== known.address.contextId) {
      throw new RequestMalformedError(`The task ${taskId} belongs to another contextId.`);
    }
    if (known && !isOpen(await this.#task(known))) {
      throw new UnsupportedOperationError(`The task ${taskId} is over. Send the message with only its contextId.`);
    }
    // Made from the message's id, so that a repeated first message finds its task.
    const key = known?.key ?? createHash("sha256").update(`${this.source.id} ${messageId}`).digest("hex").slice(0, 32);
    const { id, name, peer } = this.peer;
    await this.source.ingest([
      {
        key: messageId,
        thread: {
          key,
          label: `peer ${name}`,
          title: known?.title ?? excerpt(text, 80),
          audience: peerRoom(this.source.id),
          repository: peer?.repositories.length === 1 ? peer.repositories[0] : undefined,
          address: known ? {} : { contextId: contextId || key },
        },
        kind: "message",
        sender: { realm: "a2a", id: this.source.id, name, bot: true },
        standing: { member: id },
        text,
        addressed: true,
        attachments: parts.flatMap(({ content, filename, mediaType }) =>
          content?.$case === "raw" ? [{ name: filename || "file", mediaType, content: content.value }] : [],
        ),
      },
    ]);
    return this.#thread(key);
  }

  #threadOfMessage(messageId: string): Promise<Thread | undefined> {
    return this.#db
      .selectFrom("triggers")
      .innerJoin("threads", "threads.id", "triggers.threadId")
      .selectAll("threads")
      .where("triggers.sourceId", "=", this.source.id)
      .where("triggers.key", "=", messageId)
      .executeTakeFirst();
  }

  #thread(id: string): Promise<Thread> {
    const threads = this.#db.selectFrom("threads").selectAll().where("sourceId", "=", this.source.id);
    return threads
      .where("key", "=", id)
      .executeTakeFirstOrThrow(() => new TaskNotFoundError(`There is no task ${id}.`));
  }

  async #task(thread: Thread, historyLength?: number): Promise<Task> {
    return toTask(thread, await readFacts(this.#db, thread), historyLength);
  }
}
