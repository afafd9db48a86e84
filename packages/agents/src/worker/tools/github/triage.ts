import { marked, paginate, postable, postableTitle, readTopic, unless } from "@farhand/channels/github/index";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { beforeWriting } from "../../context.ts";
import { type GitHubUse, githubTool, IssueNumber, readersOf } from "./access.ts";
import { ALREADY, postOnce } from "./once.ts";

const names = z.array(z.string().trim().min(1)).max(10).optional();

export const fileIssueTool = githubTool({
  name: "file_issue",
  description: "File an issue on GitHub. Search for a duplicate first.",
  scope: "triage",
  parameters: { title: z.string().trim().min(1), body: z.string(), labels: names },
  async run({ title, body, labels }, use) {
    const { api, at } = use.remote;
    const issue = { ...at, title: postableTitle(title), labels: await existingLabels(use, labels) };
    const { id: url, earlier } = await postOnce(use, { kind: "issue" }, "title", async (marker) => {
      const fields = { ...issue, body: marked(marker, postable(body)) };
      return (await api.request("POST /repos/{owner}/{repo}/issues", fields)).data.html_url;
    });
    return `${earlier ? ALREADY : "Filed"} ${url}`;
  },
});

export const updateIssueTool = githubTool({
  name: "update_issue",
  description: "Label, assign, close or reopen an issue on GitHub.",
  scope: "triage",
  parameters: {
    number: IssueNumber,
    add_labels: names,
    remove_labels: names,
    assign: names,
    state: z.enum(["completed", "not_planned", "reopened"]).optional(),
  },
  async run({ number, add_labels, remove_labels = [], assign = [], state }, use) {
    const { api, at } = use.remote;
    const where = { ...at, issue_number: number };
    // On a pull request a label can start privileged CI, or a merge.
    if ((await readTopic(use.remote, number))?.pull !== false)
      throw new Refusal(`There is no issue #${number}. Pull requests are not changed this way.`);
    const labels = await existingLabels(use, add_labels);
    const assignees = assign.map((login) => login.replace(/^@/, ""));
    await beforeWriting(use, readersOf(use.remote));
    if (labels.length > 0)
      await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/labels", { ...where, labels });
    for (const name of remove_labels)
      await unless(
        [404],
        api.request("DELETE /repos/{owner}/{repo}/issues/{issue_number}/labels/{name}", { ...where, name }),
      );
    if (assignees.length > 0)
      await api.request("POST /repos/{owner}/{repo}/issues/{issue_number}/assignees", { ...where, assignees });
    if (state) {
      const change = { state: state === "reopened" ? "open" : "closed", state_reason: state } as const;
      await api.request("PATCH /repos/{owner}/{repo}/issues/{issue_number}", { ...where, ...change });
    }
    // GitHub passes over a person who cannot be assigned, so the result is read back.
    const now = await readTopic(use.remote, number);
    const list = (items: string[] = []): string => items.join(", ") || "none";
    return `#${number} is ${now?.state}. Labels: ${list(now?.labels.map(({ name }) => name))}. Assigned: ${list(now?.assignees.map(({ login }) => login))}.`;
  },
});

/** GitHub would create a label that does not exist. */
async function existingLabels({ remote, github }: GitHubUse, wanted: string[] = []): Promise<string[]> {
  if (wanted.length === 0) return [];
  const all = await paginate(remote.api, "GET /repos/{owner}/{repo}/labels", { ...remote.at, per_page: 100 });
  // With a personal token, Farhand's own label would be a Member's request.
  const usable = all.map(({ name }) => name).filter((name) => name.toLowerCase() !== github.name);
  return wanted.map((name) => {
    const label = usable.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!label)
      throw new Refusal(`"${name}" is not a label that you can add. These are: ${usable.slice(0, 100).join(", ")}.`);
    return label;
  });
}
