export { FeishuStandIn } from "./feishu.ts";
export { SlackStandIn } from "./slack.ts";
export type { ChatPerson, ChatPost, ChatRoom, ChatWorkspace } from "./workspace.ts";
