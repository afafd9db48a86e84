import { isDeepStrictEqual } from "node:util";
import { type Inbound, notePullRequest, post, setPullState } from "@farhand/engine";
import { maySee } from "@farhand/protocol";
import { z } from "zod";
import { type Check, checksAt, listed, verdictOf } from "./checks.ts";
import type { Remote } from "./client.ts";
import { CI, type GitHub } from "./context.ts";
import { failingPart, logOf } from "./logs.ts";
import { markerOf } from "./markdown.ts";
import type { Followed } from "./records.ts";
import { type Pull, readPull, Scene } from "./scene.ts";
import { Topic, User } from "./shapes.ts";
import { translate } from "./translate.ts";

/** With no check by then, the repository is taken to have no CI, or none for drafts. */
export const CI_GRACE_MS = 2 * 60_000;
/** A failure waits this long for the other checks to finish. */
const STRAGGLERS_MS = 30 * 60_000;
/** Unasked fixes since a Member last wrote. The tenth is left to a person. */
const MOST_ROUNDS = 9;
const LOG_LENGTH = 4000;
const MOST_LOGS = 3;

const Notes = z.object({
  head: z.string().optional(),
  /** When `head` was first seen. */
  seenAt: z.number().default(0),
  /** Farhand takes it out of draft once, and never against a person who put it back. */
  readied: z.boolean().default(false),
});

const READY =
  "mutation($id: ID!) { markPullRequestReadyForReview(input: { pullRequestId: $id }) { clientMutationId } }";

export async function markReady({ api }: Remote, pull: Pull): Promise<void> {
  await api.graphql(READY, { id: pull.node_id });
}

export async function isOwn(github: GitHub, pull: Pull): Promise<boolean> {
  return markerOf(pull.body) !== undefined && github.wrote(pull);
}

/**
 * Compares one of Farhand's open pull requests with GitHub, and does what follows. It goes by the present state and
 * not by events, so a late, lost or doubled webhook changes nothing but when it runs.
 */
export async function follow(github: GitHub, followed: Followed): Promise<void> {
  const remote = (await github.place(followed))?.remote;
  const pull = remote && (await readPull(remote, followed.number));
  if (!remote || !pull) return;
  const scene = new Scene(github, remote, Topic.parse(pull));
  if (pull.state === "closed") return ended(scene, pull);

  const pushes = await github.records.pushes(followed.ticketId);
  const head = pull.head.sha;
  // Either Farhand's record or GitHub's is behind a push, and will catch up.
  if (head !== followed.head && (pushes.underWay || pushes.heads.includes(head))) return;
  await new Round(scene, remote, pull, followed).run();
}

async function ended(scene: Scene, pull: Pull): Promise<void> {
  const actor = User.parse(pull.merged_by ?? null);
  const did = { form: "act", action: "closed", actor, at: pull.closed_at ?? pull.updated_at, polled: true } as const;
  const events = await translate(scene, [did]);
  const [stored] = await scene.github.source.ingest(events);
  // It was closed before the Ticket had recorded it, or its events came in the wrong order.
  if (stored && !stored.fresh) {
    const { engine, teamId } = scene.github.source;
    await engine.command(teamId, (c) => setPullState(c, stored.thread, pull.merged ? "merged" : "closed"));
  }
}

/** One look at one commit of an open pull request. */
class Round {
  readonly #github: GitHub;
  readonly #head: string;

  constructor(
    private readonly scene: Scene,
    private readonly remote: Remote,
    private readonly pull: Pull,
    private readonly followed: Followed,
  ) {
    this.#github = scene.github;
    this.#head = pull.head.sha;
  }

  async run(): Promise<void> {
    const { pull, followed, remote } = this;
    const notes = Notes.parse(followed.data);
    if (notes.head !== this.#head) Object.assign(notes, { head: this.#head, seenAt: Date.now() });
    const age = Date.now() - notes.seenAt;
    const checks = await checksAt(remote, this.#head);
    const failed = checks.filter(({ state }) => state === "failed");
    const verdict = failed.length > 0 && age > STRAGGLERS_MS ? "failed" : verdictOf(checks);
    // GitHub runs no pull request workflows while there is a conflict, so no checks then means nothing.
    const green = verdict === "passed" || (!verdict && age > CI_GRACE_MS && pull.mergeable !== false);
    const readying = green && !notes.readied && pull.draft && (await isOwn(this.#github, pull));
    // Checks that skip drafts are about to run.
    const early = readying && checks.some(({ state }) => state === "skipped");

    if (pull.mergeable === false) await this.#conflict();
    else if (verdict === "failed") await this.#failure(failed);
    else if (verdict === "passed" && !early) await this.#success();
    if (readying) await markReady(remote, pull);
    notes.readied ||= green || !pull.draft;

    const learned = { checks: verdict ?? null, data: notes };
    if (isDeepStrictEqual(learned, { checks: followed.checks, data: followed.data })) return;
    const { engine, teamId } = this.#github.source;
    await engine.command(teamId, (c) => notePullRequest(c, followed, learned));
  }

  async #success(): Promise<void> {
    const mayMerge = this.followed.level === "merge";
    const text = `All checks passed on ${this.#head.slice(0, 10)}.${mayMerge ? " Merge it now if that is what you were asked to do." : ""}`;
    await this.#record("passed", mayMerge ? "event" : "note", async () => text);
  }

  async #conflict(): Promise<void> {
    const { ref } = this.pull.base;
    if (!(await this.#mayFix(`This conflicts with \`${ref}\``))) return;
    const text = `The pull request conflicts with ${ref}. git_fetch, merge origin/${ref}, resolve, run the checks, and push again.`;
    await this.#record("fix", "event", async () => text);
  }

  async #failure(failed: Check[]): Promise<void> {
    const { ref, sha } = this.pull.base;
    const broken = (await checksAt(this.remote, sha)).filter(({ state }) => state === "failed");
    const ours = failed.filter(({ name }) => !broken.some((check) => check.name === name));
    if (ours.length === 0)
      return this.#say("base", `${listed(failed)} failed here, but on \`${ref}\` too, so I am not changing anything.`);
    if (!(await this.#mayFix(`${listed(ours)} failed`))) return;

    await this.#record("fix", "event", async () => {
      if (!maySee(this.followed.audience, this.remote.private ? "team" : "public"))
        return "A check failed. Its log is private, and what this Ticket writes is not: run the checks yourself.";
      const shown = ours.slice(0, MOST_LOGS);
      const logs = await Promise.all(shown.map((check) => logOf(this.remote, check)));
      const parts = shown.map(
        ({ name }, i) => `\n\n${name}:\n${failingPart(logs[i] ?? "", LOG_LENGTH / shown.length) || "No log."}`,
      );
      return `${listed(ours)} failed on ${this.#head.slice(0, 10)}. github_checks has the whole logs.${parts.join("")}`;
    });
  }

  /** Says why not, once. */
  async #mayFix(trouble: string): Promise<boolean> {
    const ask = "Tell me if you want me to.";
    if (this.#head !== this.followed.head) {
      await this.#say(
        `theirs:${this.followed.head}`,
        `${trouble}. Someone else has pushed since I did, so I am not fixing it. ${ask}`,
      );
      return false;
    }
    const { heads, since } = await this.#github.records.rounds(this.followed.threadId);
    if (heads.filter((head) => head !== this.#head).length < MOST_ROUNDS) return true;
    await this.#say(
      `rounds:${since}`,
      `${trouble} after ${MOST_ROUNDS} attempts at a fix, so I am not trying again. ${ask}`,
    );
    return false;
  }

  async #say(once: string, text: string): Promise<void> {
    const { source, records } = this.#github;
    const { threadId, ticketId } = this.followed;
    if (await records.said(threadId, once)) return;
    await source.engine.command(source.teamId, (c) => post(c, { threadId, ticketId, kind: "notice", text, once }));
  }

  /** At most once for a commit. */
  async #record(what: "fix" | "passed", kind: Inbound["kind"], words: () => Promise<string>): Promise<void> {
    const { scene, remote } = this;
    const key = `${what}:${scene.key}:${this.#head}`;
    if ((await this.#github.records.stored([key])).size > 0) return;
    const sender = this.#github.sender(CI);
    const thread = this.#github.thread(remote, scene.topic);
    const data = what === "fix" ? { fixes: this.#head } : {};
    await this.#github.source.ingest([
      { key, thread, kind, sender, standing: "unproved", addressed: false, text: await words(), data },
    ]);
  }
}
