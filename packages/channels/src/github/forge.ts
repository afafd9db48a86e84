import { Refusal } from "@farhand/protocol";
import type { Forge, OpenedPullRequest, PullRequestDraft } from "../channel.ts";
import type { Remote } from "./client.ts";
import type { GitHub } from "./context.ts";
import { defusePlain, markerOf } from "./markdown.ts";
import { pullBody, unmetTemplate } from "./pull-text.ts";
import { Topic } from "./shapes.ts";
import { explain, statusOf } from "./transport.ts";

export const postableTitle = (title: string): string =>
  [...defusePlain(title.replace(/\s+/g, " ").trim())].slice(0, 200).join("");

export class GitHubForge implements Forge {
  constructor(readonly github: GitHub) {}

  async hosts(repository: string): Promise<boolean> {
    return (await this.github.client.named(repository)) !== undefined;
  }

  async gitToken(repository: string, access: "read" | "write"): Promise<string | undefined> {
    const remote = await this.github.client.named(repository);
    return remote && this.github.client.gitToken(remote, access);
  }

  openPullRequest(draft: PullRequestDraft): Promise<OpenedPullRequest> {
    return explain(() => this.#open(draft));
  }

  async #open(draft: PullRequestDraft): Promise<OpenedPullRequest> {
    const { github } = this;
    const remote = await github.client.named(draft.repository);
    if (!remote) throw new Refusal(`Farhand cannot reach ${draft.repository}. An admin must install the App there.`);
    const text = { title: postableTitle(draft.title), body: await pullBody(github, remote, draft) };
    const existing = await findOpen(remote, draft.branch);
    // A person's pull request, or another Ticket's, keeps its own title and description.
    if (existing && markerOf(existing.body) === markerOf(text.body) && (await github.wrote(existing)))
      await remote.api.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", {
        ...remote.at,
        pull_number: existing.number,
        ...text,
      });
    const pull = existing ?? (await create(remote, draft, text));
    const thread = { ...github.thread(remote, pull), repository: draft.repository };
    return { thread, number: pull.number, url: pull.html_url, created: !existing };
  }
}

async function findOpen({ api, at }: Remote, branch: string): Promise<Topic | undefined> {
  const { data } = await api.request("GET /repos/{owner}/{repo}/pulls", {
    ...at,
    head: `${at.owner}:${branch}`,
    state: "open",
  });
  const pull = data.find(({ head }) => head.ref === branch);
  return pull && Topic.parse(pull);
}

async function create(remote: Remote, draft: PullRequestDraft, text: { title: string; body: string }): Promise<Topic> {
  const template = await unmetTemplate(remote, draft.body);
  if (template)
    throw new Refusal(
      `The branch is pushed. This repository has a pull request template: call again with a body that keeps its headings.\n\n${template}`,
    );
  const post = async (asDraft: boolean): Promise<Topic> => {
    const wanted = { ...remote.at, ...text, head: draft.branch, base: draft.base, draft: asDraft };
    return Topic.parse((await remote.api.request("POST /repos/{owner}/{repo}/pulls", wanted)).data);
  };
  try {
    return await post(true).catch((error) => {
      if (statusOf(error) === 422 && /draft pull requests are not supported/i.test(error.message)) return post(false);
      throw error;
    });
  } catch (error) {
    // It may have been made all the same: by this request, whose answer was lost, or by another replica.
    const made = await findOpen(remote, draft.branch);
    if (made) return made;
    throw error;
  }
}
