import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type WebSocket, WebSocketServer } from "ws";

export interface ChatPerson {
  id: string;
  name: string;
  email?: string;
  /** `external`: of another organisation. */
  kind: "member" | "guest" | "external" | "bot";
}

export interface ChatRoom {
  id: string;
  name: string;
  kind: "open" | "private" | "shared" | "direct";
  /** Farhand has been removed from it. */
  left?: boolean;
  /** It has no topics, as some of Feishu's groups do not. */
  flat?: boolean;
  /** Everyone else is in it. */
  absent?: ChatPerson[];
}

export interface ChatUpload {
  name: string;
  mediaType: string;
  content: Buffer;
}

export interface ChatPost {
  id: string;
  room: ChatRoom;
  from: ChatPerson;
  /** What people read, with `@farhand` for a mention of the bot. Farhand's own posts are as it sent them. */
  text: string;
  /** The first post of its topic. */
  topic?: ChatPost | undefined;
  files: ChatUpload[];
  at: number;
  editedAt?: number;
  reactions: string[];
  /** The id that the sender attached, to find it again. */
  marker?: string | undefined;
}

export interface Delivery {
  headers: Record<string, string>;
  body: string;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body: object | Buffer;
}

/** What Slack's and Feishu's stand-ins share: people, rooms and posts, a loopback server, and faults. */
export abstract class ChatWorkspace {
  url = "";
  /** Set to deliver events by webhook. Otherwise they go down a socket, if one is open. */
  hookUrl: string | undefined;
  /** Events are lost, as during downtime. History still has the posts. */
  mute = false;
  /** What befalls Farhand's next posts, in order. */
  readonly faults: ("lose-answer" | "throttle" | "internal")[] = [];
  /** Requests that the real service would have refused as malformed. */
  readonly violations: string[] = [];
  readonly people: ChatPerson[] = [];
  readonly rooms: ChatRoom[] = [];
  readonly posts: ChatPost[] = [];
  abstract readonly bot: ChatPerson;

  readonly #server = createServer((request, response) => void this.#serve(request, response));
  readonly #sockets = new WebSocketServer({ server: this.#server });
  readonly #awaited = new Map<string, (ok: boolean) => void>();
  #clock = 0;
  #serial = 0;

  /** The Source's settings. */
  abstract settings(mode: "socket" | "webhook"): Record<string, string>;
  /** The environment that points a server at this stand-in. */
  abstract env(): Record<string, string>;
  /** One event as a webhook request, signed at that time. */
  abstract sign(event: object, at?: Date): Delivery;
  /** Whom the post would notify. */
  abstract notifies(post: ChatPost): string[];
  /** The post as people see it, with each link as `label (address)`. */
  abstract shown(post: ChatPost): string;
  abstract eventsOf(post: ChatPost, before?: string): object[];
  protected abstract idOf(what: "person" | "room" | "post", serial: number, at: number): string;
  protected abstract answer(request: IncomingMessage, url: URL, body: Buffer): Answer | "hang-up";
  protected abstract greet(socket: WebSocket): void;
  protected abstract frame(event: object, id: string): string | Uint8Array;

  async start(): Promise<this> {
    this.#sockets.on("connection", (socket) => this.greet(socket));
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return this;
  }

  async close(): Promise<void> {
    this.dropSockets();
    this.#server.closeAllConnections();
    await once(this.#server.close(), "close");
  }

  get connected(): boolean {
    return this.#sockets.clients.size > 0;
  }

  dropSockets(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  addPerson(name: string, kind: ChatPerson["kind"] = "member", email?: string): ChatPerson {
    const person = { id: this.idOf("person", this.next(), 0), name, kind, email };
    this.people.push(person);
    return person;
  }

  addRoom(name: string, kind: ChatRoom["kind"] = "open"): ChatRoom {
    const room = { id: this.idOf("room", this.next(), 0), name, kind };
    this.rooms.push(room);
    return room;
  }

  /** Resolves once Farhand has acknowledged the events, or they are lost. */
  async say(
    room: ChatRoom,
    from: ChatPerson,
    text: string,
    more: Partial<Pick<ChatPost, "topic" | "files" | "at">> = {},
  ): Promise<ChatPost> {
    const post = this.store({ room, from, text, ...more });
    await this.announce(post);
    return post;
  }

  async edit(post: ChatPost, text: string): Promise<void> {
    const before = post.text;
    Object.assign(post, { text, editedAt: this.#now() });
    await this.announce(post, before);
  }

  /** Sends the post's events, as often as it is called. True if each was acknowledged. */
  async announce(post: ChatPost, before?: string): Promise<boolean> {
    if (this.mute) return false;
    return (await Promise.all(this.eventsOf(post, before).map((event) => this.#deliver(event)))).every(Boolean);
  }

  /** Farhand's posts in a room. */
  repliesIn(room: ChatRoom): ChatPost[] {
    return this.posts.filter((post) => post.room === room && post.from === this.bot);
  }

  protected store(post: Pick<ChatPost, "room" | "from" | "text"> & Partial<ChatPost>): ChatPost {
    const at = post.at ?? this.#now();
    const stored = { files: [], reactions: [], ...post, at, id: this.idOf("post", this.next(), at) };
    this.posts.push(stored);
    return stored;
  }

  protected peopleIn({ absent = [] }: ChatRoom): string[] {
    return this.people.filter((person) => !absent.includes(person)).map(({ id }) => id);
  }

  protected next(): number {
    return ++this.#serial;
  }

  protected acknowledged(id: string, ok: boolean): void {
    this.#awaited.get(id)?.(ok);
  }

  /** Short pages, as the real services may give whatever is asked for. */
  protected page<Item>(all: Item[], token: string | null | undefined): { items: Item[]; next: string } {
    const start = token ? Number(Buffer.from(token, "base64url").toString()) : 0;
    const end = start + 15;
    return { items: all.slice(start, end), next: end < all.length ? Buffer.from(`${end}`).toString("base64url") : "" };
  }

  #now(): number {
    this.#clock = Math.max(this.#clock + 1, Date.now());
    return this.#clock;
  }

  async #deliver(event: object): Promise<boolean> {
    if (this.hookUrl) {
      const response = await fetch(this.hookUrl, { method: "POST", ...this.sign(event) }).catch(() => undefined);
      await response?.arrayBuffer();
      return response?.ok === true;
    }
    const socket = [...this.#sockets.clients].at(-1);
    if (!socket) return false;
    const id = `envelope-${this.next()}`;
    return new Promise((resolve) => {
      const settle = (ok = false): void => {
        clearTimeout(timer);
        this.#awaited.delete(id);
        resolve(ok);
      };
      const timer = setTimeout(settle, 15_000).unref();
      this.#awaited.set(id, settle);
      socket.send(this.frame(event, id), (error) => error && settle());
    });
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const answer = this.answer(request, new URL(request.url ?? "", this.url), await buffer(request));
      if (answer === "hang-up") return void response.destroy();
      const { status = 200, headers, body } = answer;
      response.writeHead(status, { "content-type": "application/json", ...headers });
      response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
    } catch (error) {
      if (request.complete) this.violations.push(`${request.method} ${request.url}: ${error}`);
      response.writeHead(500).end();
    }
  }
}
