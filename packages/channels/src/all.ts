import { a2a } from "./a2a/index.ts";
import { calendar } from "./calendar/index.ts";
import type { Channel } from "./channel.ts";
import { email } from "./email/index.ts";
import { feishu } from "./feishu/index.ts";
import { github } from "./github/index.ts";
import { mcp } from "./mcp/index.ts";
import { slack } from "./slack/index.ts";
import { webhook } from "./webhook/index.ts";

/** The channels that a Team can connect. */
export const channels: Channel[] = [github, email, slack, feishu, calendar, webhook, a2a, mcp];
