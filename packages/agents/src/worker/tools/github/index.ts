import { GitHubForge } from "@farhand/channels/github/index";
import type { WorkerContext, WorkerTool } from "../../context.ts";
import { githubChecksTool } from "./checks.ts";
import { mergeTool } from "./merge.ts";
import { githubReadTool } from "./read.ts";
import { answerReviewCommentTool, reviewTool } from "./review.ts";
import { githubSearchTool } from "./search.ts";
import { fileIssueTool, updateIssueTool } from "./triage.ts";

/** Offered by the Policy and not by the Ticket's scope, which may widen in mid-work. Each checks that when it runs. */
export async function githubTools({ sources, work: { ticket, policy } }: WorkerContext): Promise<WorkerTool[]> {
  const hosts = (await sources.ofTeam(ticket.teamId, "github")).flatMap(({ connection: { forge } }) =>
    forge instanceof GitHubForge ? [`${forge.github.client.site.host}/`] : [],
  );
  const useful = (host: string): boolean =>
    ticket.repositories.length === 0 || ticket.repositories.some((repository) => repository.startsWith(host));
  if (!hosts.some(useful)) return [];
  return [
    githubSearchTool,
    githubReadTool,
    githubChecksTool,
    reviewTool,
    answerReviewCommentTool,
    ...(policy.maxScope === "read" ? [] : [fileIssueTool, updateIssueTool]),
    ...(policy.maxScope === "merge" ? [mergeTool] : []),
  ];
}
