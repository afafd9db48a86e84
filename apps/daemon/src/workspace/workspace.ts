import { basename } from "node:path";
import type { Call } from "@farhand/protocol";
import type { Confinement } from "../sandbox/confinement.ts";
import { isBranchName, isOwnBranch } from "./branches.ts";
import type { Site } from "./checkout.ts";
import { confinementOf } from "./environment.ts";
import { findShare, type Grants, grantsFor } from "./grants.ts";
import { Inside } from "./inside.ts";
import type { Machine, Settings } from "./machine.ts";
import { Masker } from "./masks.ts";
import { type CheckoutRecord, newCheckout, Places, type TicketRecord } from "./record.ts";
import { Repository } from "./repository.ts";
import { Runtime } from "./runtime.ts";

/** One Ticket on this machine: its record, what it may use, and the ways into its folders. */
export class Workspace {
  readonly places: Places;
  readonly record: TicketRecord;
  readonly runtime = new Runtime(this);
  #assignment = new AbortController();
  #derived: { from: Settings; grants: Grants; masker: Masker } | undefined;

  constructor(
    readonly machine: Machine,
    ticket: string,
  ) {
    this.places = new Places(machine.space, ticket);
    this.record = this.places.load();
  }

  /** Aborted when the present Assignment ends. */
  get signal(): AbortSignal {
    return this.#assignment.signal;
  }

  get grants(): Grants {
    return this.#derive().grants;
  }

  get masker(): Masker {
    return this.#derive().masker;
  }

  /** Whether the owner still shares all that the Ticket works on. */
  get shared(): boolean {
    return this.#unshared() === undefined;
  }

  save(): void {
    this.#derived = undefined;
    this.places.save(this.record);
  }

  /** Throws unless the local policy and this Ticket's past allow the Call. Records what it newly says of the Ticket. */
  admit({ workspace: wanted }: Call): void {
    const { record } = this;
    if (wanted.assignment <= record.ended || wanted.assignment < record.assignment) throw ended();
    const added: CheckoutRecord[] = [];
    for (const checkout of wanted.checkouts) {
      const share = findShare(this.machine.settings.policy, checkout.repository);
      if (!share)
        throw new Error(
          `${checkout.repository} is not shared on this machine. Its owner can run \`farhand share DIR\`.`,
        );
      const all = [...record.checkouts, ...added];
      const known = all.find(({ repository }) => repository === checkout.repository);
      if (known && known.branch !== checkout.branch)
        throw new Error(`${record.ticket} works on ${known.branch}, and on no other branch.`);
      if (known) continue;
      if (
        ![checkout.branch, checkout.pull?.base ?? "main"].every(isBranchName) ||
        !(checkout.pull || isOwnBranch(checkout.branch))
      ) {
        throw new Error(
          `This machine works only on farhand/… branches and on pull requests, not on ${checkout.branch}.`,
        );
      }
      added.push(
        newCheckout({ ...checkout, folder: folderFor(share.name, all), source: share.path, kind: share.kind }),
      );
    }
    const gone = this.#unshared();
    if (gone) throw new Error(`${gone.repository} is no longer shared from the folder that this Ticket started with.`);

    const untrusted = record.untrusted || wanted.untrusted || added.some(({ pull }) => pull?.fork);
    if (added.length === 0 && untrusted === record.untrusted && wanted.assignment === record.assignment) return;
    record.checkouts.push(...added);
    // The owner opened these ports to a Ticket that had read nothing from outsiders.
    if (untrusted && !record.untrusted) record.granted = record.granted.filter(({ kind }) => kind !== "port");
    Object.assign(record, { untrusted, assignment: wanted.assignment, title: wanted.title.slice(0, 200) });
    this.save();
  }

  /** From now on the Assignment's Calls are refused, and whatever it was doing is aborted. */
  fence(assignment: number): void {
    this.record.ended = Math.max(this.record.ended, assignment);
    this.save();
    this.#assignment.abort(ended());
    this.#assignment = new AbortController();
  }

  async confinement(): Promise<Confinement> {
    return confinementOf(this, await this.machine.toolchain, this.machine.settings.policy.sandbox);
  }

  async inside(checkout: CheckoutRecord, signal?: AbortSignal): Promise<Inside> {
    return new Inside({ ...(await this.confinement()), cwd: this.places.checkout(checkout) }, signal);
  }

  repository(checkout: CheckoutRecord, signal?: AbortSignal): Repository {
    return new Repository(this.places, checkout, signal);
  }

  async site(name: string, tokens: Call["tokens"], signal: AbortSignal): Promise<Site> {
    const checkout = this.record.checkouts.find(({ repository }) => repository === name);
    const share = findShare(this.machine.settings.policy, name);
    if (!checkout || !share) throw new Error(`${name} is not one of this Ticket's repositories.`);
    return {
      share,
      repository: this.repository(checkout, signal),
      inside: await this.inside(checkout, signal),
      token: tokens?.[name],
    };
  }

  /** How a path in a checkout is written from the folder in which commands start. */
  prefix(checkout: CheckoutRecord): string {
    return checkout === this.record.checkouts[0] ? "" : `../${checkout.folder}/`;
  }

  #unshared(): CheckoutRecord | undefined {
    const { policy } = this.machine.settings;
    return this.record.checkouts.find(({ repository, source }) => findShare(policy, repository)?.path !== source);
  }

  #derive(): { grants: Grants; masker: Masker } {
    const from = this.machine.settings;
    if (this.#derived?.from !== from) {
      const masker = new Masker(
        from.secrets,
        this.record.checkouts.flatMap(({ hidden }) => hidden),
      );
      this.#derived = { from, masker, grants: grantsFor(from.policy, from.secrets, this.record) };
    }
    return this.#derived;
  }
}

function ended(): Error {
  return new Error("Stopped: this Assignment has ended.");
}

function folderFor(name: string, others: CheckoutRecord[]): string {
  const plain =
    basename(name)
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[.-]+/, "") || "work";
  return others.some(({ folder }) => folder.toLowerCase() === plain.toLowerCase())
    ? `${plain}-${others.length + 1}`
    : plain;
}
