import { spawn } from "node:child_process";
import { ignore } from "../system/streams.ts";

// Courtesies to the person at the machine. On a headless host they fail, and nothing is lost.

const MAC = process.platform === "darwin";

function launch([program = "", ...args]: string[]): void {
  spawn(program, args, { stdio: "ignore", detached: true }).on("error", ignore).unref();
}

export function notify(title: string, text: string): void {
  const script = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];
  // Notification servers on Linux read markup.
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  launch(
    MAC ? ["osascript", ...script.flatMap((line) => ["-e", line]), title, text] : ["notify-send", "--", title, escaped],
  );
}

export function openInBrowser(url: string): void {
  if (/^https?:\/\//.test(url))
    launch([process.env.BROWSER || (MAC ? "open" : process.env.WSL_DISTRO_NAME ? "wslview" : "xdg-open"), url]);
}

/** Holds off idle sleep until the returned function is called, or the daemon dies. Closing the lid still works. */
export function keepAwake(): () => void {
  const [program = "", ...args] = MAC
    ? ["caffeinate", "-i"]
    : ["systemd-inhibit", "--what=idle", "--who=Farhand", "--why=A command is running"];
  const holder = spawn(program, [...args, "cat"], { stdio: ["pipe", "ignore", "ignore"] }).on("error", ignore);
  holder.stdin?.on("error", ignore);
  return () => holder.stdin?.end();
}
