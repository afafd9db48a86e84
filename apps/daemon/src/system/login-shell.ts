import { attempt } from "./programs.ts";

/** Interactive too, because nvm and its like are set up in files that only interactive shells read. */
export async function loginEnvironment(): Promise<NodeJS.ProcessEnv> {
  const argv = [process.env.SHELL || "/bin/sh", "-i", "-l", "-c", "printf '\\0'; /usr/bin/env -0"];
  const shell = await attempt(argv, { cwd: "/", timeoutMs: 10_000 }).catch(() => undefined);
  const pairs = shell?.stdout.toString().split("\0").slice(1) ?? [];
  return Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s, 2)));
}
