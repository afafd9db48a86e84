import { z } from "zod";
import type { Source } from "../channel.ts";
import type { ChatFile } from "../chat/files.ts";
import { type ChatMessage, Intake, type Person } from "../chat/intake.ts";
import { unlessGone } from "../chat/listen.ts";
import { placeOf } from "../chat/rooms.ts";
import { apiUrl, type Slack, TIMEOUT_MS } from "./api.ts";
import type { Directory } from "./directory.ts";
import { readTopic } from "./history.ts";
import { fromMrkdwn, mentionedUsers } from "./mrkdwn.ts";
import type { SlackSettings } from "./settings.ts";
import { Message, type SlackFile } from "./shapes.ts";

/** Other subtypes are Slack's own notes, such as who joined. */
const SPOKEN = new Set([undefined, "file_share", "thread_broadcast", "me_message", "bot_message"]);
const MAX_NAMES = 20;

const Event = z.looseObject({
  type: z.enum(["message", "app_mention"]),
  channel: z.string(),
  subtype: z.string().optional(),
  message: Message.optional(),
  previous_message: Message.optional(),
});

/** Turns Slack's messages, from events and from history alike, into Triggers. */
export class Messages {
  readonly #intake: Intake;

  constructor(
    private readonly source: Source<SlackSettings>,
    private readonly slack: Slack,
    private readonly directory: Directory,
  ) {
    this.#intake = new Intake(source);
  }

  async onEvent(raw: unknown): Promise<void> {
    const event = Event.safeParse(raw).data;
    if (!event) return;
    const changed = event.subtype === "message_changed";
    // A link's preview or a new reply also "changes" a message.
    if (changed && (!event.message?.edited || event.message.text === event.previous_message?.text)) return;
    const message = changed ? event.message : Message.safeParse(event).data;
    if (message) await this.take(event.channel, message);
  }

  take(channel: string, message: Message): Promise<void> {
    return this.#intake.take(channel, () => this.#read(channel, message).catch(unlessGone));
  }

  async #read(channel: string, message: Message): Promise<ChatMessage | undefined> {
    const self = await this.directory.self();
    if (!SPOKEN.has(message.subtype) || message.user === self.user || message.bot_id === self.bot) return undefined;
    const [room, from] = await Promise.all([this.directory.room(channel), this.#author(message)]);
    const { ts, thread_ts: topic = ts } = message;

    // People's attachments are previews and forwarded messages. A bot's are what it has to say.
    const attached = message.attachments
      .filter((each) => from.sender.bot || each.is_share || each.is_msg_unfurl)
      .map(({ pretext, title, text, fallback }) => [pretext, title, text].filter(Boolean).join("\n") || fallback || "");
    const mrkdwn = [message.text, ...attached.map((text) => (from.sender.bot ? text : `&gt;&gt;&gt;${text}`))];
    const words = fromMrkdwn(mrkdwn.join("\n"), self.user, await this.#names(message.text, self.user));

    const direct = room.kind === "direct";
    const where = direct
      ? { key: channel, address: { channel } }
      : { key: `${channel}:${topic}`, address: { channel, topic }, url: permalink(self.url, channel, topic) };
    return {
      ...words,
      id: `${channel}:${ts}`,
      sentAt: new Date(Number(ts) * 1000),
      editedAt: message.edited?.ts,
      thread: { ...placeOf(this.source, room, from), ...where },
      room: channel,
      from,
      files: message.files.map((file) => this.#file(file)),
      data: { ts, ...(topic !== ts && { topic }) },
      earlier: async () => {
        const topicSoFar = (await readTopic(this.slack, { channel, topic }).catch(unlessGone)) ?? [];
        const before = topicSoFar.filter((each) => each.ts < ts);
        return (await Promise.all(before.map((each) => this.#read(channel, each)))).filter((each) => !!each);
      },
    };
  }

  /** What an app posts in a person's name has both ids, and is the app's. */
  async #author({ user, bot_id, bot_profile, username }: Message): Promise<Person> {
    if (user && !bot_id) return this.directory.person(user);
    const realm = `slack:${(await this.directory.self()).team}`;
    const id = bot_id ?? "unknown";
    return { sender: { realm, id, name: bot_profile?.name ?? username ?? id, bot: true }, insider: false, emails: [] };
  }

  /** An outsider chooses their own name, so it is not written into a Member's words. */
  async #names(text: string, selfId: string): Promise<Map<string, string>> {
    const others = mentionedUsers(text).filter((id) => id !== selfId);
    const people = await Promise.all(others.slice(0, MAX_NAMES).map(this.directory.person));
    const insiders = people.filter(({ insider }) => insider);
    return new Map([[selfId, "Farhand"], ...insiders.map(({ sender }) => [sender.id, sender.name] as const)]);
  }

  #file(stub: SlackFile): ChatFile {
    return {
      name: stub.name ?? stub.id,
      open: async () => {
        // In a shared channel, an event names the file and nothing more.
        const file = stub.url_private ? stub : (await this.slack((web) => web.files.info({ file: stub.id }))).file;
        const url = URL.parse(file?.url_private ?? "");
        if (!url || !isSlack(url)) throw new Error("It is kept outside Slack.");
        const headers = { authorization: `Bearer ${this.source.settings.botToken}` };
        const { ok, body, headers: got } = await fetch(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) });
        const mediaType = file?.mimetype ?? "application/octet-stream";
        const signInPage = got.get("content-type")?.startsWith("text/html") && mediaType !== "text/html";
        if (ok && body && !signInPage) return { mediaType, body };
        await body?.cancel();
        throw new Error("Slack refused it. The app needs the files:read scope.");
      },
    };
  }
}

/** The bot token goes nowhere else, and a linked file's address is of its sender's choosing. */
function isSlack(url: URL): boolean {
  const api = new URL(apiUrl());
  return url.protocol === api.protocol && `.${url.host}`.endsWith(`.${api.host}`);
}

function permalink(workspace: string, channel: string, ts: string): string {
  return `${workspace}archives/${channel}/p${ts.replace(".", "")}`;
}
