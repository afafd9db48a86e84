import { askDaemon, type Status, tellDaemon } from "../control.ts";
import { load } from "./load.ts";
import { say, sayJson, table } from "./terminal.ts";

export async function status({ json }: { json?: boolean }): Promise<void> {
  const state = (await tellDaemon("status", {})) ?? (await (await load("state")).statusWithoutDaemon());
  if (json) return sayJson(state);

  const section = (title: string, rows: string[][]): string[] =>
    rows.length > 0 ? ["", title, ...table(rows).map((row) => `  ${row}`)] : [];
  const kept = state.workspaces.filter((workspace) => workspace.kept);
  const active = state.workspaces.filter((workspace) => !workspace.kept);
  say(
    ...table([
      ["Machine", `${state.name} (${state.labels.join(", ")})`],
      ["Server", state.server],
      ["Daemon", connection(state)],
      ["Sandbox", state.sandbox],
      ["Who starts work", state.access === "team" ? "everyone on the Team" : "only you"],
    ]),
    ...(state.problem ? ["", state.problem] : []),
    ...(state.shares.length === 0 ? ["", "Nothing is shared. Run `farhand share DIR`."] : []),
    ...section(
      "Shared",
      state.shares.map(({ name, kind }) => [name, kind]),
    ),
    ...section(
      "Workspaces",
      active.map(({ ticket, title, jobs }) => [
        ticket,
        title,
        state.takenOver.includes(ticket) ? "taken over" : jobs > 0 ? `${jobs} running` : "",
      ]),
    ),
    ...section(
      "Kept, with work that exists nowhere else (`farhand attach`, `fetch` or `clean`)",
      kept.map(({ ticket, title, bytes = 0 }) => [ticket, title, `${(bytes / 1e6).toFixed(1)} MB`]),
    ),
    ...section(
      "Waiting for you (`farhand approve`)",
      state.approvals.map(({ id, ticket, text }) => [id, `${ticket} asks to ${text}`]),
    ),
  );
}

function connection({ running, online, paused, reason }: Status): string {
  if (!running) return "not running. Start it with `farhand run` or `farhand service install`.";
  return `${online ? "online" : `offline. ${reason}`}${paused ? " (paused; `farhand resume`)" : ""}`;
}

export async function clean(ticket: string): Promise<void> {
  await askDaemon("clean", { ticket });
  say(`Deleted the workspace of ${ticket}.`);
}
