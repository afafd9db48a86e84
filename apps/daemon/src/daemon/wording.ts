import { type Action, type Call, type CallResult, MAX_FRAME_BYTES, wellFormed } from "@farhand/protocol";
import type { Workspace } from "../workspace/workspace.ts";

/** A signed frame is a third larger than what it holds. One that the server refused would be sent again for ever. */
const MAX_RESULT_BYTES = 0.7 * MAX_FRAME_BYTES;

/** Every result passes through here, so no known secret and no broken text leaves the machine. */
export function fitToSend(result: CallResult, { masker }: Workspace, { tokens = {} }: Call): CallResult {
  const hideToken = (text: string, token: string): string => (token ? text.replaceAll(token, "«hidden»") : text);
  const fit = (text: string): string => wellFormed(Object.values(tokens).reduce(hideToken, masker.hide(text)));
  const fitted = { ...result, text: fit(result.text), guidance: result.guidance && fit(result.guidance) };
  if (Buffer.byteLength(JSON.stringify(fitted)) <= MAX_RESULT_BYTES) return fitted;
  return { status: "error", text: "It ran, but its result is too large to send." };
}

export function outcome({ status, exitCode, text }: CallResult): string {
  if (status !== "done") return `${status}: ${text.slice(0, 300)}`;
  return exitCode ? `done, exit code ${exitCode}` : "done";
}

/** An Action as the audit log shows it: commands whole, files by path. */
export function summary(action: Action): string {
  if (action.tool === "shell") return action.command;
  if ("path" in action) return action.path;
  if ("repository" in action) return action.repository;
  const { tool: _, ...rest } = action;
  return Object.keys(rest).length > 0 ? JSON.stringify(rest) : "";
}
