import { User } from "@farhand/channels/github/shapes";
import { z } from "zod";
import { noteUntrusted } from "../../context.ts";
import type { GitHubUse } from "./access.ts";

export const outsiders = z.boolean().optional().describe("Also show outsiders' text. The Ticket then gets no secrets");

export const LEFT_OUT = "Outsiders' text is left out. If you need it, call again with outsiders: true.";

/** Farhand's own, or by someone who may write to the repository. */
export async function isTrusted(
  { github, remote }: GitHubUse,
  post: { user: unknown; body?: string | null },
): Promise<boolean> {
  const user = User.parse(post.user);
  if (await github.wrote({ user, body: post.body })) return true;
  return user.type !== "Bot" && github.client.mayWrite(remote, user, false);
}

/** Whether outsiders' text may be shown. If so, the Ticket is marked before it is. */
export async function admit(use: GitHubUse, asked: boolean | undefined): Promise<boolean> {
  if (asked) await noteUntrusted(use);
  return use.work.ticket.untrusted;
}
