import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { binOf, scratchFolder, until } from "@farhand/testkit";
import { signalGroup } from "../../apps/daemon/src/system/programs.ts";

const PROGRAMS = { farhand: "daemon", "farhand-server": "server", "farhand-watchdog": "watchdog" };
/** Each line gets a shell of its own, which leaves its variables for the next. */
const SHELL = `set -aeo pipefail; eval "$1"; env -0 >"$2"`;

/** A reader's terminal: an empty home folder, with Farhand's commands on the PATH. */
export class Terminal {
  home = scratchFolder("reader");
  cwd = this.home;
  #started = [];

  constructor(env = {}) {
    const bin = path.join(this.home, "installed");
    fs.mkdirSync(bin);
    for (const [name, app] of Object.entries(PROGRAMS)) fs.symlinkSync(binOf(app), path.join(bin, name));
    // So that a refused request fails its command.
    fs.writeFileSync(path.join(this.home, ".curlrc"), "fail-with-body\nsilent\nshow-error\n");
    const PATH = [path.join(this.home, "bin"), bin, process.env.PATH].join(":");
    const npm = { npm_config_prefix: this.home, npm_config_update_notifier: "false", npm_config_audit: "false" };
    this.env = { PATH, HOME: this.home, TMPDIR: process.env.TMPDIR, ...npm, ...env };
  }

  /** Starts a line, in a process group of its own, as a terminal does. */
  start(line, input = "") {
    const variables = path.join(this.home, `.variables-${this.#started.length}`);
    const child = spawn("bash", ["-c", SHELL, "bash", line, variables], {
      cwd: this.cwd,
      env: this.env,
      detached: true,
    });
    child.stdin.on("error", () => {}).end(input);
    const started = {
      pid: child.pid,
      output: "",
      ended: false,
      /** Resolves when the last process that could print has gone. */
      closed: once(child, "close").finally(() => Object.assign(started, { ended: true })),
      /** Waits for something that can happen only while it runs. */
      until: (what, probe) =>
        until(
          `${line}: ${what}`,
          async () => {
            const { ended } = started;
            const found = await probe();
            if (!found && ended) throw new Error(`\`${line}\` ended:\n${started.output}`);
            return found;
          },
          100_000,
        ),
      prints: (pattern) => started.until(`prints ${pattern}`, () => pattern.exec(started.output)),
      succeeds: async () => {
        const [code] = await started.closed;
        if (code !== 0) throw new Error(`\`${line}\` failed with ${code}:\n${started.output}`);
        const pairs = fs.readFileSync(variables, "utf8").split("\0").filter(Boolean);
        this.env = Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2)));
        return started.output;
      },
      /** Ctrl-C. */
      interrupt: async () => {
        if (!started.ended) signalGroup(child.pid, "SIGINT");
        await started.closed;
      },
    };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => {
        started.output += data;
      });
    }
    this.#started.push(started);
    return started;
  }

  run(line, input) {
    return this.start(line, input).succeeds();
  }

  async interrupt() {
    await Promise.all(this.#started.map((started) => started.interrupt()));
  }
}
