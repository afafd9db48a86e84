import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { SharePolicy } from "../home/policy.ts";
import { messageOf } from "../system/errors.ts";
import { isOwnBranch } from "./branches.ts";
import type { Inside } from "./inside.ts";
import { provideLargeFiles } from "./large-files.ts";
import { secretsIn } from "./masks.ts";
import { listRemote, type Remote, remoteOf } from "./remote.ts";
import { BASE, REMOTE_BRANCH, type Repository, WORK } from "./repository.ts";
import { checkOutSubmodules } from "./submodules.ts";

/** One checkout of one Ticket, from both sides of the sandbox's wall. */
export interface Site {
  share: SharePolicy;
  repository: Repository;
  inside: Inside;
  token: string | undefined;
}

export interface Start {
  uncommitted: boolean;
  /** An earlier Assignment may have pushed the branch from another machine. */
  continued: boolean;
}

const CHECK_OUT = `
branch=$1 start=$2 base=$3 base_commit=$4 snapshot=$5 format=sha1
[ \${#start} = 40 ] || format=sha256
git init --quiet --template= --object-format=$format --initial-branch="$branch"
rm -f .git/index.lock
printf '%s/objects\\n' "$6" "$7" >.git/objects/info/alternates
[ ! -f "$6/shallow" ] || cp "$6/shallow" .git/shallow
cat >.git/packed-refs
git update-ref "refs/remotes/origin/$base" "$base_commit"
git update-ref HEAD "$start"
git read-tree -u --reset "\${snapshot:-$start}"
[ -z "$snapshot" ] || git reset --quiet`;

/** Makes the workspace's copy of a share. Returns what the Worker should know about it. */
export async function checkOut(site: Site, { uncommitted, continued }: Start): Promise<string[]> {
  const { repository, inside, share } = site;
  const { checkout, mirror } = repository;
  const notes: string[] = [];
  const ownerHead = checkout.kind === "git" ? mirror.update("HEAD") : undefined;
  const [remote, kept, name] = await Promise.all([
    remoteOf(repository.owner, share, site.token),
    repository.create().then(() => (continued ? repository.commit(WORK) : undefined)),
    checkout.kind === "git" ? baseName(site) : "shared",
    ownerHead,
  ]);
  let base = kept && (await repository.commit(BASE));
  if (!base) {
    base = (await ownerHead) ?? (await repository.snapshot(undefined));
    checkout.base = name;
    checkout.ownerHead = await ownerHead;
    await repository.setBase(base);
  }

  let start = kept ?? base;
  if (remote && (site.token || checkout.pull || continued)) {
    try {
      const fetched = await fetchRemote(site, remote, { useDefault: !!site.token && !kept && !uncommitted });
      base = fetched.base ?? base;
      const newer = fetched.branch && (!kept || (await repository.isAncestor(kept, fetched.branch)));
      start = (newer ? fetched.branch : kept) ?? (uncommitted ? start : base);
      if (fetched.branch && fetched.branch !== start) notes.push("The branch on the remote differs from this one.");
    } catch (error) {
      if (checkout.pull || repository.signal?.aborted) throw error;
      notes.push(`The remote could not be fetched, so this starts from what the machine has: ${messageOf(error)}`);
    }
  }
  if (checkout.pull && !remote) throw new Error(`${share.name} has no remote, so it has no pull requests.`);

  const snapshot = uncommitted && start === (await ownerHead) ? await repository.snapshot(start) : "";
  if (snapshot) notes.push("It holds the owner's uncommitted changes, still uncommitted.");
  const [tags, extras] = await Promise.all([
    checkout.kind === "git" ? mirror.run(["for-each-ref", "--format=%(objectname) %(refname)", "refs/tags"]) : "",
    repository.list(["ls-tree", "--name-only", start, ".gitmodules"]),
    provideLargeFiles(site, start, remote, notes),
  ]);
  const args = [checkout.branch, start, checkout.base, base, snapshot, repository.path, mirror.path];
  await inside.run(CHECK_OUT, args, { input: tags && `${tags}\n` });
  if (extras.length > 0) notes.push(...(await checkOutSubmodules(site)));
  if (continued || checkout.pull) await showRemoteRefs(site);
  checkout.delivered = start === kept ? checkout.delivered : start;
  return notes;
}

/** The branch that the owner's checkout follows, or failing that the remote's default, or failing that its own. */
async function baseName({ repository: { owner }, share }: Site): Promise<string> {
  const own = await owner.ask(["symbolic-ref", "--quiet", "--short", "HEAD"]);
  if (!share.remote) return own ?? "main";
  const followed = own && (await owner.ask(["config", "--get", `branch.${own}.merge`]));
  const usual = followed ?? (await owner.ask(["symbolic-ref", "--quiet", `refs/remotes/${share.remote}/HEAD`]));
  return usual?.replace("refs/heads/", "").replace(`refs/remotes/${share.remote}/`, "") ?? own ?? "main";
}

export interface Fetched {
  defaultBranch: string | undefined;
  base: string | undefined;
  /** The remote's tip of the Ticket's branch, or of the pull request that it was pointed to. */
  branch: string | undefined;
  /** The commit that a push would replace. */
  onRemote: string | undefined;
}

/** Brings the remote's base and the Ticket's branch into the daemon's repositories. */
export async function fetchRemote({ repository }: Site, remote: Remote, { useDefault = false } = {}): Promise<Fetched> {
  const { checkout, mirror } = repository;
  const { pull } = checkout;
  const branchRef = `refs/heads/${checkout.branch}`;
  const pullRef = `refs/pull/${pull?.number}/head`;
  const wanted = pull?.base ?? checkout.base;
  const { commits, defaultBranch } = await listRemote(repository, remote, [branchRef, pullRef, `refs/heads/${wanted}`]);
  const listed = commits.has(`refs/heads/${wanted}`) && (!useDefault || pull !== undefined);
  const name = listed ? wanted : defaultBranch;
  const base = name && (await mirror.update(`refs/heads/${name}`, remote));
  if (name && base) {
    checkout.base = name;
    await repository.setBase(base);
  }
  if (pull && !commits.has(pullRef)) throw new Error(`The remote has no pull request ${pull.number}.`);
  // The server's word that a branch is a pull request's is not enough to push to it.
  if (pull && !pull.fork && commits.get(pullRef) === commits.get(branchRef)) checkout.confirmed = true;
  const own = commits.has(branchRef) && (checkout.confirmed || isOwnBranch(checkout.branch));
  const tip = own ? branchRef : pull && pullRef;
  const branch = tip && (await repository.fetch(remote, tip, REMOTE_BRANCH));
  return { defaultBranch, base, branch, onRemote: own ? branch : undefined };
}

/** The workspace borrows the daemon's objects, so naming them is all that a fetch there takes. */
async function showRemoteRefs({ repository, inside }: Site): Promise<string[]> {
  const { base, branch } = repository.checkout;
  // A fork's branch may have the base's name.
  const refs = [
    [`origin/${base}`, await repository.commit(BASE)],
    [`origin/${branch === base ? "pull" : branch}`, await repository.commit(REMOTE_BRANCH)],
  ].filter(([, commit]) => commit);
  const input = refs.map(([name, commit]) => `update refs/remotes/${name} ${commit}\n`).join("");
  await inside.run("git update-ref --stdin", [], { input });
  return refs.map(([name, commit]) => `${name} is at ${commit?.slice(0, 10)}.`);
}

export async function sync(site: Site): Promise<string> {
  const { repository, share } = site;
  const { checkout } = repository;
  if (checkout.kind === "folder") {
    await repository.setBase(await repository.snapshot(await repository.commit(BASE)));
  } else {
    const remote = await remoteOf(repository.owner, share, site.token);
    if (remote) await fetchRemote(site, remote);
    else await repository.setBase(await repository.mirror.update(`refs/heads/${checkout.base}`));
    await provideLargeFiles(site, BASE, remote, []);
  }
  return [...(await showRemoteRefs(site)), "Your branch is unchanged: merge or rebase as needed."].join(" ");
}

/** Copies the ignored files that the owner listed. The daemon reads them; the writing is done confined. */
export async function copyFiles({ share, inside, repository: { checkout, owner } }: Site): Promise<void> {
  const script = `umask 077; mkdir -p "$(dirname "./$1")" .git/info; rm -f "./$1"; cat >"./$1"; echo "/$1" >>.git/info/exclude`;
  checkout.copied = [];
  for (const file of share.copy) {
    // A branch that the owner has checked out may have put a link of its own there. Git then no longer ignores it.
    if (!existsSync(join(share.path, file)) || !(await owner.ask(["check-ignore", "--", file]))) continue;
    checkout.copied.push(file);
    const input = readFileSync(join(share.path, file));
    checkout.hidden.push(...secretsIn(input));
    await inside.run(script, [file], { input });
  }
}
