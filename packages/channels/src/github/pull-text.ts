import { maySee } from "@farhand/protocol";
import type { Row } from "@farhand/store";
import { sql } from "kysely";
import type { PullRequestDraft } from "../channel.ts";
import type { Remote } from "./client.ts";
import { Address, type GitHub, isTopic } from "./context.ts";
import { marked, postable } from "./markdown.ts";
import { unless } from "./transport.ts";

const TEMPLATES = [".github/", "", "docs/"].flatMap((folder) => [
  `${folder}pull_request_template.md`,
  `${folder}PULL_REQUEST_TEMPLATE.md`,
]);

const LOOKS_AROUND = /^(cat|ls|rg|grep|find|sed|head|tail|echo|git|cd|mkdir|rm|mv|cp|touch|wc|printf|which|chmod)\b/;
const CHECKS =
  /(?<![a-z])(tests?|[a-z]+test|specs?|jest|rspec|mocha|tox|nox|(es)?lint|(type)?check|tsc|mypy|pyright|ruff|clippy|vet|build|verify|make)(?![a-z])/i;
const MOST_CHECKS = 8;

/** The repository's template, if `body` leaves out one of its headings. */
export async function unmetTemplate({ api, at }: Remote, body: string): Promise<string | undefined> {
  const read = (path: string) => unless([404], api.request(`GET /repos/{owner}/{repo}/contents/${path}`, at));
  const file = (await Promise.all(TEMPLATES.map(read))).find((found) => typeof found?.data.content === "string");
  const template = Buffer.from(file?.data.content ?? "", "base64")
    .toString()
    .slice(0, 8000);
  const words = (text: string): string =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim();
  const headings = [...template.replace(/<!--.*?-->/gs, "").matchAll(/^\uFEFF?#{1,6} +(.+)/gm)].map(
    ([, heading = ""]) => words(heading),
  );
  return headings.every((heading) => words(body).includes(heading)) ? undefined : template;
}

/** The Worker's description, followed by what code knows to be true. */
export async function pullBody(github: GitHub, remote: Remote, { ticket, body }: PullRequestDraft): Promise<string> {
  const credit = [await asker(github, ticket), cost(ticket)].filter(Boolean).join(" · ");
  const parts = [
    postable(body),
    await issueLink(github, remote, ticket, body),
    "---",
    await checksRun(github, ticket),
    `<sub>${credit}</sub>`,
  ];
  return marked(`pull-${ticket.id}`, parts.filter(Boolean).join("\n\n"));
}

async function issueLink(
  github: GitHub,
  remote: Remote,
  ticket: Row<"tickets">,
  body: string,
): Promise<string | undefined> {
  const thread = await github.records.db
    .selectFrom("threads")
    .selectAll()
    .where("id", "=", ticket.threadId)
    .executeTakeFirstOrThrow();
  const visible = maySee(remote.private ? "team" : "public", thread.audience);
  if (thread.sourceId !== github.source.id || !isTopic(thread) || !visible) return undefined;
  const { id, number, pull } = Address.parse(thread.address);
  const reference = id === remote.id ? `#${number}` : thread.label;
  // The Worker may have said "Part of #12", which must not close it.
  if (body.split(/[^\w#/.-]|\.(?!\w)/).includes(reference)) return undefined;
  return `${pull ? "Follows" : "Closes"} ${reference}.`;
}

async function asker({ records, client }: GitHub, ticket: Row<"tickets">): Promise<string> {
  const member = await records.db
    .selectFrom("members")
    .leftJoin("identities", (join) => join.onRef("memberId", "=", "members.id").on("realm", "=", client.site.host))
    .select(["name", "handle"])
    .where("members.id", "=", ticket.askerId)
    .executeTakeFirst();
  if (!member) return `Made by Farhand (${ticket.id}) under one of the team's rules`;
  // A name may be an email address, which is not for publishing.
  const name = member.handle ? `@${member.handle}` : member.name.replace(/@.*|[^\p{L}\p{N} .'-]/gu, "");
  return `Made by Farhand (${ticket.id}) for ${name}`;
}

function cost({ cost: dollars, tokens, unpricedTokens }: Row<"tickets">): string {
  const priced = unpricedTokens === 0 && dollars > 0 ? `$${Math.max(dollars, 0.01).toFixed(2)}, ` : "";
  return `${priced}${tokens.toLocaleString("en")} tokens so far`;
}

/** From the Calls' own results, and not from what the model says of them. */
async function checksRun({ records }: GitHub, ticket: Row<"tickets">): Promise<string> {
  const calls = await records.db
    .selectFrom("calls")
    .select([
      sql<string>`action ->> 'tool'`.as("tool"),
      sql<string | null>`action ->> 'command'`.as("command"),
      sql<string | null>`result ->> 'exitCode'`.as("exitCode"),
    ])
    .where("ticketId", "=", ticket.id)
    .where(sql<boolean>`result ->> 'status' = 'done'`)
    .orderBy("seq")
    .execute();
  const lastEdit = calls.findLastIndex(({ tool }) => tool === "edit" || tool === "write");
  const runs = new Map<string, string>();
  for (const [index, { command, exitCode }] of calls.entries()) {
    if (command === null || exitCode === null || !isCheck(command)) continue;
    runs.delete(command);
    runs.set(command, `exit code ${exitCode}${index < lastEdit ? ", before the last edit" : ""}`);
  }
  if (runs.size === 0) return "No test, lint or build command was run.";
  const lines = [...runs]
    .slice(-MOST_CHECKS)
    .map(([command, outcome]) => `- \`${command.replaceAll("`", "'")}\`: ${outcome}`);
  return `Checks that ran, by the machine's record:\n\n${lines.join("\n")}`;
}

function isCheck(command: string): boolean {
  const steps = command.split(/&&|\|\|?|;/).map((step) => step.trim());
  return (
    command.length <= 200 &&
    !/[\r\n]/.test(command) &&
    steps.some((step) => CHECKS.test(step) && !LOOKS_AROUND.test(step))
  );
}
