import { isFork, paginate, readPull, readTopic } from "@farhand/channels/github/index";
import { tag } from "@farhand/engine";
import { fittingLength } from "@farhand/loop";
import { Refusal } from "@farhand/protocol";
import { z } from "zod";
import { type GitHubUse, githubTool, IssueNumber } from "./access.ts";
import { admit, isTrusted, LEFT_OUT, outsiders } from "./outsiders.ts";

const PAGE_TOKENS = 5000;
const PIECE_LENGTH = 4000;
const MOST_PIECES = 40;

/** A post or a file's diff. A long one is several. */
interface Piece {
  name: string;
  about: Record<string, string | number | undefined | null>;
  text: string;
  trusted(): Promise<boolean>;
}

export const githubReadTool = githubTool({
  name: "github_read",
  description: "Read an issue or pull request on GitHub: its conversation, or with diff its changes.",
  scope: "read",
  parameters: {
    number: IssueNumber,
    diff: z.boolean().optional(),
    offset: z.int().nonnegative().optional(),
    outsiders,
  },
  async run({ number, diff, offset = 0, outsiders: asked }, use) {
    const pieces = (await (diff ? changes : conversation)(use, number)).flatMap(divide);
    const budget = Math.min(PAGE_TOKENS, use.work.maxResultTokens * 0.8);
    const lines: string[] = [];
    let hidden = false;
    for (const { name, about, text, trusted } of pieces.slice(offset, offset + MOST_PIECES)) {
      const sofar = lines.join("") + text;
      if (lines.length > 0 && fittingLength(sofar, budget) < sofar.length) break;
      if (await trusted()) lines.push(tag(name, about, text));
      else if (await admit(use, asked)) lines.push(tag("untrusted", about, text));
      else hidden = lines.push(tag("untrusted", { from: about.from }, "")) > 0;
    }
    const next = offset + lines.length;
    const more = next < pieces.length && `${pieces.length - next} more: call again with offset ${next}.`;
    return [...lines, hidden && LEFT_OUT, more].filter(Boolean).join("\n") || "There is nothing there.";
  },
});

function divide(piece: Piece): Piece[] {
  const count = Math.max(Math.ceil(piece.text.length / PIECE_LENGTH), 1);
  return Array.from({ length: count }, (_, i) => ({
    ...piece,
    text: piece.text.slice(i * PIECE_LENGTH, (i + 1) * PIECE_LENGTH),
  }));
}

async function conversation(use: GitHubUse, number: number): Promise<Piece[]> {
  const { api, at } = use.remote;
  const topic = await readTopic(use.remote, number);
  if (!topic) throw new Refusal(`There is no #${number}.`);
  const where = { ...at, per_page: 100 };
  const comments = await paginate(api, "GET /repos/{owner}/{repo}/issues/{issue_number}/comments", {
    ...where,
    issue_number: number,
  });
  const onPull = { ...where, pull_number: number };
  const reviews = topic.pull
    ? await paginate(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", onPull)
    : [];
  const inline = topic.pull
    ? await paginate(api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", onPull)
    : [];

  const piece = (
    name: string,
    post: { user: { login: string } | null; body?: string | null },
    time: string,
    about = {},
  ): Piece => ({
    name,
    about: { from: post.user?.login, at: `${time.slice(0, 16)}Z`, ...about },
    text: (post.body ?? "").replace(/^<!-- farhand:\S+ -->\n/, ""),
    trusted: () => isTrusted(use, post),
  });
  const state = topic.merged_at ? "merged" : topic.state;
  const about = { title: topic.title, state, labels: topic.labels.map(({ name }) => name).join(", ") };
  const later = [
    ...comments.map((post) => piece("comment", post, post.created_at)),
    ...reviews.flatMap((post) =>
      post.submitted_at && (post.body || post.state !== "COMMENTED")
        ? [piece("review", post, post.submitted_at, { state: post.state })]
        : [],
    ),
    ...inline.map((post) =>
      piece("comment", post, post.created_at, { path: post.path, line: post.line ?? post.original_line }),
    ),
  ];
  later.sort((a, b) => String(a.about.at).localeCompare(String(b.about.at)));
  return [piece(topic.pull ? "pull_request" : "issue", topic, topic.created_at, about), ...later];
}

async function changes({ remote }: GitHubUse, pull_number: number): Promise<Piece[]> {
  const pull = await readPull(remote, pull_number);
  if (!pull) throw new Refusal(`There is no pull request #${pull_number}.`);
  const files = await paginate(remote.api, "GET /repos/{owner}/{repo}/pulls/{pull_number}/files", {
    ...remote.at,
    pull_number,
    per_page: 100,
  });
  const trusted = async (): Promise<boolean> => !isFork(pull);
  return files.map(({ filename, patch }) => ({
    name: "diff",
    about: { path: filename },
    text: patch ?? "Binary, or too large to show.",
    trusted,
  }));
}
