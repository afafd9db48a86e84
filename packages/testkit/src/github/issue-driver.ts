import type { Files } from "./git.ts";
import * as issues from "./issues.ts";
import * as pulls from "./pulls.ts";
import type { Check, Comment, Issue, Post, Pull, Review, ReviewComment } from "./state.ts";
import { webUrl } from "./views.ts";
import type { World } from "./world.ts";

export const MAINTAINER = "maintainer";

const MARKER = /^<!-- farhand:(\S+) -->\s*/;

export interface CheckOptions {
  log?: string;
  /** `status`: as a CI other than Actions reports it. */
  kind?: Check["kind"];
}

/** What people do on GitHub. Each method resolves once its webhooks have been tried; `by` is a login. */
export class Driver {
  constructor(protected readonly world: World) {}

  protected async done<T>(result: T): Promise<T> {
    await this.world.webhooks.settled();
    return result;
  }
}

export class GitHubIssue<State extends Issue = Issue> extends Driver {
  constructor(
    world: World,
    /** Live: its title, body, labels, comments and the rest. */
    readonly state: State,
  ) {
    super(world);
  }

  get number(): number {
    return this.state.number;
  }

  get url(): string {
    return `${webUrl(this.world, this.state.repo)}/${this.state.pull ? "pull" : "issues"}/${this.number}`;
  }

  /** Farhand's comments as a reader sees them, inline ones too, oldest first. Its status comment is not among them. */
  get replies(): string[] {
    return this.#posted(false);
  }

  /** Farhand's status comments: there should be at most one for a Ticket. */
  get statuses(): string[] {
    return this.#posted(true);
  }

  /** The reactions on it and on its comments. */
  get reactions(): string[] {
    return [this.state, ...this.#comments()].flatMap(({ reactions }) => reactions.map(({ content }) => content));
  }

  comment(body: string, by = MAINTAINER): Promise<Comment> {
    return this.done(issues.comment(this.world, this.state, this.world.user(by), body));
  }

  editComment(comment: Comment, body: string, by = comment.user.login): Promise<void> {
    return this.done(issues.editComment(this.world, comment, this.world.user(by), body));
  }

  deleteComment(comment: Comment, by = MAINTAINER): Promise<void> {
    return this.done(issues.deleteComment(this.world, comment, this.world.user(by)));
  }

  edit(change: { title?: string; body?: string }, by = this.state.user.login): Promise<void> {
    return this.done(issues.editIssue(this.world, this.state, this.world.user(by), change));
  }

  label(name: string, by = MAINTAINER): Promise<void> {
    return this.done(issues.label(this.world, this.state, this.world.user(by), name));
  }

  close(by = MAINTAINER): Promise<void> {
    return this.done(issues.setState(this.world, this.state, this.world.user(by), "closed"));
  }

  reopen(by = MAINTAINER): Promise<void> {
    return this.done(issues.setState(this.world, this.state, this.world.user(by), "open"));
  }

  lock(by = MAINTAINER): Promise<void> {
    this.state.locked = true;
    return this.done(issues.announce(this.world, this.state, "locked", this.world.user(by)));
  }

  delete(by = MAINTAINER): Promise<void> {
    this.state.deleted = true;
    return this.done(issues.announce(this.world, this.state, "deleted", this.world.user(by)));
  }

  #comments(): Post[] {
    return [...this.state.comments, ...(this.state.pull?.comments ?? [])].sort((a, b) => a.id - b.id);
  }

  #posted(status: boolean): string[] {
    return this.#comments()
      .filter(({ body }) => MARKER.exec(body)?.[1]?.startsWith("status-") === status)
      .map(({ body }) => body.replace(MARKER, ""));
  }
}

export class GitHubPull extends GitHubIssue<Pull> {
  get branch(): string {
    return this.state.pull.branch;
  }

  get head(): string {
    return this.state.pull.head;
  }

  get draft(): boolean {
    return this.state.pull.draft;
  }

  get merged(): boolean {
    return this.state.pull.merged !== undefined;
  }

  /** A file as the pull request has it. */
  file(path: string): string | undefined {
    return this.state.repo.bare.file(this.head, path);
  }

  /** An inline comment must be on a line of the diff. Returns the inline comments. */
  review(
    wanted: { state?: Review["state"]; body?: string; comments?: pulls.InlineComment[] },
    by = MAINTAINER,
  ): Promise<ReviewComment[]> {
    const { state = "COMMENTED", body = "", comments = [] } = wanted;
    return this.done(pulls.review(this.world, this.state, this.world.user(by), { state, body, comments }).comments);
  }

  replyTo(comment: ReviewComment, body: string, by = MAINTAINER): Promise<ReviewComment> {
    return this.done(pulls.replyInline(this.world, this.state, this.world.user(by), comment, body));
  }

  /** A person's commit on its branch. */
  push(files: Files, by = MAINTAINER): Promise<string> {
    const { repo } = this.state;
    const commit = repo.bare.commit(`refs/heads/${this.branch}`, this.head, files, "Adjust", by);
    pulls.afterPush(this.world, repo, this.world.user(by));
    return this.done(commit);
  }

  /** CI's word on its newest commit. */
  check(name: string, state: Check["state"], { log = "", kind = "job" }: CheckOptions = {}): Promise<Check> {
    return this.done(pulls.setCheck(this.world, this.state.repo, { commit: this.head, name, state, log, kind }));
  }

  /** Takes it out of draft first, as a person would. */
  merge(by = MAINTAINER): Promise<string> {
    this.state.pull.draft = false;
    return this.done(pulls.merge(this.world, this.state, this.world.user(by)));
  }
}
