export {
  call,
  faults,
  type ReplyPart,
  type Script,
  type ScriptedAgent,
  type ScriptReply,
  type ScriptRequest,
  type SeenMessage,
  say,
} from "./script.ts";
export { type ScriptedModel, type ScriptedModelOptions, startModel } from "./server.ts";
export { type ReportTag, reportsIn, type TriggerTag, triggersIn } from "./tags.ts";
