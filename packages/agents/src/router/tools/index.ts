import type { Tool } from "@farhand/loop";
import type { RouterContext } from "../context.ts";
import { cancelScheduleTool } from "./cancel-schedule.ts";
import { ignoreTool } from "./ignore.ts";
import { listSchedulesTool } from "./list-schedules.ts";
import { openTicketTool } from "./open-ticket.ts";
import { recallTool, searchTool } from "./recall.ts";
import { rememberTool } from "./remember.ts";
import { replyTool } from "./reply.ts";
import { scheduleTool } from "./schedule.ts";
import { sendToTicketTool } from "./send-to-ticket.ts";
import { stopTicketTool } from "./stop-ticket.ts";

export const routerTools: Tool<RouterContext>[] = [
  openTicketTool,
  sendToTicketTool,
  stopTicketTool,
  replyTool,
  ignoreTool,
  rememberTool,
  scheduleTool,
  listSchedulesTool,
  cancelScheduleTool,
  recallTool,
  searchTool,
];
