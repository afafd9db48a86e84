import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, relative, resolve } from "node:path";
import { repositoryName } from "@farhand/protocol";
import { HOME, paths } from "../home/paths.ts";
import { loadPolicy, SharePolicy } from "../home/policy.ts";
import { updateSecrets } from "../home/secrets.ts";
import { isInside, realPath, shortHash } from "../system/paths.ts";
import { diskUse } from "../system/programs.ts";
import { Git } from "../workspace/git.ts";
import { remoteAddress } from "../workspace/remote.ts";
import { Mirror } from "../workspace/repository.ts";
import { type Detected, detect } from "./detect.ts";
import { changePolicy, shareAt } from "./policy.ts";
import { confirm, isInteractive, say, table } from "./terminal.ts";

/** Each Ticket gets a copy of a plain folder. */
const MAX_FOLDER_BYTES = 1024 ** 3;

interface Options {
  setup?: string;
  copy?: string[];
  yes?: boolean;
  prove?: boolean;
}

export async function share(dir: string, options: Options): Promise<void> {
  const { shares, hosts } = loadPolicy();
  const found = await identify(dir, shares);
  const before = shares.find(({ path, name }) => path === found.path || name === found.name);
  const detected = await detect(found.path);
  const proposal = SharePolicy.parse({ setup: before ? undefined : detected.setup, ...before, ...found });
  if (options.setup !== undefined) proposal.setup = options.setup.trim() || undefined;
  for (const file of options.copy ?? []) proposal.copy = union(proposal.copy, [await ignoredFile(found.path, file)]);
  // Fails here, and not in the first Ticket, if git cannot read it. That Ticket then starts quickly too.
  if (found.kind === "git" && before?.path !== found.path) await new Mirror(found.path).update("HEAD");

  const asking = isInteractive() && !options.yes;
  const extras = extrasOf(detected, proposal, hosts);
  say(
    `${proposal.name} (${proposal.path})`,
    ...table([
      ["Farhand reads", proposal.kind === "git" ? "what is committed" : "every file in it"],
      ["Set-up", proposal.setup ?? "none"],
      ...(proposal.copy.length > 0 ? [["Copied in", proposal.copy.join(", ")]] : []),
    ]).map((row) => `  ${row}`),
  );
  if (extras.length > 0) say("It also seems to need:", ...table(extras).map((row) => `  ${row}`));
  // Nothing private is ever taken on a guess: a person says yes, at the prompt or with --yes.
  if (extras.length > 0 && (options.yes || (asking && (await confirm("Allow these too?"))))) accept(detected, proposal);
  else if (extras.length > 0 && !asking) say("Those are left out. To allow them, run this again with --yes.");

  await changePolicy((policy) => {
    policy.shares = [...policy.shares.filter(({ path, name }) => path !== found.path && name !== found.name), proposal];
  });
  say(
    `Shared${before && before.path !== found.path ? `, in place of ${before.path}` : ""}. The policy is ${paths.policy}.`,
  );
  const { test } = detected;
  if (options.prove || (asking && test && (await confirm(`Prove it by running \`${test}\` in a sandbox?`)))) {
    await (await import("./prove.ts")).prove(proposal, test);
  }
}

export async function unshare(dir: string): Promise<void> {
  await changePolicy((policy) => {
    const gone = shareAt(policy, dir);
    policy.shares = policy.shares.filter((other) => other !== gone);
  });
  say("No longer shared.");
}

async function identify(
  dir: string,
  shares: SharePolicy[],
): Promise<Pick<SharePolicy, "name" | "path" | "kind" | "remote">> {
  const given = realPath(dir.replace(/^~(?=\/|$)/, () => homedir()));
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`${dir} is not a folder.`);
  const { code, stdout, stderr } = await new Git(given).attempt(["rev-parse", "--show-toplevel"]);
  if (code !== 0 && !stderr.includes("not a git repository")) throw new Error(stderr);
  // A folder that its enclosing repository knows nothing of, as under a home folder kept in git, stands for itself.
  const tracked =
    code === 0 &&
    (existsSync(join(given, ".git")) || (await new Git(given).ask(["ls-tree", "--name-only", "HEAD", "."])));
  const path = tracked ? realPath(stdout.toString().replace(/\n$/, "")) : given;
  const own = [paths.daemon, paths.work, join(HOME, "server")];
  if (
    isInside(path, realPath(homedir())) ||
    own.some((folder) => isInside(folder, path)) ||
    (!tracked && isInside(path, HOME))
  ) {
    throw new Error(
      `${path} cannot be shared: it holds your home folder or Farhand's own files. Share one project's folder.`,
    );
  }
  const local = `local/${basename(path)}`;
  const taken = shares.some((other) => other.name === local && other.path !== path);
  const localName =
    shares.find((other) => other.path === path && !other.remote)?.name ??
    (taken ? `${local}-${shortHash(path, 4)}` : local);
  if (!tracked) {
    if ((await diskUse(path)) > MAX_FOLDER_BYTES)
      throw new Error(
        `${path} is over 1 GB, too much to copy for each Ticket. To let Tickets read it, run \`farhand allow folder\`.`,
      );
    return { name: localName, path, kind: "folder", remote: undefined };
  }
  const git = new Git(path);
  if (!(await git.commit("HEAD"))) throw new Error(`${path} has no commit yet. Make one, then share it.`);
  const remotes = await git.list(["remote"]);
  const remote = remotes.includes("origin") ? "origin" : remotes[0];
  const name = remote && repositoryName((await remoteAddress(git, remote)) ?? "");
  return { name: name || localName, path, kind: "git", remote: name ? remote : undefined };
}

async function ignoredFile(root: string, typed: string): Promise<string> {
  const file = relative(root, resolve(root, typed));
  const isFile = statSync(join(root, file), { throwIfNoEntry: false })?.isFile();
  if (isFile && (await new Git(root).ask(["check-ignore", "--", file]))) return file;
  throw new Error(
    `${typed} is not an ignored file of ${root}. Only those are copied, so that they are never committed.`,
  );
}

function extrasOf({ hosts, secrets, envFiles }: Detected, share: SharePolicy, allowed: string[]): string[][] {
  return [
    ...hosts.filter((host) => ![...allowed, ...share.hosts].includes(host)).map((host) => ["Registry", host]),
    ...secrets
      .filter(({ name }) => !share.secrets.includes(name))
      .map(({ name, host }) => ["Secret", `${name}, added on the way to ${host} and never seen in the sandbox`]),
    ...envFiles
      .filter((file) => !share.copy.includes(file))
      .map((file) => ["Copy of", `${file}, which commands can read`]),
  ];
}

function accept({ hosts, secrets, homeFiles, envFiles }: Detected, share: SharePolicy): void {
  updateSecrets((stored) => {
    const clash = secrets.find(({ name, host }) => stored.some((other) => other.name === name && other.host !== host));
    if (clash)
      throw new Error(
        `A secret ${clash.name} is stored for another host. Remove it first, or name this one differently.`,
      );
    return [...stored.filter((other) => !secrets.some(({ name }) => name === other.name)), ...secrets];
  });
  share.hosts = union(share.hosts, hosts);
  share.secrets = union(
    share.secrets,
    secrets.map(({ name }) => name),
  );
  share.copy = union(share.copy, envFiles);
  share.homeFiles = { ...homeFiles, ...share.homeFiles };
}

function union(a: string[], b: string[]): string[] {
  return [...new Set([...a, ...b])];
}
