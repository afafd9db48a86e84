import type { IncomingMessage } from "node:http";
import type { WebSocket } from "ws";
import { decodeFrame, encodeFrame, encryptAndSign, Post, SendBody } from "./feishu-wire.ts";
import {
  type Answer,
  type ChatPerson,
  type ChatPost,
  type ChatRoom,
  ChatWorkspace,
  type Delivery,
} from "./workspace.ts";

const TENANT = "home";
const CLIENT_CONFIG = { PingInterval: 120, ReconnectCount: -1, ReconnectInterval: 120, ReconnectNonce: 30 };

class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

function refuse(code: number, message: string): never {
  throw new Refusal(code, message);
}

/** Feishu's server API, long connection and webhook, for one tenant and one custom app. It has no guests. */
export class FeishuStandIn extends ChatWorkspace {
  readonly bot: ChatPerson = { id: "ou_farhand", name: "Farhand", kind: "bot" };
  readonly appId = "cli_0123456789abcdef";
  readonly appSecret = "stand-in-app-secret";
  readonly encryptKey = "stand-in-encrypt-key";
  /** Change it to expire the tokens that were given out. */
  token = "t-first";

  constructor(public scopes: string[]) {
    super();
  }

  settings(mode: "socket" | "webhook"): Record<string, string> {
    return { appId: this.appId, appSecret: this.appSecret, ...(mode === "webhook" && { encryptKey: this.encryptKey }) };
  }

  env(): Record<string, string> {
    return { FARHAND_FEISHU_URL: this.url };
  }

  sign(event: object, at = new Date()): Delivery {
    return encryptAndSign(this.encryptKey, event, at);
  }

  notifies(post: ChatPost): string[] {
    return Array.from(this.shown(post).matchAll(/<at\b[^>]*>/gi), ([tag]) => tag);
  }

  shown({ text }: ChatPost): string {
    const lines = Post.parse(JSON.parse(text)).zh_cn.content;
    return lines.map((line) => line.map((e) => (e.tag === "a" ? `${e.text} (${e.href})` : e.text)).join("")).join("\n");
  }

  /** No event tells of an edit or of a bot's post, and each delivery has an event id of its own. */
  eventsOf(post: ChatPost, before?: string): object[] {
    if (before !== undefined || post.from.kind === "bot") return [];
    const { msg_type: message_type, body, sender, mentions, ...shared } = this.#message(post);
    const message = {
      ...shared,
      message_type,
      chat_type: post.room.kind === "direct" ? "p2p" : "group",
      content: body.content,
      mentions: mentions?.map((each) => ({ ...each, id: { open_id: this.bot.id }, id_type: undefined })),
    };
    const header = { event_id: `${this.next()}`, event_type: "im.message.receive_v1", app_id: this.appId };
    const event = { sender: { ...sender, sender_id: { open_id: sender.id } }, message };
    return [{ schema: "2.0", header: { ...header, tenant_key: TENANT }, event }];
  }

  protected idOf(what: "person" | "room" | "post", serial: number): string {
    return `${{ person: "ou", room: "oc", post: "om" }[what]}_${serial}`;
  }

  protected greet(socket: WebSocket): void {
    socket.on("message", (bytes: Buffer) => {
      const { headers, payload } = decodeFrame(bytes);
      if (headers.type === "ping") socket.send(encodeFrame(0, { type: "pong" }, CLIENT_CONFIG));
      else this.acknowledged(String(headers.message_id), JSON.parse(payload).code === 200);
    });
  }

  protected frame(event: object, message_id: string): Uint8Array {
    return encodeFrame(1, { type: "event", message_id, sum: "1", seq: "0", trace_id: message_id }, event);
  }

  protected answer({ method, headers }: IncomingMessage, url: URL, raw: Buffer): Answer | "hang-up" {
    const body = raw.length > 0 ? JSON.parse(String(raw)) : {};
    if (url.pathname === "/callback/ws/endpoint") {
      if (body.AppSecret !== this.appSecret) return { body: { code: 514, msg: "auth failed", data: {} } };
      const URL = `${this.url.replace("http", "ws")}/ws?device_id=1&service_id=1`;
      return { body: { code: 0, data: { URL, ClientConfig: CLIENT_CONFIG } } };
    }
    if (url.pathname === "/open-apis/auth/v3/tenant_access_token/internal") {
      const known = body.app_id === this.appId && body.app_secret === this.appSecret;
      const granted = { code: 0, tenant_access_token: this.token, expire: 7200 };
      return { body: known ? granted : { code: 10014, msg: "app secret invalid" } };
    }
    const fault = "msg_type" in body ? this.faults.shift() : undefined;
    try {
      if (fault === "throttle") refuse(99991400, "request trigger frequency limit");
      if (fault === "internal") refuse(230001, "Internal Error");
      if (headers.authorization !== `Bearer ${this.token}`) refuse(99991663, "Invalid access token");
      const answer = this.#route(`${method} ${url.pathname.replace("/open-apis/", "")}`, url.searchParams, body);
      return fault ? "hang-up" : answer;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 400, headers: { "x-ogw-ratelimit-reset": "1" }, body: { code: error.code, msg: error.message } };
    }
  }

  #route(route: string, query: URLSearchParams, body: { reaction_type?: { emoji_type: string } }): Answer {
    const [, , , id, , key] = route.split("/");
    const data = (scope: string, make: () => object): Answer => {
      if (!this.scopes.includes(scope)) refuse(99991672, `Access denied. This scope is required: [${scope}]`);
      return { body: { code: 0, msg: "success", data: make() } };
    };
    switch (route.replace(/\/(o[ucm]|key)_\w+/g, "/:id")) {
      case "GET bot/v3/info":
        return { body: { code: 0, bot: { open_id: this.bot.id, app_name: this.bot.name } } };
      case "GET tenant/v2/tenant/query":
        return data("tenant:tenant:readonly", () => ({ tenant: { name: "Home", tenant_key: TENANT } }));
      case "GET contact/v3/users/:id":
        return data("contact:contact.base:readonly", () => {
          const person = this.people.find((each) => each.id === id && each.kind === "member");
          const { name, email } = person ?? refuse(41050, "no user authority");
          return { user: { open_id: id, name, enterprise_email: email } };
        });
      case "GET im/v1/chats":
        return data("im:chat:readonly", () => {
          const groups = this.rooms.filter(({ kind, left }) => kind !== "direct" && !left);
          return this.#list(
            groups.map(({ id: chat_id, name }) => ({ chat_id, name })),
            query,
          );
        });
      case "GET im/v1/chats/:id":
        return data("im:chat:readonly", () => {
          const { name, kind } = this.#room(id);
          const chat_type = kind === "open" ? "public" : "private";
          return kind === "direct"
            ? { chat_mode: "p2p" }
            : { name, chat_mode: "group", chat_type, external: kind === "shared" };
        });
      case "GET im/v1/chats/:id/members":
        return data("im:chat:readonly", () =>
          this.#list(
            this.peopleIn(this.#room(id)).map((member_id) => ({ member_id })),
            query,
          ),
        );
      case "GET im/v1/messages":
        return data("im:message:readonly", () => this.#history(query));
      case "GET im/v1/messages/:id":
        return data("im:message:readonly", () => ({ items: [this.#message(this.#find(id))] }));
      case "GET im/v1/messages/:id/resources/:id": {
        const file = this.#find(id).files[Number(key?.replace("key_", ""))];
        if (!file || query.get("type") !== (isImage(file) ? "image" : "file")) refuse(234003, "File not in msg.");
        return { headers: { "content-type": file.mediaType }, body: file.content };
      }
      case "POST im/v1/messages":
      case "POST im/v1/messages/:id/reply":
        if (!id && query.get("receive_id_type") !== "chat_id") throw new Error("receive_id_type");
        return data("im:message:send_as_bot", () => this.#send(body, id ? this.#find(id) : undefined));
      case "POST im/v1/messages/:id/reactions":
        return data("im:message.reactions:write_only", () => {
          const post = this.#find(id);
          post.reactions = [...new Set([...post.reactions, String(body.reaction_type?.emoji_type)])];
          return { reaction_id: `reaction-${id}` };
        });
      default:
        throw new Error("unknown route");
    }
  }

  #send(body: unknown, parent: ChatPost | undefined): object {
    const { receive_id, content: text, uuid: marker, reply_in_thread } = SendBody.parse(body);
    Post.parse(JSON.parse(text));
    const room = this.#room(parent?.room.id ?? receive_id);
    if (reply_in_thread && room.flat) refuse(230071, "The group does not support reply in thread.");
    const repeated = marker ? this.posts.find((post) => post.marker === marker) : undefined;
    const topic = reply_in_thread ? (parent?.topic ?? parent) : undefined;
    return this.#message(repeated ?? this.store({ room, from: this.bot, text, topic, marker }));
  }

  /** A chat lists only the first message of each topic. */
  #history(query: URLSearchParams): object {
    const id = String(query.get("container_id"));
    const topic = query.get("container_id_type") === "thread" ? this.#find(id.replace("omt_", "om_")) : undefined;
    const room = topic?.room ?? this.#room(id);
    if (Number(query.get("page_size")) > 50) throw new Error("page_size is over 50");
    if (room.kind !== "direct" && !this.scopes.includes("im:message.group_msg")) refuse(230027, "Lack of permissions");
    const order = query.get("sort_type") === "ByCreateTimeDesc" ? -1 : 1;
    const posts = this.posts.filter((post) => post.room === room && (post.topic === topic || post === topic));
    return this.#list(
      posts.sort((a, b) => order * (a.at - b.at)).map((post) => this.#message(post)),
      query,
    );
  }

  #list(all: object[], query: URLSearchParams): object {
    const { items, next } = this.page(all, query.get("page_token"));
    return { items, has_more: next !== "", page_token: next };
  }

  #message(post: ChatPost): WireMessage {
    const { id, room, from, topic, at, editedAt } = post;
    const root = topic ?? (this.posts.some((each) => each.topic === post) ? post : undefined);
    const mention = { key: "@_user_1", id: this.appId, id_type: "app_id", name: this.bot.name, tenant_key: TENANT };
    const [msg_type, content] = from === this.bot ? ["post", JSON.parse(post.text).zh_cn] : contentOf(post);
    return {
      message_id: id,
      chat_id: room.id,
      ...(topic && { root_id: topic.id, parent_id: topic.id }),
      ...(root && { thread_id: root.id.replace("om_", "omt_") }),
      create_time: String(at),
      update_time: String(editedAt ?? at),
      updated: editedAt !== undefined,
      deleted: false,
      msg_type,
      body: { content: JSON.stringify(content) },
      mentions: post.text.includes("@farhand") ? [mention] : undefined,
      sender: {
        id: from === this.bot ? this.appId : from.id,
        sender_type: from.kind === "bot" ? "app" : "user",
        tenant_key: from.kind === "external" || from.kind === "guest" ? "away" : TENANT,
      },
    };
  }

  #room(id: string | undefined): ChatRoom {
    return this.rooms.find((room) => room.id === id && !room.left) ?? refuse(230002, "Bot can NOT be out of the chat.");
  }

  #find(id: string | undefined): ChatPost {
    return this.posts.find((post) => post.id === id) ?? refuse(230011, "The message was withdrawn.");
  }
}

interface WireMessage extends Record<string, unknown> {
  msg_type: string;
  body: { content: string };
  mentions: { id: string }[] | undefined;
  sender: { id: string; sender_type: string; tenant_key: string };
}

const isImage = ({ mediaType }: { mediaType: string }): boolean => mediaType.startsWith("image/");

/** Words with files are rich text, as the app sends them. */
function contentOf({ text, files }: ChatPost): [type: string, content: object] {
  if (files.length === 0) return ["text", { text: text.replaceAll("@farhand", "@_user_1") }];
  const words = text
    .split(/(@farhand)/)
    .map((part) => (part === "@farhand" ? { tag: "at", user_id: "@_user_1" } : { tag: "text", text: part }));
  const resources = files.map((file, index) =>
    isImage(file)
      ? [{ tag: "img", image_key: `key_${index}` }]
      : [{ tag: "media", file_key: `key_${index}`, file_name: file.name }],
  );
  return ["post", { title: "", content: [words, ...resources] }];
}
