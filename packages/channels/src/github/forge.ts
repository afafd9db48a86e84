import { Refusal } from "@farhand/protocol";
import type { Copy, Forge, OpenedPullRequest, Product, PullRequestDraft } from "../channel.ts";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { defusePlain, markerOf } from "./markdown.ts";
import { copiesOf } from "./products.ts";
import { pullBody, unmetTemplate } from "./pull-text.ts";
import { Topic } from "./shapes.ts";
import { explain, FINAL, statusOf, unless } from "./transport.ts";

type Text = Pick<PullRequestDraft, "title" | "body">;

const isOpen = ({ state }: Topic): boolean => state === "open";

export const postableTitle = (title: string): string =>
  [...defusePlain(title.replace(/\s+/g, " ").trim())].slice(0, 200).join("");

export class GitHubForge implements Forge {
  constructor(readonly github: GitHub) {}

  async hosts(repository: string): Promise<boolean> {
    return (await this.github.client.named(repository)) !== undefined;
  }

  async audienceOf(repository: string): Promise<"public" | "team"> {
    return (await this.github.client.named(repository))?.private ? "team" : "public";
  }

  async gitToken(repository: string, access: "read" | "write"): Promise<string | undefined> {
    const remote = await this.github.client.named(repository);
    return remote && this.github.client.gitToken(remote, access);
  }

  async copies(product: Product): Promise<Copy[]> {
    const remote = await this.github.client.named(product.repository);
    return (remote && (await unless(FINAL, copiesOf(this.github, remote, product)))) ?? [];
  }

  openPullRequest(draft: PullRequestDraft): Promise<OpenedPullRequest> {
    return explain(() => this.#open(draft));
  }

  async #open(draft: PullRequestDraft): Promise<OpenedPullRequest> {
    const { github } = this;
    const remote = await github.client.named(draft.repository);
    if (!remote) throw new Refusal(`Farhand cannot reach ${draft.repository}. An admin must install the App there.`);
    const text = { title: postableTitle(draft.title), body: await pullBody(github, remote, draft) };
    const marker = markerOf(text.body);
    const before = await pullsFrom(remote, draft.branch);
    const existing = before.find(isOpen);
    // A person's pull request, or another Ticket's, keeps its own title and description.
    if (existing && markerOf(existing.body) === marker && (await github.wrote(existing)))
      await change(remote, existing, text);
    const pull = existing ?? (await this.#createOnce(remote, draft, text, before));
    const thread = { ...github.thread(remote, pull), repository: draft.repository };
    return { thread, number: pull.number, url: pull.html_url, created: !existing };
  }

  /**
   * GitHub refuses a second open pull request, so an answer that was lost or a rival replica leaves one to be found.
   * It does take a second once the first is closed, as from a replica that was frozen that long.
   */
  async #createOnce(remote: Remote, draft: PullRequestDraft, text: Text, before: Topic[]): Promise<Topic> {
    const template = await unmetTemplate(remote, draft.body);
    if (template)
      throw new Refusal(
        `The branch is pushed. This repository has a pull request template: call again with a body that keeps its headings.\n\n${template}`,
      );
    const [made] = await Promise.allSettled([create(remote, draft, text)]);
    const after = await pullsFrom(remote, draft.branch);
    const [first, ...others] = after.filter(({ number }) => !before.some((old) => old.number === number));
    const [copy] = await this.github.markedAmong(others.filter(isOpen), markerOf(text.body) ?? "");
    if (copy) await change(remote, copy, { state: "closed" });
    if (first) return first;
    if (made.status === "rejected") throw made.reason;
    return made.value;
  }
}

/** Open or not, oldest first. */
async function pullsFrom({ api, at }: Remote, branch: string): Promise<Topic[]> {
  const newest = { ...at, head: `${at.owner}:${branch}`, state: "all" } as const;
  const { data } = await api.request("GET /repos/{owner}/{repo}/pulls", newest);
  return data.flatMap((pull) => (pull.head.ref === branch ? [Topic.parse(pull)] : [])).reverse();
}

async function change({ api, at }: Remote, { number }: Topic, fields: Text | { state: "closed" }): Promise<void> {
  await api.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", { ...at, pull_number: number, ...fields });
}

function create({ api, at }: Remote, { branch: head, base }: PullRequestDraft, text: Text): Promise<Topic> {
  const post = async (draft: boolean): Promise<Topic> =>
    Topic.parse((await api.request("POST /repos/{owner}/{repo}/pulls", { ...at, ...text, head, base, draft })).data);
  return post(true).catch((error) => {
    if (statusOf(error) === 422 && /draft pull requests are not supported/i.test(error.message)) return post(false);
    throw error;
  });
}
