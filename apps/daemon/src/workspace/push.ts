import type { Action, CallResult, Pushed } from "@farhand/protocol";
import { messageOf } from "../system/errors.ts";
import { isOwnBranch } from "./branches.ts";
import { type Fetched, fetchRemote, type Site } from "./checkout.ts";
import { collectLargeFiles } from "./large-files.ts";
import { type Remote, remoteOf } from "./remote.ts";
import { BASE, WORK } from "./repository.ts";

type Push = Extract<Action, { tool: "push" }>;

const CI_FILES =
  /^(\.github\/(workflows|actions)\/|\.(circleci|buildkite|ci|gitlab|woodpecker|tekton)\/|\.(gitea|forgejo)\/workflows\/|(\.gitlab-ci|\.travis|\.drone|\.woodpecker|\.cirrus|\.?appveyor|azure-pipelines|bitbucket-pipelines|cloudbuild)\.ya?ml$|Jenkinsfile)/i;

const COMMIT = `
if [ -n "$(git ls-files --unmerged)" ] || [ -d .git/rebase-merge ] || [ -d .git/rebase-apply ]; then
  echo 'A merge or rebase is unfinished. Finish or abort it first.' >&2; exit 1
fi
git add --all
if [ -f .git/MERGE_HEAD ] || ! git diff --cached --quiet; then git commit --quiet --no-verify --no-gpg-sign --file=-; fi`;

/** Commits what is uncommitted, keeps the branch, and pushes it from the daemon's own repository. */
export async function push(site: Site, action: Push, save: () => void): Promise<CallResult> {
  const { repository, inside, share } = site;
  const { checkout } = repository;
  await inside.run(COMMIT, [], { input: action.message.trim() || "Work in progress" });
  const head = await inside.export(repository, "HEAD", WORK);
  const largeFiles = await collectLargeFiles(site, head, [head, `^${BASE}`]);
  checkout.delivered = head;
  save();

  const remote = action.remote ? await remoteOf(repository.owner, share, site.token) : undefined;
  if (action.remote && !remote)
    throw new Error(`${share.name} has no remote. The commits are kept for \`farhand fetch\`.`);
  try {
    const fetched = remote && (await fetchRemote(site, remote));
    const commits = Number(await repository.run(["rev-list", "--count", head, `^${BASE}`]));
    const pushed: Pushed = { head, base: checkout.base, commits };
    const summary = `${commits} commit${commits === 1 ? "" : "s"} on ${checkout.branch}`;
    if (commits === 0) return { status: "done", text: `Nothing differs from ${checkout.base}.`, pushed };
    if (!remote || !fetched) return { status: "done", text: `Kept ${summary}.`, pushed };

    checkBranch(site, fetched);
    if (fetched.onRemote !== head) {
      const added = await newCommits(site, head, fetched);
      const needsApproval = action.approved === head ? undefined : await risk(site, action, added);
      if (needsApproval)
        return { status: "done", text: `Not pushed: ${needsApproval}`, pushed: { ...pushed, needsApproval } };
      checkout.own = [...new Set([...checkout.own, ...added])];
      save();
      await send(site, remote, { head, largeFiles, expected: fetched.onRemote });
    }
    checkout.published = head;
    save();
    return { status: "done", text: `Pushed ${summary}.`, pushed };
  } catch (error) {
    throw new Error(`Not pushed, and the commits are kept. ${messageOf(error)}`);
  }
}

function checkBranch({ repository: { checkout } }: Site, { defaultBranch }: Fetched): void {
  const { branch, base, pull, confirmed } = checkout;
  if (pull?.fork && !isOwnBranch(branch)) throw new Error("This machine does not push to a fork's branch.");
  if (branch === defaultBranch || branch === base) throw new Error(`This machine never pushes to ${branch}.`);
  if (!isOwnBranch(branch) && !confirmed)
    throw new Error(`${branch} is not the branch of pull request ${pull?.number}.`);
}

/** The commits that the push would add. It may replace only commits that this machine put there. */
async function newCommits({ repository }: Site, head: string, { onRemote }: Fetched): Promise<string[]> {
  const { checkout } = repository;
  const dropped = onRemote ? await repository.list(["rev-list", onRemote, `^${head}`]) : [];
  if (dropped.some((commit) => !checkout.own.includes(commit))) {
    throw new Error(
      `Someone else has pushed to ${checkout.branch}. Sync, then merge origin/${checkout.branch} or rebase onto it.`,
    );
  }
  return repository.list(["rev-list", head, `^${BASE}`, ...(onRemote ? [`^${onRemote}`] : [])]);
}

/** Why a Member must approve this push, if one must. */
async function risk({ repository }: Site, { guard }: Push, added: string[]): Promise<string | undefined> {
  if (repository.checkout.pull?.fork) return "it holds a fork's commits.";
  // --cc shows what a merge changes by itself, and not what it brings in from the base.
  const show = ["diff-tree", "--stdin", "--no-commit-id", "--root", "--cc", "-r", "--name-only", "--no-renames", "-z"];
  const files = await repository.list(show, { input: added.map((commit) => `${commit}\n`).join("") });
  const ci = [...new Set(files.filter((file) => CI_FILES.test(file)))];
  if (ci.length > 0) return `it changes CI files (${ci.slice(0, 5).join(", ")}).`;
  const { ownerHead } = repository.checkout;
  const unpushed = new Set(ownerHead ? await repository.list(["rev-list", ownerHead, `^${BASE}`]) : []);
  if (added.some((commit) => unpushed.has(commit)))
    return "it holds commits from the owner's checkout that were never pushed.";
  return guard === "always" ? "it answers an outsider, and no Member asked for it." : undefined;
}

async function send(
  { repository }: Site,
  { url, env }: Remote,
  what: { head: string; largeFiles: string[]; expected: string | undefined },
): Promise<void> {
  const ref = `refs/heads/${repository.checkout.branch}`;
  if (what.largeFiles.length > 0)
    await repository.run(["lfs", "push", "--object-id", url, ...what.largeFiles], { env });
  const flags = ["--quiet", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
  // The lease fails the push if the branch has moved since it was looked at.
  await repository.run(
    ["push", ...flags, `--force-with-lease=${ref}:${what.expected ?? ""}`, "--", url, `${what.head}:${ref}`],
    { env },
  );
}
