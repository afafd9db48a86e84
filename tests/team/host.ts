import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { scratchFolder } from "@farhand/testkit";

/** A network namespace with a home folder of its own. */
export class Host {
  /** Both streams of everything that was started. */
  output = "";
  home = scratchFolder("host");
  #running = new Set();
  #enter;
  #env;

  constructor(namespace) {
    this.#enter = ["netns", "exec", namespace];
    this.#env = { HOME: this.home, PATH: `${this.home}/bin:${process.env.PATH}`, TMPDIR: process.env.TMPDIR };
  }

  async run(command, env = {}) {
    const options = { cwd: this.home, env: { ...this.#env, ...env } };
    return (await promisify(execFile)("ip", [...this.#enter, ...command], options)).stdout;
  }

  start(command, env = {}) {
    const child = spawn("ip", [...this.#enter, ...command], { cwd: this.home, env: { ...this.#env, ...env } });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => {
        this.output += data;
      });
    }
    this.#running.add(child.on("exit", () => this.#running.delete(child)));
    return child;
  }

  async stop() {
    await Promise.all([...this.#running].map((child) => child.kill() && once(child, "exit")));
  }

  /** `fetch`, as this host sees the network. */
  fetch = async (url, { method = "GET", headers = {}, body } = {}) => {
    const flags = Object.entries(headers).flatMap(([name, value]) => ["--header", `${name}: ${value}`]);
    const request = ["--request", method, ...flags, ...(body ? ["--data-raw", body] : []), url];
    const answer = await this.run(["curl", "--silent", "--write-out", "%{http_code}", ...request]);
    return new Response(answer.slice(0, -3) || null, { status: Number(answer.slice(-3)) });
  };
}
