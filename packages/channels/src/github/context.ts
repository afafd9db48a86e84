import type { InboundThread } from "@farhand/engine";
import type { Row, Sender } from "@farhand/store";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Source } from "../channel.ts";
import { Places } from "../places.ts";
import { Client, type Remote } from "./client.ts";
import { markerOf, mentionPattern } from "./markdown.ts";
import { Recent } from "./recent.ts";
import { Records } from "./records.ts";
import type { GitHubSettings } from "./settings.ts";
import type { Repository, Topic, User } from "./shapes.ts";

/** What a Thread keeps, to be found again. */
export const Address = z.object({ id: z.number(), full_name: z.string(), number: z.number(), pull: z.boolean() });

interface Authored {
  user: { login: string; type?: string } | null;
  body?: string | null;
}

/** The sender of what CI has said. The Gate's list of bots knows it by this name. */
export const CI = { id: 0, login: "CI", type: "Bot" };

/** An issue's or a pull request's Thread has an `Address`. That of a branch's builds has nowhere to be answered. */
export const isTopic = ({ address }: Pick<Row<"threads">, "address">): boolean => "number" in address;

export const threadKey = (repository: Repository, number: number): string => `${repository.id}#${number}`;

/** One Source's connection to GitHub: what every part of this folder is handed. */
export class GitHub {
  readonly client: Client;
  readonly records: Records;
  /** The label that asks for work, and one of the mentions. */
  readonly name: string;
  /** Who last edited a post. A poll meets the same old issue again and again, and GraphQL has no ETags. */
  readonly edits = new Recent<unknown>(() => 3_600_000, 500);
  readonly #places: Places;
  readonly #formerNames = new LRUCache<number, string>({ max: 1000 });
  #mention: RegExp | undefined;

  constructor(readonly source: Source<GitHubSettings>) {
    this.client = new Client(source.settings);
    this.records = new Records(source);
    this.#places = new Places(source, async (id, name) => String((await this.#present(name))?.id) === id);
    this.name = (source.settings.name ?? "farhand").replace("@", "").toLowerCase();
  }

  async mention(): Promise<RegExp> {
    this.#mention ??= mentionPattern([
      this.name,
      ...(this.client.app ? [(await this.client.login()).replace("[bot]", "")] : []),
    ]);
    return this.#mention;
  }

  /** With a personal token, the owner's own posts differ from Farhand's only by the marker. */
  async wrote({ user, body }: Authored): Promise<boolean> {
    const possible = this.client.app ? user?.type === "Bot" : markerOf(body) !== undefined;
    return possible && user?.login === (await this.client.login());
  }

  /** Farhand's own posts with this marker. Anyone can copy a marker into theirs. */
  async markedAmong<Post extends Authored>(posts: Post[], id: string): Promise<Post[]> {
    const found: Post[] = [];
    for (const post of posts) if (markerOf(post.body) === id && (await this.wrote(post))) found.push(post);
    return found;
  }

  sender({ id, login, type }: User, bot = type === "Bot"): Sender {
    return { realm: this.client.site.host, id: String(id), name: login, bot };
  }

  thread(repository: Repository, { number, title, html_url: url, pull }: Topic): InboundThread {
    const { id, full_name } = repository;
    const address = { id, full_name, number, pull } satisfies z.infer<typeof Address>;
    return {
      key: threadKey(repository, number),
      label: `${full_name}#${number}`,
      title,
      url,
      address,
      ...this.within(repository),
    };
  }

  /** What all of a repository's Threads have in common. */
  within(repository: Repository): Pick<InboundThread, "audience" | "place" | "repository"> {
    const place = this.client.nameOf(repository);
    const audience = repository.private ? "team" : "public";
    return { audience, place, repository: this.#formerNames.get(repository.id) ?? place };
  }

  /** Says whether it is known to have had another name. */
  noteName(repository: Repository): Promise<boolean> {
    return this.#places.note(repository.id, this.client.nameOf(repository));
  }

  /** The repository whose name this is now. GitHub also answers to a former one. */
  async #present(name: string): Promise<Remote | undefined> {
    const remote = await this.client.named(name, true);
    return remote && this.client.nameOf(remote) === name ? remote : undefined;
  }

  /** Where a Thread is now, or undefined if Farhand can no longer reach its repository. */
  async place(thread: Pick<Row<"threads">, "address">): Promise<{ remote: Remote; number: number } | undefined> {
    const address = Address.parse(thread.address);
    const remote = await this.client.locate(address);
    return remote && { remote, number: address.number };
  }

  /** After a rename, checkouts keep the old remote, which still works. Threads take that name, to be matched to them. */
  async matchShares(repository: Repository): Promise<void> {
    const shared = await this.records.shares();
    if (shared.includes(this.client.nameOf(repository))) return void this.#formerNames.delete(repository.id);
    const remotes = await Promise.all(shared.map((name) => this.client.named(name)));
    this.#formerNames.set(repository.id, shared[remotes.findIndex((remote) => remote?.id === repository.id)]);
  }
}
