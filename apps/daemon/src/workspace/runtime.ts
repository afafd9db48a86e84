import { canonicalHost, type Destination, matches, splitPattern, WEB_PORTS } from "../home/hosts.ts";
import { placeholder } from "../home/secrets.ts";
import type { Injection } from "../sandbox/gate.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { messageOf } from "../system/errors.ts";
import { Queue } from "../system/time.ts";
import { findShare, type Grants, isDenied, mayReach } from "./grants.ts";
import { sameWant, type Want } from "./record.ts";
import { type RunningService, startService } from "./services.ts";
import type { Workspace } from "./workspace.ts";

const MAX_REMARKS = 5;

/** A workspace's processes: its sandbox and its services. They start on demand, and follow changes of the policy. */
export class Runtime {
  readonly #changes = new Queue();
  /** What the Worker should hear with its next result. */
  readonly #remarks = new Set<string>();
  readonly #logged = new Set<string>();
  #sandbox: Sandbox | undefined;
  #services: RunningService[] = [];
  #startedAs = "";
  #startedWith: string[] = [];
  #checked: Grants | undefined;
  #enforced: Grants | undefined;

  constructor(readonly workspace: Workspace) {}

  get current(): Sandbox | undefined {
    return this.#sandbox?.alive ? this.#sandbox : undefined;
  }

  async sandbox(): Promise<Sandbox> {
    if (this.current && this.#checked === this.workspace.grants) return this.current;
    const { signal } = this.workspace;
    return this.#changes.add(async () => {
      signal.throwIfAborted();
      const { grants } = this.workspace;
      // Walls cannot move. Wider ones can wait for the running jobs; narrower ones cannot.
      const stale = this.#startedAs !== this.#walls(grants);
      if (!this.current || (stale && !this.current.busy) || this.#narrowed()) await this.#stop();
      const sandbox = this.current ?? (await this.#start(grants, signal));
      const local = grants.hosts.map(splitPattern).flatMap(({ host, port }) => (host === "localhost" && port) || []);
      await sandbox.promptly("forward", {
        ports: [...grants.ports, ...local, ...this.#services.map(({ port }) => port)],
      });
      if (this.#startedAs === this.#walls(grants)) this.#checked = grants;
      return sandbox;
    });
  }

  /** Takes back at once what the policy no longer gives. */
  async enforce(): Promise<void> {
    const { grants } = this.workspace;
    if (this.#enforced === grants) return;
    const enforced = this.#changes.add(async () => {
      if (!this.workspace.shared || this.#narrowed()) await this.#stop();
      this.current?.gate.review();
      this.#enforced = grants;
    });
    // A sandbox that is still starting gets its turn too. Its services may take minutes, and it runs nothing yet.
    if (this.current) await enforced;
  }

  stop(): Promise<void> {
    return this.#changes.add(() => this.#stop());
  }

  remark(text: string): void {
    if (this.#remarks.size < MAX_REMARKS) this.#remarks.add(text);
  }

  takeRemarks(): string[] {
    const remarks = [...this.#remarks];
    this.#remarks.clear();
    return remarks;
  }

  /** Puts a want before the owner, and says where it stands. */
  request(want: Want): string {
    const { record, machine } = this.workspace;
    if (record.denied.some((denied) => sameWant(denied, want))) return "The machine's owner has refused it.";
    if (!machine.ask(record.ticket, want)) return "Too many requests are waiting for the machine's owner.";
    return "The machine's owner has been asked, and you will be told the answer.";
  }

  async #start(grants: Grants, signal: AbortSignal): Promise<Sandbox> {
    const { workspace } = this;
    const confinement = await workspace.confinement();
    const [walls, privileges] = [this.#walls(grants), this.#privileges(grants)];
    for (const service of grants.services) {
      await startService(service, workspace.places, confinement.env.PATH, signal).then(
        (running) => this.#services.push(running),
        (error) => this.remark(messageOf(error)),
      );
    }
    const sandbox = await Sandbox.start({
      confinement: { ...confinement, env: Object.assign({}, confinement.env, ...this.#services.map(({ env }) => env)) },
      judge: (host, port) => this.#judge(host, port),
      secrets: grants.secrets.length > 0,
      loopback: workspace.machine.settings.policy.loopback && !grants.withheld,
    });
    this.#sandbox = sandbox;
    this.#startedWith = privileges;
    this.#startedAs = walls;
    for (const [path, content] of Object.entries(grants.homeFiles)) {
      await sandbox
        .promptly("write", { path: `~/${path}`, content, masks: {} })
        .catch((error) => this.remark(messageOf(error)));
    }
    return sandbox;
  }

  async #stop(): Promise<void> {
    this.#checked = undefined;
    await this.#sandbox?.stop();
    this.#sandbox = undefined;
    await Promise.all(this.#services.splice(0).map((service) => service.stop()));
  }

  /** All that is fixed when a sandbox starts. Hosts, ports and secrets' values are judged on each connection instead. */
  #walls({ folders, env, secrets, services, homeFiles, withheld }: Grants): string {
    const { record, machine } = this.workspace;
    const { sandbox, loopback } = machine.settings.policy;
    const names = secrets.map(({ name }) => name);
    return JSON.stringify([
      sandbox,
      loopback && !withheld,
      record.checkouts.length,
      folders,
      env,
      names,
      services,
      homeFiles,
    ]);
  }

  /** What only stopping the sandbox can take away from it. */
  #privileges({ folders, services, withheld }: Grants): string[] {
    const { record, machine } = this.workspace;
    const { policy } = machine.settings;
    const copies = record.checkouts.some(
      ({ repository, copied }) => copied.length > 0 || findShare(policy, repository)?.copy.length,
    );
    return [
      ...folders,
      ...services.map(({ name }) => `service ${name}`),
      ...(policy.sandbox === "off" ? ["no sandbox"] : []),
      ...(policy.loopback && !withheld ? ["loopback"] : []),
      ...(copies && !withheld ? ["copied files"] : []),
    ];
  }

  #narrowed(): boolean {
    const now = this.#privileges(this.workspace.grants);
    return this.#startedWith.some((privilege) => !now.includes(privilege));
  }

  #judge(spelled: string, port: number): Injection[] | undefined {
    const host = canonicalHost(spelled);
    if (!host) return undefined;
    const to: Destination = { host, port };
    const { grants, machine, record } = this.workspace;
    const { policy } = machine.settings;
    const allowed =
      (host === "localhost" && this.#services.some((service) => service.port === port)) || mayReach(policy, grants, to);
    const text = `${allowed ? "reached" : "refused"} ${host}:${port}`;
    if (this.#logged.size < 1000 && !this.#logged.has(text)) {
      this.#logged.add(text);
      machine.audit.record({ event: "network", ticket: record.ticket, text });
    }
    if (allowed) {
      const secrets = grants.secrets.filter((secret) => matches(secret.host, to, [443]));
      return secrets.map(({ name, header, value }) => ({ header, value, placeholder: placeholder(name) }));
    }
    const standing = isDenied(policy, to) ? "The machine's policy forbids it." : this.request(wantFor(to));
    this.remark(`The sandbox blocked a connection to ${host}:${port}. ${standing}`);
    return undefined;
  }
}

export function wantFor({ host, port }: Destination): Want {
  if (host === "localhost") return { kind: "port", value: String(port) };
  return { kind: "host", value: WEB_PORTS.includes(port) ? host : `${host}:${port}` };
}
