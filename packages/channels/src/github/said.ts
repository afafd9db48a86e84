import { createHash } from "node:crypto";
import type { Inbound } from "@farhand/engine";
import { z } from "zod";
import { markerOf, mentions, splitQuotes } from "./markdown.ts";
import type { Draft, Scene } from "./scene.ts";
import type { Said, User, Writing } from "./shapes.ts";
import { unless } from "./transport.ts";

/** A hint that a permission is worth looking up, and never more than that. */
const INSIDERS = ["OWNER", "MEMBER", "COLLABORATOR"];

const VERDICTS: Record<string, string> = {
  approved: "Approved the pull request.",
  changes_requested: "Requested changes.",
};

const LAST_EDIT = `query($id: ID!) { node(id: $id) { ... on Comment {
  body lastEditedAt editor { __typename login ... on User { databaseId } ... on Bot { databaseId } } } } }`;

const LastEdit = z.object({
  node: z.object({
    body: z.string(),
    lastEditedAt: z.string().nullable(),
    editor: z.object({ __typename: z.string(), login: z.string(), databaseId: z.number().default(0) }).nullable(),
  }),
});

/** One version of a post. */
interface Version {
  body: string;
  by: User;
  at: string;
  edited: boolean;
  /** Whether an earlier version mentioned Farhand. Undefined if none is known. */
  mentionedBefore?: boolean;
}

export function keyPrefix(scene: Scene, { form, post }: Writing): string {
  // A pull request has one id as an issue and another as a pull request.
  return `${form}:${form === "opening" ? scene.key : post.id}:`;
}

/** Made from the text, so a webhook and a poll agree on it, and an edit is a new Trigger. */
export function keyOf(scene: Scene, said: Writing, body = said.post.body): string {
  return keyPrefix(scene, said) + createHash("sha256").update(body.trim()).digest("base64url").slice(0, 16);
}

/** The API's lists show a post's author beside its newest text, though anyone with write access may have edited it. */
export async function lastEdit(scene: Scene, writing: Writing): Promise<Version | "gone"> {
  const { form, post } = writing;
  const original = { body: post.body, by: post.user, at: post.created_at, edited: false };
  if (!post.body || (form !== "review" && post.updated_at === post.created_at)) return original;
  const remote = await scene.remote();
  if (!remote) return "gone";
  const ask = (): Promise<unknown> =>
    unless([404], remote.api.graphql(LAST_EDIT, { id: post.node_id })).catch((error) => {
      if (error?.errors?.[0]?.type === "NOT_FOUND") return "gone";
      throw error;
    });
  const answer = await scene.github.edits.get(`${keyOf(scene, writing)} ${post.updated_at}`, ask);
  if (answer === "gone") return answer;
  const { body = "", lastEditedAt: at, editor } = answer ? LastEdit.parse(answer).node : {};
  if (!at) return original;
  const by = { id: editor?.databaseId ?? 0, login: editor?.login ?? "ghost", type: editor?.__typename };
  return { body: body.replace(/\r\n?/g, "\n"), by, at, edited: true };
}

async function versionOf(scene: Scene, said: Said, matters: () => Promise<boolean>): Promise<Version | "gone"> {
  const { post, witness } = said;
  if (witness) {
    const { edit } = witness;
    const mentionedBefore = edit && (await scene.names(edit.from));
    return { body: post.body, by: edit?.by ?? post.user, at: post.updated_at, edited: !!edit, mentionedBefore };
  }
  const version = (await matters())
    ? await lastEdit(scene, said)
    : { body: post.body, by: post.user, at: post.created_at, edited: false };
  if (version === "gone" || !version.edited) return version;
  const earlier = await scene.github.records.history(scene.key, keyPrefix(scene, said));
  return { ...version, mentionedBefore: earlier.length > 0 ? earlier.some(({ data }) => data.mention) : undefined };
}

function heading(said: Said): string {
  switch (said.form) {
    case "opening":
      return `${said.post.title}\n\n`;
    case "review":
      return said.post.state in VERDICTS ? `${VERDICTS[said.post.state]}\n\n` : "";
    case "inline": {
      const line = said.post.line ?? said.post.original_line;
      return `On ${JSON.stringify(said.post.path.slice(-200))}${line ? `, line ${line}` : ""}:\n`;
    }
    case "comment":
      return "";
  }
}

/** The Trigger for something written, or undefined if it is Farhand's own or no longer there. */
export async function fromSaid(scene: Scene, said: Said): Promise<Draft | undefined> {
  const { github, repository } = scene;
  const { form, post } = said;
  if (await github.wrote(post)) return undefined;
  const matters = async (): Promise<boolean> => scene.asked || (await scene.followed());
  const version = await versionOf(scene, said, matters);
  if (version === "gone") return undefined;
  const { body, by, edited, mentionedBefore } = version;

  // Another Farhand with a personal token has a person's account, and is a bot all the same.
  const bot = by.type === "Bot" || markerOf(body) !== undefined;
  const named = !bot && (await scene.names(body));
  const worthAsking = async (): Promise<boolean> =>
    INSIDERS.includes(post.author_association ?? "") || github.client.knows(repository, by) || matters();
  const standing = bot ? "unproved" : (await worthAsking()) ? await scene.standing(by, named) : "proved";

  // Markdown can be made slow to parse, so an outsider's is never parsed. It carries no authority either way.
  const writer = standing === "vouched";
  const mention = named && (!writer || mentions(body, await github.mention()));
  const own = by.id === post.user.id;
  const added = !edited || (own ? !mentionedBefore : mentionedBefore === false);
  const addressed = mention && added && !said.witness?.moved;
  const words = own
    ? writer
      ? splitQuotes(body)
      : { text: body.trim() }
    : await addedWords(scene, version, addressed);

  const silent = form === "review" && !words.text && !(await verdictCounts(scene, said.post.state));
  const inbound: Omit<Inbound, "thread"> = {
    key: keyOf(scene, said, body),
    kind: silent || (!own && !addressed) ? "note" : "message",
    sender: github.sender(by, bot),
    standing,
    text: `${edited && !addressed ? "(Edited) " : ""}${own ? heading(said) : ""}${words.text}`.trim(),
    quoted: words.quoted,
    addressed,
    bare: mention ? words.text.replace(await github.mention(), "").trim() : undefined,
    burst: form === "review" || form === "inline",
    data: {
      form,
      post: post.id,
      ...(named && { mention }),
      ...(said.form === "inline" && { replyTo: said.post.in_reply_to_id ?? post.id }),
    },
  };
  return { at: version.at, inbound };
}

/** Whoever edits another's post does not adopt its text: only the line with their mention is theirs. */
async function addedWords(
  scene: Scene,
  { body }: Version,
  addressed: boolean,
): Promise<{ text: string; quoted: string }> {
  const mention = addressed ? await scene.github.mention() : undefined;
  const lines = body.split("\n").flatMap((line) => {
    const start = mention ? line.search(mention) : -1;
    return start < 0 ? [] : [line.slice(start)];
  });
  return { text: lines.join("\n") || "Changed another person's text.", quoted: body };
}

/** A review without words needs action if it asks for changes, or approves what a Ticket may merge. */
async function verdictCounts(scene: Scene, state: string): Promise<boolean> {
  if (state === "approved") return (await scene.involvement()).levels.includes("merge");
  return state === "changes_requested";
}
