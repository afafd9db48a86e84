import { repositoryName } from "@farhand/protocol";
import type { SharePolicy } from "../home/policy.ts";
import type { Git } from "./git.ts";

/** A share's remote. Its address comes from the owner's checkout, and never from the server. */
export interface Remote {
  url: string;
  /** Carries the token, so that it is in no argument list and no file. */
  env: NodeJS.ProcessEnv;
}

export async function remoteOf(owner: Git, share: SharePolicy, token: string | undefined): Promise<Remote | undefined> {
  if (!share.remote) return undefined;
  const address = await remoteAddress(owner, share.remote);
  if (!address || repositoryName(address) !== share.name) {
    throw new Error(
      `The remote of ${share.name} has changed. The machine's owner must run \`farhand share\` on it again.`,
    );
  }
  if (!token) return { url: address, env: {} };
  const url = webAddress(address);
  const settings = [
    [`http.${url}.extraHeader`, `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`],
    // The owner's own credentials must not stand in for a token that is refused.
    ["credential.helper", ""],
    [`url.${url}.insteadOf`, url],
    [`url.${url}.pushInsteadOf`, url],
  ];
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(settings.length), GIT_ASKPASS: "", SSH_ASKPASS: "" };
  for (const [index, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { url, env };
}

/** As the owner wrote it, unless it is an `insteadOf` shorthand such as `gh:acme/shop`. */
export async function remoteAddress(owner: Git, remote: string): Promise<string | undefined> {
  const written = await owner.ask(["config", "--get", `remote.${remote}.url`]);
  return written && /:\/\/|@/.test(written) ? written : owner.ask(["remote", "get-url", remote]);
}

/** A token works only over HTTP. */
export function webAddress(address: string): string {
  const url = new URL(address.includes("://") ? address : `ssh://${address.replace(/:\/?/, "/")}`);
  const host = url.hostname.replace(/^ssh\.(github\.com)$/, "$1");
  return /^https?:$/.test(url.protocol) ? url.origin + url.pathname : `https://${host}${url.pathname}`;
}

export interface RemoteRefs {
  defaultBranch: string | undefined;
  commits: Map<string, string>;
}

export async function listRemote(git: Git, { url, env }: Remote, refs: string[]): Promise<RemoteRefs> {
  const lines = await git.list(["ls-remote", "--symref", "--", url, "HEAD", ...refs], { env, timeoutMs: 60_000 });
  const pairs = lines.map((line) => line.split("\t") as [string, string]);
  const head = pairs.find(([value, name]) => name === "HEAD" && value.startsWith("ref: refs/heads/"));
  return {
    defaultBranch: head?.[0].slice("ref: refs/heads/".length),
    commits: new Map(pairs.filter(([value]) => !value.startsWith("ref:")).map(([value, name]) => [name, value])),
  };
}
