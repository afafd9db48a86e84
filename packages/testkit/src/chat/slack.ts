import { createHmac } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { z } from "zod";
import {
  type Answer,
  type ChatPerson,
  type ChatPost,
  type ChatRoom,
  ChatWorkspace,
  type Delivery,
} from "./workspace.ts";

const TEAM = "T0HOME";
const BOT_ID = "B0FARHAND";
const CONVERSATION = { open: "channels", shared: "channels", private: "groups", direct: "im" };

const Metadata = z.strictObject({
  event_type: z.string().regex(/^\w+$/),
  event_payload: z.object({ uid: z.string() }),
});

class Refusal extends Error {}

function refuse(code: string): never {
  throw new Refusal(code);
}

const tsOf = (at: number, serial = 0): string =>
  `${Math.floor(at / 1000)}.${String((at % 1000) * 1000 + (serial % 1000)).padStart(6, "0")}`;

/** Slack's Web API, Socket Mode and Events API, for one workspace and one app. */
export class SlackStandIn extends ChatWorkspace {
  readonly bot: ChatPerson = { id: "U0FARHAND", name: "farhand", kind: "bot" };
  readonly botToken = "xoxb-stand-in";
  readonly appToken = "xapp-stand-in";
  readonly signingSecret = "stand-in-signing-secret";

  /** `scopes` are those of the app's manifest. */
  constructor(public scopes: string[]) {
    super();
  }

  settings(mode: "socket" | "webhook"): Record<string, string> {
    const { botToken, appToken, signingSecret } = this;
    return mode === "socket" ? { botToken, appToken } : { botToken, signingSecret };
  }

  env(): Record<string, string> {
    return { FARHAND_SLACK_API_URL: `${this.url}/api/` };
  }

  sign(event: object, at = new Date()): Delivery {
    const body = JSON.stringify(event);
    const timestamp = String(Math.floor(at.getTime() / 1000));
    const hmac = createHmac("sha256", this.signingSecret).update(`v0:${timestamp}:${body}`).digest("hex");
    const signature = { "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${hmac}` };
    return { body, headers: { "content-type": "application/json", ...signature } };
  }

  notifies({ text }: ChatPost): string[] {
    return Array.from(text.matchAll(/<([!@][^>|]*)/g), ([, who = ""]) => who);
  }

  shown({ text }: ChatPost): string {
    const linked = text.replace(/<([^|>]*)\|([^>]*)>/g, "$2 ($1)");
    return linked.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  }

  /** A mention comes twice, as Slack sends it. */
  eventsOf(post: ChatPost, before?: string): object[] {
    const message = this.#message(post);
    const previous_message = before === undefined ? undefined : this.#message({ ...post, text: before });
    const event = previous_message
      ? { type: "message", subtype: "message_changed", hidden: true, ts: tsOf(Date.now()), message, previous_message }
      : message;
    const mention = post.text.includes("@farhand") && post.room.kind !== "direct";
    return [...(mention ? [{ ...message, type: "app_mention" }] : []), event].map((each) => ({
      type: "event_callback",
      team_id: TEAM,
      event_id: `Ev${this.next()}`,
      event: { ...each, channel: post.room.id },
    }));
  }

  protected idOf(what: "person" | "room" | "post", serial: number, at: number): string {
    return what === "post" ? tsOf(at, serial) : `${what === "person" ? "U" : "C"}0${serial}`;
  }

  protected greet(socket: WebSocket): void {
    const pings = setInterval(() => socket.ping(), 5000);
    socket.on("close", () => clearInterval(pings));
    socket.on("message", (data) => this.acknowledged(JSON.parse(String(data)).envelope_id, true));
    socket.send(JSON.stringify({ type: "hello", num_connections: 1 }));
  }

  protected frame(payload: object, envelope_id: string): string {
    return JSON.stringify({ type: "events_api", envelope_id, payload, accepts_response_payload: false });
  }

  protected answer({ headers }: IncomingMessage, { pathname }: URL, body: Buffer): Answer | "hang-up" {
    const token = headers.authorization?.replace("Bearer ", "");
    if (pathname.startsWith("/files/")) return this.#download(pathname, token);
    const method = pathname.replace("/api/", "");
    const fault = method === "chat.postMessage" ? this.faults.shift() : undefined;
    if (fault === "throttle") {
      return { status: 429, headers: { "retry-after": "1" }, body: { ok: false, error: "ratelimited" } };
    }
    try {
      if (fault === "internal") refuse("internal_error");
      if (token !== (method === "apps.connections.open" ? this.appToken : this.botToken)) refuse("invalid_auth");
      const result = this.#call(method, Object.fromEntries(new URLSearchParams(String(body))));
      return fault ? "hang-up" : { headers: { "x-oauth-scopes": this.scopes.join() }, body: { ok: true, ...result } };
    } catch (error) {
      if (error instanceof Refusal) return { body: { ok: false, error: error.message } };
      throw error;
    }
  }

  #call(method: string, args: Record<string, string | undefined>): object {
    switch (method) {
      case "apps.connections.open":
        return { url: `${this.url.replace("http", "ws")}/link?ticket=${this.next()}` };
      case "auth.test":
        return { url: "https://home.slack.com/", team: "Home", team_id: TEAM, user_id: this.bot.id, bot_id: BOT_ID };
      case "users.info":
        return { user: this.#user(args.user) };
      case "users.conversations": {
        const rooms = this.rooms.filter(({ left }) => !left);
        const { items, next } = this.page(rooms, args.cursor);
        return { channels: items.map((room) => this.#channel(room)), response_metadata: { next_cursor: next } };
      }
      case "conversations.info":
        return { channel: this.#channel(this.#room(args.channel, "read")) };
      case "conversations.members": {
        const { items, next } = this.page(this.peopleIn(this.#room(args.channel, "read")), args.cursor);
        return { members: items, response_metadata: { next_cursor: next } };
      }
      case "conversations.history":
      case "conversations.replies":
        return this.#history(args, method === "conversations.replies");
      case "chat.postMessage":
        return this.#post(args);
      case "chat.delete": {
        this.#need("chat:write");
        const post = this.#find(this.#room(args.channel), args.ts) ?? refuse("message_not_found");
        if (post.from !== this.bot) refuse("cant_delete_message");
        this.posts.splice(this.posts.indexOf(post), 1);
        return { channel: args.channel, ts: args.ts };
      }
      case "reactions.add": {
        this.#need("reactions:write");
        const post = this.#find(this.#room(args.channel), args.timestamp) ?? refuse("message_not_found");
        if (post.reactions.includes(String(args.name))) refuse("already_reacted");
        post.reactions.push(String(args.name));
        return {};
      }
      default:
        throw new Error("unknown method");
    }
  }

  #post({ channel, text, thread_ts, metadata, link_names, parse }: Record<string, string | undefined>): object {
    this.#need("chat:write");
    const room = this.#room(channel);
    if (!text) refuse("no_text");
    if (text.length > 40_000) throw new Error("the text would be truncated");
    if (link_names === "true" || parse === "full") throw new Error("plain names would notify people");
    const topic = thread_ts ? this.#find(room, thread_ts) : undefined;
    if (thread_ts && (!topic || topic.topic)) throw new Error("thread_ts is not the first message of a topic");
    const marker = metadata && Metadata.parse(JSON.parse(metadata)).event_payload.uid;
    const post = this.store({ room, from: this.bot, text, topic, marker });
    void this.announce(post);
    return { channel, ts: post.id };
  }

  #history(args: Record<string, string | undefined>, replies: boolean): object {
    const room = this.#room(args.channel, "history");
    const topic = replies ? (this.#find(room, args.ts) ?? refuse("thread_not_found")) : undefined;
    const posts = this.posts
      .filter((post) => post.room === room && post.topic === topic && Number(post.id) > Number(args.oldest ?? 0))
      .sort((a, b) => a.at - b.at);
    const { items, next } = this.page(topic ? [topic, ...posts] : posts.reverse(), args.cursor);
    const messages = items.map((post) => this.#message(post, args.include_all_metadata === "true"));
    return { messages, has_more: next !== "", response_metadata: { next_cursor: next } };
  }

  #message(post: ChatPost, withMetadata = false): object {
    const { id: ts, from, topic, files, editedAt, marker } = post;
    const own = from === this.bot;
    const escaped = post.text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    const latest_reply = this.posts.findLast((each) => each.topic?.id === ts)?.id;
    return {
      type: "message",
      ts,
      user: from.id,
      text: own ? post.text : escaped.replaceAll("@farhand", `<@${this.bot.id}>`).replace(/https?:\/\/\S+/g, "<$&>"),
      ...(from.kind === "bot" && { bot_id: own ? BOT_ID : `B${from.id}`, bot_profile: { name: from.name } }),
      ...(topic && { thread_ts: topic.id }),
      ...(latest_reply && { thread_ts: ts, latest_reply }),
      ...(editedAt && { edited: { user: from.id, ts: tsOf(editedAt) } }),
      ...(marker && {
        metadata: { event_type: "farhand_reply", ...(withMetadata && { event_payload: { uid: marker } }) },
      }),
      ...(files.length > 0 && {
        subtype: "file_share",
        files: files.map(({ name, mediaType: mimetype }, index) => {
          return { id: `F${index}`, name, mimetype, url_private: `${this.url}/files/${ts}/${index}` };
        }),
      }),
    };
  }

  /** Without the right token Slack answers 200, with its sign-in page. */
  #download(path: string, token: string | undefined): Answer {
    const [, , ts, index] = path.split("/");
    const file = this.posts.find(({ id }) => id === ts)?.files[Number(index)];
    return file && token === this.botToken && this.scopes.includes("files:read")
      ? { headers: { "content-type": file.mediaType }, body: file.content }
      : { headers: { "content-type": "text/html" }, body: Buffer.from("<html>Sign in</html>") };
  }

  #user(id: string | undefined): object {
    this.#need("users:read");
    const { name, kind, email } = this.people.find((each) => each.id === id) ?? refuse("user_not_found");
    return {
      id,
      team_id: kind === "external" ? "T0AWAY" : TEAM,
      is_bot: kind === "bot",
      is_restricted: kind === "guest",
      is_email_confirmed: true,
      profile: { display_name: name, ...(this.scopes.includes("users:read.email") && { email }) },
    };
  }

  #channel({ id, name, kind }: ChatRoom): object {
    if (kind === "direct") return { id, is_im: true };
    return { id, name, is_im: false, is_private: kind === "private", is_ext_shared: kind === "shared" };
  }

  #room(id: string | undefined, right?: "read" | "history"): ChatRoom {
    const room = this.rooms.find((each) => each.id === id) ?? refuse("channel_not_found");
    if (right) this.#need(`${CONVERSATION[room.kind]}:${right}`);
    return room.left && right !== "read" ? refuse("not_in_channel") : room;
  }

  #find(room: ChatRoom, ts: string | undefined): ChatPost | undefined {
    return this.posts.find((post) => post.room === room && post.id === ts);
  }

  #need(scope: string): void {
    if (!this.scopes.includes(scope)) refuse("missing_scope");
  }
}
