import type { Channel } from "../channel.ts";
import { lazily } from "../lazy.ts";
import { FeishuSettings, guide } from "./settings.ts";

export const feishu: Channel<FeishuSettings> = {
  kind: "feishu",
  title: "Feishu / Lark",
  settings: FeishuSettings,
  guide,
  fromEnv: (env) =>
    env.FARHAND_FEISHU_APP_ID
      ? FeishuSettings.parse({
          service: env.FARHAND_FEISHU_SERVICE || undefined,
          appId: env.FARHAND_FEISHU_APP_ID,
          appSecret: env.FARHAND_FEISHU_APP_SECRET,
          encryptKey: env.FARHAND_FEISHU_ENCRYPT_KEY,
        })
      : undefined,
  connect: (source) =>
    lazily(["receive", "listen", "send", "find", "threadAt", "check"], async () =>
      (await import("./connection.ts")).connect(source),
    ),
};
