import type { Inbound } from "@farhand/engine";
import type { components } from "@octokit/openapi-types";
import type { Remote } from "./client.ts";
import { type GitHub, threadKey } from "./context.ts";
import { mentions } from "./markdown.ts";
import type { Involvement } from "./records.ts";
import type { Repository, Topic, User } from "./shapes.ts";
import { unless } from "./transport.ts";

export type Pull = components["schemas"]["pull-request"];

/** A Trigger without its Thread, and when it happened. */
export interface Draft {
  at: string;
  inbound: Omit<Inbound, "thread">;
}

/** One issue or pull request, while events in it are being read. It looks each thing up only if needed, and once. */
export class Scene {
  readonly key: string;
  /** One of the events may be a request. */
  asked = false;
  #involvement: Promise<Involvement> | undefined;
  #pull: Promise<Pull | undefined> | undefined;

  constructor(
    readonly github: GitHub,
    readonly repository: Repository,
    readonly topic: Topic,
  ) {
    this.key = threadKey(repository, topic.number);
  }

  remote(): Promise<Remote | undefined> {
    return this.github.client.locate(this.repository);
  }

  involvement(): Promise<Involvement> {
    this.#involvement ??= this.github.records.involvement(this.key);
    return this.#involvement;
  }

  /** Whether an open Ticket hears it. */
  async followed(): Promise<boolean> {
    return (await this.involvement()).levels.length > 0;
  }

  pull(): Promise<Pull | undefined> {
    this.#pull ??= this.remote().then((remote) => remote && readPull(remote, this.topic.number));
    return this.#pull;
  }

  /** Whether the mention is anywhere in the text, if only in a quote. */
  async names(text: string): Promise<boolean> {
    return text.includes("@") && (await this.github.mention()).test(text);
  }

  /** Whether this is a writer's post that speaks to Farhand. */
  async addresses({ user, body }: Topic): Promise<boolean> {
    const writer = (await this.names(body)) && (await this.standing(user, false)) === "vouched";
    return writer && mentions(body, await this.github.mention());
  }

  /** `fresh`: a request is never granted on a remembered permission. */
  async standing(user: User, fresh: boolean): Promise<"vouched" | "outsider"> {
    return (await this.github.client.mayWrite(this.repository, user, fresh)) ? "vouched" : "outsider";
  }
}

/** A fork that has been deleted comes as null. */
export const isFork = ({ head, base }: Pull): boolean => head.repo?.id !== base.repo.id;

export async function readPull({ api, at }: Remote, pull_number: number): Promise<Pull | undefined> {
  const request = api.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", { ...at, pull_number });
  return (await unless([404, 410], request))?.data as Pull | undefined;
}
