import type { Handlers } from "../http/handlers.ts";
import { auditHandlers } from "./audit.ts";
import { endpointHandlers } from "./endpoints.ts";
import { healthHandlers } from "./health.ts";
import { invitationHandlers } from "./invitations.ts";
import { mailHandlers } from "./mail.ts";
import { meHandlers } from "./me.ts";
import { memberHandlers } from "./members.ts";
import { memoryHandlers } from "./memory.ts";
import { modelHandlers } from "./model.ts";
import { needsHandlers } from "./needs.ts";
import { policyHandlers } from "./policy.ts";
import { scheduleHandlers } from "./schedules.ts";
import { signInHandlers } from "./sign-in.ts";
import { sourceHandlers } from "./sources.ts";
import { threadHandlers } from "./threads.ts";
import { ticketDetailHandlers } from "./ticket-detail.ts";
import { ticketHandlers } from "./tickets.ts";
import { usageHandlers } from "./usage.ts";
import { workspaceHandlers } from "./workspace.ts";

/** The compiler sees to it that every route of the table has one. */
export const handlers: Handlers = {
  ...auditHandlers,
  ...endpointHandlers,
  ...healthHandlers,
  ...invitationHandlers,
  ...mailHandlers,
  ...meHandlers,
  ...memberHandlers,
  ...memoryHandlers,
  ...modelHandlers,
  ...needsHandlers,
  ...policyHandlers,
  ...scheduleHandlers,
  ...signInHandlers,
  ...sourceHandlers,
  ...threadHandlers,
  ...ticketDetailHandlers,
  ...ticketHandlers,
  ...usageHandlers,
  ...workspaceHandlers,
};
