import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { PROXY_PORT } from "../executor/operations.ts";
import { openSocketFolder, privateFolder } from "../home/paths.ts";
import { firstLine } from "../system/lines.ts";
import { ignore } from "../system/streams.ts";
import { CA_VARIABLES } from "./toolchain.ts";

export interface Injection {
  header: string;
  placeholder: string;
  value: string;
}

/** Decides on a destination. Undefined refuses it; otherwise, these secrets may be put into requests to it. */
export type Judge = (host: string, port: number) => Injection[] | undefined;

export type ToProxy =
  | { type: "connection"; password?: string }
  | { type: "review" }
  | { type: "verdict"; id: number; injections?: Injection[] }
  | { type: "authority"; alsoTrusted: string[] };
export type FromProxy =
  { type: "question"; id: number; host: string; port: number } | { type: "authority"; bundle: string };

/** The only openings in a sandbox's wall: the proxy, and a socket on which the executor calls back when asked to. */
export class Gate {
  readonly #base = mkdtempSync(join(openSocketFolder(), "g"));
  /** The sandbox may read this folder. */
  readonly folder = privateFolder(join(this.#base, "in"));
  readonly proxySocket = join(this.folder, "proxy");
  readonly callbackSocket = join(this.folder, "callback");
  proxyPort: number | undefined;
  readonly #expected = new Map<string, (socket: Socket) => void>();
  readonly #proxyServer = createServer({ pauseOnConnect: true, allowHalfOpen: true }, (socket) =>
    this.#handOver(socket),
  );
  readonly #callbackServer = createServer({ allowHalfOpen: true }, (socket) => this.#calledBack(socket));
  #password: string | undefined;
  #proxy: ChildProcess | undefined;

  constructor(
    readonly judge: Judge,
    readonly onFailure: () => void,
  ) {}

  /** Returns the environment that makes programs use the proxy. */
  async open(options: { namespaced: boolean; secrets: boolean }): Promise<Record<string, string>> {
    this.#callbackServer.maxConnections = 64;
    await once(this.#callbackServer.listen(this.callbackSocket), "listening");
    if (options.namespaced) {
      await once(this.#proxyServer.listen(this.proxySocket), "listening");
    } else {
      // Every user of the machine can reach a loopback port.
      this.#password = randomUUID();
      await once(this.#proxyServer.listen(0, "127.0.0.1"), "listening");
      this.proxyPort = (this.#proxyServer.address() as AddressInfo).port;
    }
    const port = this.proxyPort ?? PROXY_PORT;
    const url = `http://${this.#password ? `farhand:${this.#password}@` : ""}127.0.0.1:${port}`;
    const java = ["http", "https"]
      .map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`)
      .join(" ");
    const env: Record<string, string> = { NODE_USE_ENV_PROXY: "1", GRADLE_OPTS: java, MAVEN_OPTS: java };
    for (const [name, value] of Object.entries({
      http_proxy: url,
      https_proxy: url,
      no_proxy: "localhost,127.0.0.1,::1",
    })) {
      env[name] = env[name.toUpperCase()] = value;
    }
    if (options.secrets) {
      const bundle = await this.#makeAuthority();
      for (const name of CA_VARIABLES) env[name] = bundle;
    }
    return env;
  }

  /** The connection on which the executor will present `token`. */
  expect(token: string): Promise<Socket> {
    return new Promise((resolve) => this.#expected.set(token, resolve));
  }

  forget(token: string): void {
    this.#expected.delete(token);
  }

  /** Has each open connection judged again, and cuts those that would no longer get the same verdict. */
  review(): void {
    this.#proxy?.send({ type: "review" } satisfies ToProxy);
  }

  close(): void {
    this.#proxyServer.close();
    this.#callbackServer.close();
    this.#proxy?.removeAllListeners("exit").kill("SIGKILL");
    rmSync(this.#base, { recursive: true, force: true });
  }

  /** To put a secret into an HTTPS request, the proxy ends the TLS session, under an authority that only this sandbox trusts. */
  async #makeAuthority(): Promise<string> {
    const proxy = this.#started();
    const alsoTrusted = [...new Set(CA_VARIABLES.flatMap((name) => process.env[name] ?? []))];
    proxy.send({ type: "authority", alsoTrusted } satisfies ToProxy);
    const [message] = await Promise.race([once(proxy, "message"), once(proxy, "exit")]);
    if (!message?.bundle) throw new Error("The network proxy could not start. Install farhand again.");
    const file = join(this.folder, "certificates.pem");
    writeFileSync(file, message.bundle);
    return file;
  }

  #handOver(socket: Socket): void {
    const message: ToProxy = { type: "connection", password: this.#password };
    this.#started().send(message, socket.on("error", ignore), (error) => error && socket.destroy());
  }

  async #calledBack(socket: Socket): Promise<void> {
    socket.on("error", ignore);
    const waiter = this.#expected.size > 0 && this.#expected.get(await firstLine(socket).catch(() => ""));
    if (waiter) waiter(socket);
    else socket.destroy();
  }

  #started(): ChildProcess {
    if (this.#proxy) return this.#proxy;
    const env = { ...process.env, TMPDIR: this.#base };
    const proxy = fork(join(import.meta.dirname, "proxy.mjs"), {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    proxy.on("error", ignore).on("exit", this.onFailure);
    proxy.on("message", (message: FromProxy) => {
      if (message.type !== "question") return;
      proxy.send({
        type: "verdict",
        id: message.id,
        injections: this.judge(message.host, message.port),
      } satisfies ToProxy);
    });
    this.#proxy = proxy;
    return proxy;
  }
}
