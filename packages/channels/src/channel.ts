import type { Command, Engine, Inbound, InboundThread, Ingested } from "@farhand/engine";
import type { Json, Logger, Row } from "@farhand/store";
import type { z } from "zod";

/** One outside service. Its folder exports this, and `all.ts` lists it. */
export interface Channel<Settings = unknown> {
  readonly kind: string;
  readonly title: string;
  /** A flat object. The console builds its form from each field's `.meta({ title, description, secret })`. */
  readonly settings: z.ZodType<Settings>;
  /** Set-up steps for the console, in Markdown. */
  guide(links: { serverUrl: string; hookUrl: string }): string;
  /** For unattended set-up of the first Team. */
  fromEnv?(env: NodeJS.ProcessEnv): Settings | undefined;
  /** Runs in the command that adds, changes or (with no settings) removes a Source. May refuse it. */
  saved?(c: Command, source: { id: string; name: string }, settings: Settings | undefined): Promise<void>;
  /** Must not touch the network: any replica calls it, and keeps the result until the settings change. */
  connect(source: Source<Settings>): Connection;
}

/** One connected account, as its channel sees it. */
export interface Source<Settings = unknown> {
  readonly id: string;
  readonly teamId: string;
  readonly createdAt: Date;
  readonly settings: Settings;
  /** Where people reach the console. */
  readonly serverUrl: string;
  readonly engine: Engine;
  readonly log: Logger;
  /** Stores the Triggers. Acknowledge the delivery, or move the cursor, only after this. */
  ingest(events: Inbound[]): Promise<Ingested[]>;
  readCursor(): Promise<Json | null>;
  /** Also records that the Source is healthy and has read everything until now, or else its `problem`. */
  saveCursor(cursor: Json, problem?: string): Promise<void>;
}

export interface HookRequest {
  headers: Record<string, string | string[] | undefined>;
  query: Record<string, string | undefined>;
  body: Buffer;
  /** Its address names this Source, so no other will be tried. */
  named?: boolean;
  /** The Member whose API token came with it, if one did. */
  member?: Row<"members">;
  /** For a request that waits: a signal that aborts when the caller has gone, or the server is closing. */
  hungUp?(): AbortSignal;
}

export interface HookResponse {
  status: number;
  headers?: Record<string, string>;
  body?: Json;
}

export interface Outgoing {
  reply: Row<"replies">;
  /** The reply's Markdown, with its footer. */
  text: string;
  thread: Row<"threads">;
  /** The Trigger that it answers. */
  trigger: Row<"triggers"> | undefined;
  /** The console's page for its Ticket or Thread. */
  link: string;
}

export interface Copy {
  id: string;
  /** Deletes it or, where the service allows no more, withdraws it. Succeeds if it is gone already. */
  remove(): Promise<unknown>;
}

export interface Connection {
  /** Handles a webhook. Undefined means that its signature or token is not this Source's. */
  receive?(request: HookRequest): Promise<HookResponse | undefined>;
  /** Polls or holds a socket until `signal` aborts, on one replica at a time. If it throws it is started again, with backoff. */
  listen?(signal: AbortSignal): Promise<void>;
  /**
   * One attempt, with the SDK's own retries off. Returns the post's id, or undefined if the channel shows
   * nothing for this kind of reply. Throws `Undeliverable` if no attempt can succeed.
   */
  send(outgoing: Outgoing): Promise<string | undefined>;
  /** Asked before every attempt but the first: the id of the post that an earlier attempt made. */
  find?(outgoing: Outgoing): Promise<string | undefined>;
  /** For a service that takes the same reply twice: all of Farhand's own posts of it, oldest first. */
  copies?(outgoing: Outgoing): Promise<Copy[]>;
  /** The Thread for posting in a chat unasked, by the chat's name or id. Throws `Undeliverable` if there is none. */
  threadAt?(place: string): Promise<InboundThread>;
  /** The console's test button. Says what works, or throws with cause and remedy. */
  check(): Promise<string>;
  readonly forge?: Forge;
}

export class Undeliverable extends Error {}

/** The service asked for patience. */
export class RateLimited extends Error {
  constructor(readonly retryAfterMs: number) {
    super(`Rate limited for ${Math.ceil(retryAfterMs / 1000)} s.`);
  }
}

export interface PullRequestDraft {
  ticket: Row<"tickets">;
  repository: string;
  branch: string;
  base: string;
  head: string;
  title: string;
  body: string;
}

export interface OpenedPullRequest {
  thread: InboundThread;
  number: number;
  url: string;
  created: boolean;
}

/** What a Worker posts by itself, and not through the Outbox. `marker` travels with it. */
export type Product = { repository: string; marker: string } & (
  | { kind: "issue" }
  | { kind: "review" | "answer"; pull: number }
);

/** A channel that also hosts repositories. */
export interface Forge {
  hosts(repository: string): Promise<boolean>;
  /** Who can read what is pushed there. */
  audienceOf(repository: string): Promise<"public" | "team">;
  /** A short-lived token for this one repository, or undefined if the machine's own git credentials must do. */
  gitToken(repository: string, access: "read" | "write"): Promise<string | undefined>;
  /** Creates the branch's pull request or updates it. Safe to repeat. */
  openPullRequest(draft: PullRequestDraft): Promise<OpenedPullRequest>;
  /** All of Farhand's own posts of it, oldest first. */
  copies(product: Product): Promise<Copy[]>;
}
