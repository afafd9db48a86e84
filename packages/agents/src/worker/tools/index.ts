import type { WorkerContext, WorkerTool } from "../context.ts";
import { askPeerTools } from "./ask-peer.ts";
import { editTool, readTool, writeTool } from "./files.ts";
import { githubTools } from "./github/index.ts";
import { jobInputTool, jobOutputTool, jobStopTool } from "./jobs.ts";
import { localMcpTools } from "./local-mcp.ts";
import { openPullRequestTool, syncTool } from "./open-pull-request.ts";
import { recallTool, searchTool } from "./recall.ts";
import { remoteMcpTools } from "./remote-mcp.ts";
import { askTool, reportTool } from "./report.ts";
import { requestAccessTool } from "./request-access.ts";
import { saveAttachmentTool } from "./save-attachment.ts";
import { shellTool } from "./shell.ts";
import { shellOnTools } from "./shell-on.ts";
import { subagentTool } from "./subagent.ts";
import { handBackTool, subscribeTool, unsubscribeTool } from "./threads.ts";
import { useRepositoriesTool } from "./use-repositories.ts";
import { webFetchTool } from "./web-fetch.ts";

export const subagentTools: WorkerTool[] = [
  shellTool,
  readTool,
  writeTool,
  editTool,
  jobOutputTool,
  jobInputTool,
  jobStopTool,
  recallTool,
];

const always: WorkerTool[] = [
  ...subagentTools,
  searchTool,
  reportTool,
  askTool,
  openPullRequestTool,
  syncTool,
  handBackTool,
  subscribeTool,
  unsubscribeTool,
  subagentTool,
  saveAttachmentTool,
  requestAccessTool,
];

/** Tools are part of every request and of its cached prefix: offer only what the Team can use, and by what seldom changes. */
export async function workerTools(context: WorkerContext): Promise<WorkerTool[]> {
  const { work } = context;
  const outside = [...(await askPeerTools(context)), ...(await remoteMcpTools(context))];
  return [
    ...always,
    ...(await githubTools(context)),
    ...(await localMcpTools(context)),
    ...(await shellOnTools(context)),
    ...outside,
    ...(work.ticket.repositories.length === 0 ? [useRepositoriesTool] : []),
    ...(work.policy.documentationHosts.length > 0 ? [webFetchTool] : []),
  ];
}
