import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Core } from "@farhand/agents";
import type { Member } from "@farhand/engine";
import {
  type Call,
  type CallResult,
  type DaemonFrame,
  type EndpointState,
  generateKey,
  HEARTBEAT_MS,
  Link,
  loadKey,
  type PrivateKey,
  publicHalf,
  RELAY_VERSION,
  ServerFrame,
} from "@farhand/protocol";
import { createEnrolmentToken, enrol } from "@farhand/relay";
import { WebSocket } from "ws";
import { until } from "./wait.ts";

export interface EndpointOptions {
  owner?: Member;
  name?: string;
  state?: Partial<EndpointState>;
  /** Undefined gives the usual answer. `running` leaves a job, which `finish` ends. */
  answer?(call: Call): CallResult | undefined | Promise<CallResult | undefined>;
}

export const TEST_REPOSITORY = "local/shop";

function usualAnswer({ action }: Call): CallResult {
  if (action.tool === "push")
    return { status: "done", text: "", pushed: { head: "c0ffee".padEnd(40, "0"), base: "main", commits: 1 } };
  return { status: "done", text: action.tool === "shell" ? `ran: ${action.command}` : "ok" };
}

/** A daemon with no machine behind it: the real handshake, signatures and journal, and scripted results. */
export class ScriptedEndpoint {
  /** Each Call that it started, once. */
  readonly calls: Call[] = [];
  state: EndpointState;
  journal = randomUUID();
  socket: WebSocket | undefined;
  link: Link<ServerFrame, DaemonFrame> | undefined;
  readonly #results = new Map<string, CallResult>();
  readonly #unacknowledged = new Set<string>();

  private constructor(
    readonly id: string,
    readonly key: PrivateKey,
    private readonly core: Core,
    private readonly url: string,
    private readonly options: EndpointOptions,
  ) {
    const machine = {
      version: "test",
      platform: "linux",
      sandbox: "on",
      paused: false,
      access: "owner",
      slots: 100,
    } as const;
    this.state = {
      ...machine,
      labels: [],
      shares: [{ name: TEST_REPOSITORY, kind: "git" }],
      takenOver: [],
      approvals: [],
      ...options.state,
    };
  }

  static async enrol(core: Core, url: string, options: EndpointOptions & { owner: Member }): Promise<ScriptedEndpoint> {
    const key = await generateKey();
    const token = await createEnrolmentToken(core.store.db, options.owner);
    const request = { version: RELAY_VERSION, token, name: options.name ?? "laptop", key: publicHalf(key) };
    const { endpoint } = await core.store.transaction((tx) => enrol(tx, request));
    return new ScriptedEndpoint(endpoint.id, key, core, url, options);
  }

  get commands(): string[] {
    return this.calls.flatMap(({ action }) => (action.tool === "shell" ? [action.command] : []));
  }

  /** Resolves once welcomed, and rejects with the close code and reason if it is turned away. */
  async connect({ url = this.url, key = this.key } = {}): Promise<void> {
    const nonce = randomUUID();
    const [ownKey, peerKey] = await Promise.all([loadKey(key), loadKey(this.core.relay.publicKey)]);
    const link = new Link<ServerFrame, DaemonFrame>({
      endpoint: this.id,
      connection: `${nonce}.`,
      ownKey,
      peerKey,
      incoming: ServerFrame,
    });
    const socket = new WebSocket(url).on("error", () => {});
    await once(socket, "open");
    Object.assign(this, { socket, link });
    const heartbeat = setInterval(() => socket.ping(), HEARTBEAT_MS);
    socket.send(JSON.stringify({ version: RELAY_VERSION, endpoint: this.id, nonce, clock: Date.now() }));
    await new Promise<void>((resolve, reject) => {
      socket.on("close", (code, reason) => {
        clearInterval(heartbeat);
        reject(new Error(`${code} ${reason}`));
      });
      socket.on("message", async (data) => {
        const frame = await link.open(data.toString());
        if (frame.type === "welcome") resolve();
        await this.#handle(frame);
      });
    });
  }

  cut(): void {
    this.socket?.terminate();
  }

  /** Cuts the socket, and waits until the server has noticed. It then looks gone for longer than a reconnection takes. */
  async sleep(): Promise<void> {
    this.cut();
    const row = this.core.store.db.selectFrom("endpoints").select("replica").where("id", "=", this.id);
    await until(`${this.id} is offline`, async () => (await row.executeTakeFirstOrThrow()).replica === null);
    const gone = { presenceAt: new Date(Date.now() - 10_000) };
    await this.core.store.db.updateTable("endpoints").set(gone).where("id", "=", this.id).execute();
  }

  setState(change: Partial<EndpointState>): Promise<void> {
    this.state = { ...this.state, ...change };
    return this.send({ type: "state", state: this.state });
  }

  finish(call: Call, result: CallResult): Promise<void> {
    this.#results.set(call.id, result);
    this.#unacknowledged.add(call.id);
    return this.send({ type: "result", call: call.id, result });
  }

  async send(frame: DaemonFrame): Promise<void> {
    const { socket, link } = this;
    if (socket && link) socket.send(await link.seal(frame), () => {});
  }

  async #handle(frame: ServerFrame): Promise<void> {
    if (frame.type === "challenge") await this.send({ type: "proof", journal: this.journal, state: this.state });
    else if (frame.type === "welcome") for (const id of this.#unacknowledged) await this.#repeat(id);
    else if (frame.type === "ack") for (const id of frame.calls) this.#unacknowledged.delete(id);
    else if (frame.type === "call") {
      const { call } = frame;
      if (this.calls.some(({ id }) => id === call.id)) return this.#repeat(call.id);
      if (call.ifKnown) return this.finish(call, { status: "error", text: "It never started." });
      this.calls.push(call);
      await this.finish(call, (await this.options.answer?.(call)) ?? usualAnswer(call));
    }
  }

  async #repeat(call: string): Promise<void> {
    const result = this.#results.get(call);
    if (result) await this.send({ type: "result", call, result });
  }
}
