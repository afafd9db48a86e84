import { z } from "zod";
import { teamChats } from "../chat/rooms.ts";

export const FeishuSettings = z.object({
  service: z
    .enum(["feishu", "lark"])
    .default("feishu")
    .meta({ title: "Service", description: "Feishu (feishu.cn) or Lark (larksuite.com)." }),
  appId: z
    .string()
    .trim()
    .regex(/^cli_[0-9a-f]{16}$/i, "An App ID is cli_ and 16 more characters. It is under Credentials & Basic Info.")
    .meta({ title: "App ID" }),
  appSecret: z.string().trim().min(1).meta({ title: "App Secret", secret: true }),
  encryptKey: z.string().trim().default("").meta({
    title: "Encrypt Key",
    description: "To receive events by webhook. Leave it empty for the long connection, which needs no public address.",
    secret: true,
  }),
  teamChats,
  readEveryMinutes: z.coerce.number().int().min(5).max(1440).default(360).meta({
    title: "Minutes between readings of history",
    description:
      "Only a reading finds edits and other bots' messages. Its calls count against a free plan's monthly quota.",
  }),
});
export type FeishuSettings = z.infer<typeof FeishuSettings>;

export const SCOPES = [
  "contact:contact.base:readonly",
  "contact:user.base:readonly",
  "contact:user.email:readonly",
  "contact:user.employee:readonly",
  "im:chat:readonly",
  "im:message:readonly",
  "im:message:send_as_bot",
  "im:message.group_at_msg:readonly",
  "im:message.group_msg",
  "im:message.p2p_msg:readonly",
  "im:message.reactions:write_only",
  "tenant:tenant:readonly",
];

export function guide({ hookUrl }: { hookUrl: string }): string {
  return `1. In the developer console of [Feishu](https://open.feishu.cn/app) or [Lark](https://open.larksuite.com/app), create a custom app and add the **Bot** feature.
2. Under **Permissions & Scopes**, import the list below, then publish a version.
3. Save the App ID and App Secret here.
4. Under **Events & Callbacks**, choose the persistent connection, add \`im.message.receive_v1\`, and publish again.
5. Add the bot to a group.

For a webhook instead, set an Encrypt Key there and here, and use the request URL \`${hookUrl}\`.

\`\`\`json
${JSON.stringify({ scopes: { tenant: SCOPES, user: [] } }, null, 2)}
\`\`\``;
}
