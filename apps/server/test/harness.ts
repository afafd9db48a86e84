import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ApiError, type Client, createClient, LIVE_PATH, type LiveFrame } from "@farhand/protocol/api/index";
import { createDatabase, testLog, until } from "@farhand/testkit";
import { WebSocket } from "ws";
import { readConfig } from "../src/config.ts";
import { operatorLink } from "../src/operator.ts";
import { startServer } from "../src/server.ts";

export const ADMIN_TOKEN = "the-admin-token-of-this-test";
export const ADMIN_EMAIL = "owner@example.org";

export const scratch = () => fs.mkdtempSync(path.join(os.tmpdir(), "farhand-server-"));

export async function testEnv(extra: Record<string, string> = {}): Promise<Record<string, string>> {
  const database = await createDatabase();
  return {
    PORT: "0",
    FARHAND_HOME: scratch(),
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
    FARHAND_ADMIN_EMAIL: ADMIN_EMAIL,
    FARHAND_TRUSTED_PROXIES: "loopback",
    ...("url" in database && { DATABASE_URL: database.url }),
    ...extra,
  };
}

export async function startTestServer(extra: Record<string, string> = {}) {
  const env = await testEnv(extra);
  const assets = { console: scratch(), daemon: path.join(env.FARHAND_HOME, "farhand.tgz") };
  const server = await startServer(readConfig(env), { log: testLog, assets });
  const owner = new Browser(server.address);
  await owner.open(await operatorLink(server.store.db, server.url));
  return {
    ...server,
    db: server.store.db,
    owner,
    admin: createClient({ url: server.address, token: ADMIN_TOKEN }),
    browser: () => new Browser(server.address),
    async close() {
      await server.close();
      for (const folder of [env.FARHAND_HOME, assets.console]) fs.rmSync(folder, { recursive: true });
    },
  };
}
export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

let browsers = 0;

/** Keeps cookies, follows no redirect by itself, and comes from an address of its own. */
export class Browser {
  readonly cookies = new Map<string, string>();
  readonly address = `2001:db8:${(++browsers).toString(16)}::1`;
  readonly api: Client;

  constructor(readonly url: string) {
    this.api = createClient({ url, fetch: (target, init) => this.fetch(String(target), init) });
  }

  get headers() {
    return { "x-forwarded-for": this.address, cookie: [...this.cookies].map((pair) => pair.join("=")).join("; ") };
  }

  async fetch(target: string, init: RequestInit = {}) {
    const headers = { ...this.headers, ...init.headers };
    const response = await fetch(new URL(target, this.url), { redirect: "manual", ...init, headers });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line) ?? [];
      if (value) this.cookies.set(name, value);
      else this.cookies.delete(name);
    }
    return response;
  }

  open(link: string) {
    return this.api.signIn({ body: { token: new URL(link).hash.slice(1) } });
  }

  async id() {
    return (await this.api.getMe()).member.id;
  }

  async invite(role: "viewer" | "member" | "admin" | "owner", name: string = role) {
    const browser = new Browser(this.url);
    await browser.open((await this.api.invite({ body: { name, role } })).link);
    return browser;
  }

  /** The owner of a new Team, in a browser that knows no other. */
  async foundTeam(name: string) {
    const browser = new Browser(this.url);
    await browser.open((await this.api.createTeam({ body: { name } })).signInLink);
    return browser;
  }
}

/** The status that a call is refused with, or `ok`. */
export const statusOf = (call: Promise<unknown>) =>
  call.then(
    () => "ok",
    (error) => (error instanceof ApiError ? error.status : Promise.reject(error)),
  );

export async function openLive(url: string, headers: Record<string, string>) {
  const socket = new WebSocket(url + LIVE_PATH, { headers });
  const live = { socket, ready: false, refused: 0, closed: 0, heard: [] as string[] };
  socket.on("error", () => {});
  socket.on("unexpected-response", (_, response) => {
    live.refused = response.statusCode ?? 0;
    socket.terminate();
  });
  socket.on("close", (code) => {
    live.closed = code;
  });
  socket.on("message", (data) => {
    const frame: LiveFrame = JSON.parse(String(data));
    if (frame.type === "ready") live.ready = true;
    else live.heard.push(...frame.changes.map(({ id }) => id));
  });
  await until("the stream opens or is refused", () => live.ready || live.refused);
  return live;
}
