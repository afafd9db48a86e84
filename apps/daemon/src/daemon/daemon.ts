import { join } from "node:path";
import {
  type Call,
  type DaemonFrame,
  type EndpointState,
  generateKey,
  type PrivateKey,
  publicHalf,
  type ServerFrame,
} from "@farhand/protocol";
import { Audit } from "../home/audit.ts";
import { type Identity, type ServerChange, saveIdentity, spaceOf } from "../home/identity.ts";
import { paths } from "../home/paths.ts";
import { sandboxProblem } from "../sandbox/probe.ts";
import type { Toolchain } from "../sandbox/toolchain.ts";
import { messageOf } from "../system/errors.ts";
import { shortHash } from "../system/paths.ts";
import { printable } from "../system/text.ts";
import { within } from "../system/time.ts";
import { readSettings } from "../workspace/machine.ts";
import type { Want } from "../workspace/record.ts";
import { Approvals } from "./approvals.ts";
import { Connection, type Peer } from "./connection.ts";
import { notify } from "./desktop.ts";
import { Dispatcher, type Surroundings } from "./dispatcher.ts";
import { Journal } from "./journal.ts";
import { stateOf } from "./state.ts";

const ROTATE_MS = 10_000;

/** Holds the daemon's parts together, and says what state the machine is in. */
export class Daemon implements Surroundings, Peer {
  readonly space: string;
  readonly journal: Journal;
  readonly audit = new Audit();
  readonly dispatcher = new Dispatcher(this);
  readonly connection = new Connection(this);
  readonly approvals: Approvals;
  settings = readSettings();
  /** Why the daemon is offline. */
  reason: string | undefined = "Connecting.";
  stopping = false;
  #sandboxProblem: string | undefined;
  #policyProblem: string | undefined;
  #announced = "";
  #rotated: (() => void) | undefined;

  constructor(
    public identity: Identity,
    readonly toolchain: Promise<Toolchain>,
    readonly onRevoked: (reason: string) => void,
  ) {
    this.space = spaceOf(identity);
    this.journal = new Journal(join(paths.daemon, `journal-${this.space}-${shortHash(identity.endpoint, 6)}.jsonl`));
    this.approvals = new Approvals(join(paths.daemon, `approvals-${this.space}.json`), ({ id, ticket, text }) => {
      const request = `${ticket} asks to ${text}. Answer with \`farhand approve ${id}\`.`;
      this.log(request);
      notify("Farhand needs your approval", request);
      this.announce();
    });
  }

  get connections(): number {
    return this.connection.generation;
  }

  get state(): EndpointState {
    const state = stateOf(this.settings.policy, this.#sandboxProblem);
    return {
      ...state,
      // A policy that cannot be read might have said anything, so nothing runs.
      ...(this.#policyProblem && { paused: true, problem: this.#policyProblem.slice(0, 1000) }),
      takenOver: [...this.dispatcher.takenOver],
      approvals: this.approvals.waiting.map(({ id, ticket, text }) => ({ id, ticket, text })),
    };
  }

  get holding(): boolean {
    return this.stopping || this.settings.policy.paused || this.#policyProblem !== undefined;
  }

  async probeSandbox(): Promise<string | undefined> {
    const before = this.#sandboxProblem;
    this.#sandboxProblem = await sandboxProblem();
    if (this.state.problem && this.#sandboxProblem !== before) this.log(`Nothing will run. ${this.state.problem}`);
    this.announce();
    return this.#sandboxProblem;
  }

  /** Reads the owner's files again. What they no longer allow is taken back at once. */
  async reload(): Promise<void> {
    try {
      this.settings = readSettings();
      this.#policyProblem = undefined;
    } catch (error) {
      if (this.#policyProblem !== messageOf(error))
        this.log(`Nothing will run until this is mended. ${messageOf(error)}`);
      this.#policyProblem = messageOf(error);
    }
    this.announce();
    this.dispatcher.wake();
    await Promise.all(this.dispatcher.desks.map(({ workspace }) => workspace.runtime.enforce()));
  }

  check({ workspace: { asker } }: Call): void {
    const { policy } = this.settings;
    if (this.#policyProblem)
      throw new Error("Not run: the machine's local policy cannot be read. Its owner must mend it.");
    if (this.#sandboxProblem && policy.sandbox === "on") throw new Error(`Not run. ${this.#sandboxProblem}`);
    if (policy.access === "owner" && asker?.id !== this.identity.owner.id) {
      throw new Error("Only this machine's owner may start work on it. They can run `farhand config access team`.");
    }
  }

  ask(ticket: string, want: Want): boolean {
    return this.approvals.ask(ticket, want);
  }

  ended(ticket: string): void {
    this.approvals.remove((approval) => approval.ticket === ticket);
    this.announce();
  }

  send(frame: DaemonFrame): void {
    this.connection.send(frame);
  }

  /** Sends the state, if the server has not seen it. */
  announce(): void {
    const { state } = this;
    if (!this.connection.online || this.#announced === JSON.stringify(state)) return;
    this.#announced = JSON.stringify(state);
    this.send({ type: "state", state });
  }

  proof(): { journal: string; state: EndpointState } {
    const { state } = this;
    this.#announced = JSON.stringify(state);
    return { journal: this.journal.id, state };
  }

  welcomed(key: PrivateKey): void {
    if (this.identity.nextKey) this.#keep({ key, nextKey: undefined });
    this.reason = undefined;
    this.log(`Connected to ${this.identity.url} as ${this.identity.name}.`);
    this.dispatcher.resend();
    this.announce();
  }

  receive(frame: ServerFrame): void {
    if (frame.type === "call") void this.dispatcher.receive(frame.call);
    if (frame.type === "ack") for (const id of frame.calls) this.journal.acknowledge(id);
    if (frame.type === "rotated" && this.identity.nextKey) {
      this.#keep({ key: this.identity.nextKey, nextKey: undefined });
      this.#rotated?.();
    }
  }

  lost(reason: string, revoked: boolean): void {
    if (revoked) this.onRevoked(reason);
    else if (reason !== this.reason) this.log(`Offline, and trying again. ${reason}`);
    this.reason = reason;
  }

  /** The new key is on disk before the server hears of it, so no crash can leave the machine without the right one. */
  async rotate(): Promise<void> {
    if (!this.connection.online) throw new Error(`The key can be changed only while online. ${this.reason}`);
    const nextKey = this.identity.nextKey ?? (await generateKey());
    this.#keep({ nextKey });
    const rotated = new Promise((resolve) => {
      this.#rotated = () => resolve(true);
    });
    this.send({ type: "rotate", key: publicHalf(nextKey) });
    if (!(await within(ROTATE_MS, rotated)))
      throw new Error("The server did not confirm the new key. The machine stays usable; try again.");
  }

  follow(server: ServerChange): void {
    this.#keep(server);
    this.connection.redial();
  }

  log(text: string): void {
    console.error(printable(text));
    this.audit.record({ event: "daemon", text });
  }

  #keep(change: Partial<Identity>): void {
    const identity = { ...this.identity, ...change };
    saveIdentity(identity);
    this.identity = identity;
  }
}
