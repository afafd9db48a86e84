import type { Channel } from "../channel.ts";
import { lazily } from "../lazy.ts";
import { guide, SlackSettings } from "./settings.ts";

export const slack: Channel<SlackSettings> = {
  kind: "slack",
  title: "Slack",
  settings: SlackSettings,
  guide,
  fromEnv: ({
    FARHAND_SLACK_BOT_TOKEN: botToken,
    FARHAND_SLACK_APP_TOKEN: appToken,
    FARHAND_SLACK_SIGNING_SECRET: signingSecret,
  }) => (botToken ? SlackSettings.parse({ botToken, appToken, signingSecret }) : undefined),
  connect: (source) =>
    lazily(["receive", "listen", "send", "find", "copies", "threadAt", "check"], async () =>
      (await import("./connection.ts")).connect(source),
    ),
};
