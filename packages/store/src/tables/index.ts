import type { Selectable } from "kysely";
import type { AccessTables } from "./access.ts";
import type { ChatTables } from "./chat.ts";
import type { MailTables } from "./mail.ts";
import type { OperationsTables } from "./operations.ts";
import type { RuntimeTables } from "./runtime.ts";
import type { TeamTables } from "./teams.ts";
import type { ThreadTables } from "./threads.ts";
import type { TicketTables } from "./tickets.ts";

export interface Tables
  extends AccessTables,
    ChatTables,
    MailTables,
    OperationsTables,
    TeamTables,
    ThreadTables,
    TicketTables,
    RuntimeTables {}

export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;

export type { Json } from "./columns.ts";
export type { CallState } from "./runtime.ts";
export type { ReplyKind, Sender, TriggerKind } from "./threads.ts";
export type { Needs } from "./tickets.ts";
