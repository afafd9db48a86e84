import { z } from "zod";
import { teamChats } from "../chat/rooms.ts";

export const SlackSettings = z
  .object({
    botToken: z
      .string()
      .trim()
      .startsWith("xoxb-", "The bot token starts with xoxb-. It is under OAuth & Permissions.")
      .meta({ title: "Bot token", description: "Under OAuth & Permissions. It starts with xoxb-.", secret: true }),
    appToken: z
      .string()
      .trim()
      .regex(/^(xapp-.+)?$/, "The app-level token starts with xapp-. It is under Basic Information.")
      .default("")
      .meta({ title: "App-level token", description: "For Socket Mode, which needs no public address.", secret: true }),
    signingSecret: z
      .string()
      .trim()
      .default("")
      .meta({ title: "Signing secret", description: "For the Events API instead.", secret: true }),
    teamChats,
  })
  .refine(({ appToken, signingSecret }) => appToken || signingSecret, {
    path: ["appToken"],
    error: "Give an app-level token for Socket Mode, or a signing secret for the Events API.",
  });
export type SlackSettings = z.infer<typeof SlackSettings>;

const CONVERSATIONS = ["channels", "groups", "im", "mpim"];

export const SCOPES = [
  "app_mentions:read",
  "chat:write",
  "files:read",
  "reactions:write",
  "users:read",
  "users:read.email",
  ...CONVERSATIONS.flatMap((kind) => [`${kind}:history`, `${kind}:read`]),
];

export function manifest(): object {
  return {
    display_information: { name: "Farhand", description: "Takes on the team's work, on the team's own machines." },
    features: {
      bot_user: { display_name: "Farhand", always_online: true },
      app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
    },
    oauth_config: { scopes: { bot: SCOPES } },
    settings: {
      socket_mode_enabled: true,
      event_subscriptions: { bot_events: ["app_mention", ...CONVERSATIONS.map((kind) => `message.${kind}`)] },
    },
  };
}

export function guide({ hookUrl }: { hookUrl: string }): string {
  const create = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(manifest()))}`;
  return `1. [Create the Slack app](${create}), or paste the manifest below under **Create New App → From a manifest**.
2. Under **Install App**, install it and copy the bot token.
3. Under **Basic Information → App-Level Tokens**, make a token with \`connections:write\`.
4. Save both here, then type \`/invite @Farhand\` in a channel.

For the Events API, give the signing secret instead of an app-level token. After saving, switch Socket Mode off and set the request URL to \`${hookUrl}\`.

\`\`\`json
${JSON.stringify(manifest(), null, 2)}
\`\`\``;
}
