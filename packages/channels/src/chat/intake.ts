import { createHash } from "node:crypto";
import {
  gateLevel,
  getThread,
  getTrigger,
  holdsIdentityCode,
  type Inbound,
  type InboundThread,
  post,
} from "@farhand/engine";
import { type Db, inTurn, type Json, type Sender } from "@farhand/store";
import { sql } from "kysely";
import type { Source } from "../channel.ts";
import { Places } from "../places.ts";
import { type ChatFile, download } from "./files.ts";
import { noteSpeaker } from "./rooms.ts";
import type { Words } from "./words.ts";

export interface Person {
  sender: Sender;
  /** A person of this very workspace: not a guest, a bot or someone from a shared chat. */
  insider: boolean;
  /** Addresses that the service has verified as theirs. */
  emails: string[];
}

export interface ChatMessage extends Words {
  /** Unique within the Source. The first message of a topic has its Thread's key. */
  id: string;
  sentAt: Date;
  editedAt?: string | undefined;
  thread: Omit<InboundThread, "title" | "chat">;
  room: string;
  from: Person;
  files: ChatFile[];
  /** What is needed to react or reply to it. */
  data: Json;
  /** The messages before it in its topic, oldest first. */
  earlier?(): Promise<ChatMessage[]>;
}

const CONTEXT_MESSAGES = 50;

/** Makes one Trigger of a chat message and one of each edit, however often and by whichever way they arrive. */
export class Intake {
  readonly #db: Db;
  readonly #places: Places;
  readonly #inTurn = inTurn();

  constructor(private readonly source: Source) {
    this.#db = source.engine.store.db;
    this.#places = new Places(source);
  }

  /** One chat's messages are stored in the order of these calls, however long each takes to read. */
  take(chat: string, read: () => Promise<ChatMessage | undefined>): Promise<void> {
    return this.#inTurn(chat, async () => {
      const message = await read();
      if (message) await this.#store(message);
    });
  }

  async #store(message: ChatMessage, ignore?: string): Promise<void> {
    const digest = createHash("sha256").update(`${message.text}\0${message.quoted}`).digest("base64url");
    const edit = await this.#has(message.id);
    if (edit && (!message.editedAt || (await this.#latestDigest(message)) === digest)) return;

    if (message.thread.place) await this.#places.note(message.room, message.thread.place);
    const addressed = message.mentioned || message.thread.openEnded === true;
    if (!ignore && message.mentioned) await this.#storeContext(message);
    const { attachments, notes } = await download(edit ? [] : message.files);
    const text = [edit ? "[Edited an earlier message. It now reads:]" : "", message.text, ...notes];
    const linking = holdsIdentityCode(message.text);
    const [stored] = await this.source.ingest([
      {
        key: edit ? `${message.id}@${message.editedAt}` : message.id,
        thread: { ...message.thread, title: await this.#title(message), chat: true },
        kind: "message",
        sender: message.from.sender,
        standing: await this.#standing(linking ? { ...message.from, emails: [] } : message.from),
        text: text.filter(Boolean).join("\n"),
        quoted: message.quoted || undefined,
        bare: message.bare,
        addressed,
        attachments,
        ignore,
        data: { ...message.data, message: message.id, digest },
      },
    ]);
    if (!stored) return;
    if (message.thread.audience.startsWith("room:")) await noteSpeaker(this.source, stored.trigger, message.room);
    if (addressed && message.from.insider && !ignore && !linking) await this.#explainSilence(stored.trigger);
  }

  /** A colleague who is not a Member would otherwise take Farhand for broken. Outsiders get no answer. */
  #explainSilence(triggerId: string): Promise<void> {
    const { engine, teamId, serverUrl } = this.source;
    return engine.command(teamId, async (c) => {
      const { memberId, strength, threadId, sender } = await getTrigger(c, triggerId);
      if (memberId || strength !== "not_admitted" || gateLevel(c.policy, await getThread(c, threadId)) === "ignore")
        return;
      const text =
        "I take requests only from the Team's Members, and nothing was started. " +
        `If you are one, [link this account](${serverUrl}/settings/account) and ask again.`;
      await post(c, { threadId, triggerId, kind: "notice", text, once: `stranger:${sender.id}` });
    });
  }

  /** "Fix this" may be said under a topic that began before Farhand joined the chat. */
  async #storeContext({ id, thread, earlier }: ChatMessage): Promise<void> {
    if (!earlier || thread.openEnded || id === thread.key || (await this.#has(thread.key))) return;
    const [first, ...rest] = await earlier();
    for (const each of first ? [first, ...rest.slice(-CONTEXT_MESSAGES)] : []) {
      // A missed request is still a request: only what was never meant for Farhand is mere context.
      const missed = each.mentioned && each.sentAt >= this.source.createdAt;
      await this.#store({ ...each, earlier: undefined }, missed ? undefined : "Read as context for a later request.");
    }
  }

  async #has(key: string): Promise<boolean> {
    const query = this.#db.selectFrom("triggers").select("id").where("sourceId", "=", this.source.id);
    return (await query.where("key", "=", key).executeTakeFirst()) !== undefined;
  }

  async #latestDigest({ id, thread }: ChatMessage): Promise<unknown> {
    const latest = await this.#db
      .selectFrom("threads")
      .innerJoin("triggers", "triggers.threadId", "threads.id")
      .select("triggers.data")
      .where("threads.sourceId", "=", this.source.id)
      .where("threads.key", "=", thread.key)
      .where(sql`triggers.data ->> 'message'`, "=", id)
      .orderBy("triggers.seq", "desc")
      .limit(1)
      .executeTakeFirst();
    return latest?.data.digest;
  }

  /** A topic is named by its first message. */
  async #title({ id, thread, bare }: ChatMessage): Promise<string> {
    if (thread.openEnded) return thread.label;
    const query = this.#db.selectFrom("threads").select("title").where("sourceId", "=", this.source.id);
    const known = id === thread.key ? undefined : await query.where("key", "=", thread.key).executeTakeFirst();
    return known?.title ?? (bare.match(/^.{1,100}/u)?.[0] || thread.label);
  }

  /** An account that a Member has linked counts first; else a verified address finds its Member. */
  async #standing({ sender, insider, emails }: Person): Promise<Inbound["standing"]> {
    if (!insider) return "unproved";
    if (emails.length === 0) return "proved";
    const addresses = emails.map((each) => each.toLowerCase());
    const identities = await this.#db
      .selectFrom("identities")
      .innerJoin("members", "members.id", "identities.memberId")
      .select(["realm", "memberId"])
      .where("identities.teamId", "=", this.source.teamId)
      .where("members.removedAt", "is", null)
      .where((eb) =>
        eb.or([
          eb.and({ realm: sender.realm, externalId: sender.id }),
          eb("realm", "=", "email").and("externalId", "in", addresses),
        ]),
      )
      .execute();
    const [first] = identities;
    return first && identities.every(({ realm }) => realm === "email") ? { member: first.memberId } : "proved";
  }
}
