import { createHmac, randomUUID } from "node:crypto";
import type { Repo, User } from "./state.ts";
import * as view from "./views.ts";
import type { World } from "./world.ts";

export interface Hook {
  headers: Record<string, string>;
  body: Buffer;
}

/** A URL, or a function that takes the request and gives its status. */
export type HookTarget = string | ((hook: Hook) => Promise<number>);

export interface Emitted {
  guid: string;
  event: string;
  payload: Record<string, unknown>;
}

export interface Delivery extends Emitted {
  /** Beyond 2^53, like GitHub's. */
  id: bigint;
  at: string;
  redelivery: boolean;
  /** 0 when nothing answered. */
  status: number;
}

const ALWAYS_SENT = ["installation", "installation_repositories"];

/** Like GitHub, it tries each delivery once and keeps a log. */
export class Webhooks {
  target: HookTarget | undefined;
  readonly log: Delivery[] = [];
  #held: Emitted[] | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly world: World) {}

  emit(event: string, repo: Repo, sender: User, fields: object): void {
    const { world } = this;
    const installation = world.installationOf(repo);
    if (!installation || ![...world.app.events, ...ALWAYS_SENT].includes(event)) return;
    const payload = {
      ...(!ALWAYS_SENT.includes(event) && { repository: view.repository(world, repo) }),
      sender: view.user(world, sender),
      installation: { id: installation.id },
      ...fields,
    };
    const emitted = { guid: randomUUID(), event, payload };
    if (this.#held) this.#held.push(emitted);
    else this.#queue = this.#queue.then(() => this.deliver(emitted));
  }

  /** Returns what `work` caused, undelivered: to lose, shuffle or double. */
  async hold(work: () => unknown): Promise<Emitted[]> {
    const held: Emitted[] = [];
    this.#held = held;
    try {
      await work();
    } finally {
      this.#held = undefined;
    }
    return held;
  }

  /** Resolves when everything emitted so far has been tried. */
  async settled(): Promise<void> {
    await this.#queue;
  }

  sign({ guid, event, payload }: Emitted): Hook {
    const body = Buffer.from(JSON.stringify(payload));
    const headers = {
      "content-type": "application/json",
      "x-github-event": event,
      "x-github-delivery": guid,
      "x-github-hook-installation-target-type": "integration",
      "x-github-hook-installation-target-id": String(this.world.app.id),
      "x-hub-signature-256": `sha256=${createHmac("sha256", this.world.app.webhookSecret).update(body).digest("hex")}`,
    };
    return { headers, body };
  }

  async deliver(emitted: Emitted, target = this.target): Promise<number> {
    if (!target) return 0;
    const hook = this.sign(emitted);
    const status = await (typeof target === "string" ? post(target, hook) : target(hook)).catch(() => 0);
    const redelivery = this.log.some(({ guid }) => guid === emitted.guid);
    this.log.push({ ...emitted, id: 2n ** 61n + BigInt(this.log.length), at: this.world.now(), redelivery, status });
    return status;
  }
}

async function post(url: string, hook: Hook): Promise<number> {
  const response = await fetch(url, { method: "POST", ...hook, signal: AbortSignal.timeout(10_000) });
  await response.arrayBuffer();
  return response.status;
}
