import { excerpt, tag } from "@farhand/engine";
import { z } from "zod";
import { githubTool } from "./access.ts";
import { admit, isTrusted, LEFT_OUT, outsiders } from "./outsiders.ts";

const RESULTS = 15;
/** GitHub joins these by OR, so each would widen the search beyond the Mandate. */
const PLACES = /-?\b(repo|org|user|owner):\S*/gi;

export const githubSearchTool = githubTool({
  name: "github_search",
  description: "Search the repository's issues, in GitHub's syntax. Add is:pr for pull requests.",
  scope: "read",
  parameters: { query: z.string().max(200), outsiders },
  async run({ query, outsiders: asked }, use) {
    const { api, full_name } = use.remote;
    const kind = /\b(is|type):(pr|pull-request|issue)\b/.test(query) ? "" : "is:issue";
    const q = `repo:${full_name} ${kind} ${query.replace(PLACES, "")}`;
    const { data } = await api.request("GET /search/issues", { q, per_page: RESULTS });
    const items = data.items.filter(({ repository_url }) => repository_url.endsWith(`/repos/${full_name}`));
    const trusted = await Promise.all(items.map((item) => isTrusted(use, item)));
    const hidden = trusted.includes(false) && !(await admit(use, asked));
    const lines = items.map(({ number, state, updated_at, title }, index) => {
      const about = { number, state, updated: updated_at.slice(0, 10) };
      return tag(trusted[index] ? "found" : "untrusted", about, trusted[index] || !hidden ? excerpt(title, 150) : "");
    });
    const more = items.length === RESULTS && "There may be more: narrow the query.";
    return [...lines, hidden && LEFT_OUT, more].filter(Boolean).join("\n") || "Nothing matches.";
  },
});
