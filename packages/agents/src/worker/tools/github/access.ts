import { explain, type GitHub, GitHubForge, type Remote, threadKey } from "@farhand/channels/github/index";
import type { ToolResult } from "@farhand/loop";
import { type Audience, maySee, Refusal, type ScopeLevel } from "@farhand/protocol";
import { z } from "zod";
import { noteAudience, requireScope, type WorkerTool, type WorkerUse, workerTool } from "../../context.ts";

/** A tool's use in one repository of its Ticket's Mandate. */
export interface GitHubUse extends WorkerUse {
  github: GitHub;
  remote: Remote;
}

export const IssueNumber = z.int().positive();

const Place = z.object({ repository: z.string().optional().describe("Only if the Ticket has several") });

interface GitHubTool<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  scope: ScopeLevel;
  parameters: Shape;
  run(input: z.output<z.ZodObject<Shape>>, use: GitHubUse): Promise<ToolResult>;
}

/** No GitHub tool runs before its scope, its repository and its audience have been checked here. */
export function githubTool<Shape extends z.ZodRawShape>({
  name,
  description,
  scope,
  parameters,
  run,
}: GitHubTool<Shape>): WorkerTool {
  return workerTool({
    name,
    description,
    parameters: z.object({ ...parameters, ...Place.shape }),
    async run(input, use) {
      const repository = await requireScope(use, scope, Place.parse(input).repository);
      return explain(async () => {
        const place = await locate(use, repository);
        if (!place) throw new Refusal(`Farhand has no access to ${repository} on GitHub.`);
        if (place.remote.private && (await speaksInPublic(use)))
          throw new Refusal(`${repository} is private, and what this Ticket writes can be seen outside the Team.`);
        await noteAudience(use, readersOf(place.remote));
        return run(input as z.output<z.ZodObject<Shape>>, { ...use, ...place });
      });
    },
  });
}

async function locate(
  { sources, work }: WorkerUse,
  repository: string,
): Promise<Pick<GitHubUse, "github" | "remote"> | undefined> {
  const forge = (await sources.forgeFor(work.ticket.teamId, repository))?.forge;
  if (!(forge instanceof GitHubForge)) return undefined;
  // Afresh, since it may have been made private or public a moment ago.
  const remote = await forge.github.client.named(repository, true);
  return remote && { github: forge.github, remote };
}

/** It does already, or its scope lets it later: what it has read by then cannot be taken back. */
async function speaksInPublic(use: WorkerUse): Promise<boolean> {
  const { audience, level, repositories } = use.work.ticket;
  if (!maySee(audience, "team")) return true;
  if (level === "read" || repositories.length === 1) return false;
  const places = await Promise.all(repositories.map((repository) => locate(use, repository)));
  return places.some((place) => place?.remote.private === false);
}

export const readersOf = ({ private: closed }: Remote): Audience => (closed ? "team" : "public");

/** The newest request that a Member or a rule made of the Ticket in this issue or pull request, with the commit it was about. */
export async function pointedTo(
  { store, work, github, remote }: GitHubUse,
  number: number,
): Promise<{ head?: unknown } | undefined> {
  const request = await store.db
    .selectFrom("threads")
    .innerJoin("triggers", "triggers.threadId", "threads.id")
    .select("triggers.data")
    .where("threads.sourceId", "=", github.source.id)
    .where("threads.key", "=", threadKey(remote, number))
    .where("triggers.ticketId", "=", work.ticket.id)
    .where((eb) => eb.or([eb("triggers.strength", "=", "explicit"), eb("triggers.rule", "is not", null)]))
    .orderBy("triggers.seq", "desc")
    .limit(1)
    .executeTakeFirst();
  return request?.data;
}
