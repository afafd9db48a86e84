import { existsSync, readdirSync } from "node:fs";
import { findIdentity, spaceOf } from "../home/identity.ts";
import { paths } from "../home/paths.ts";
import { isInside, realPath } from "../system/paths.ts";
import { isOwnBranch } from "../workspace/branches.ts";
import { Git } from "../workspace/git.ts";
import { handOverLargeFiles } from "../workspace/large-files.ts";
import { type CheckoutRecord, Places } from "../workspace/record.ts";
import { BASE, Repository, WORK } from "../workspace/repository.ts";
import { say } from "./terminal.ts";

/** Reads only the daemon's own repository, so it needs no running daemon and runs nothing from a workspace. */
export async function fetch(ticket: string): Promise<void> {
  const places = placesOf(ticket);
  const here = realPath(".");
  if (isInside(paths.work, here)) throw new Error("Run this in your own checkout, not in a workspace.");
  const checkout = await matching(places.load().checkouts, here);
  const repository = new Repository(places, checkout);
  const head = existsSync(repository.path) ? await repository.commit(WORK) : undefined;
  if (!head)
    throw new Error(`${ticket} has handed nothing over yet. To see its work so far, run \`farhand attach ${ticket}\`.`);
  if (checkout.kind === "folder") return applyToFolder(repository, head);

  const git = new Git(here);
  // A pull request's branch is a person's, and may be here under its own name already.
  const branch = isOwnBranch(checkout.branch) ? checkout.branch : `farhand/${ticket.toLowerCase()}`;
  const shallow = existsSync(`${repository.path}/shallow`) ? ["--update-shallow"] : [];
  await git.run(["fetch", "--quiet", "--no-tags", ...shallow, "--", repository.path, WORK]);
  await handOverLargeFiles(repository, head, git);
  const local = await git.commit(`refs/heads/${branch}`);
  if (local && !(await git.isAncestor(local, head))) {
    throw new Error(
      `Your ${branch} has commits that the Ticket's lacks, so it is unchanged. The Ticket's work is FETCH_HEAD (${head.slice(0, 10)}).`,
    );
  }
  if (local !== head && (await git.ask(["symbolic-ref", "--quiet", "HEAD"])) === `refs/heads/${branch}`) {
    return say(`You are on ${branch}. To bring it up to date, run: git merge --ff-only FETCH_HEAD`);
  }
  if (local !== head) await git.run(["branch", "--force", "--no-track", branch, head]);
  const commits = await repository.list(["log", "--max-count=20", "--format=  %h %s", head, `^${BASE}`]);
  say(`Fetched ${branch}:`, ...commits, `To look at it: git switch ${branch}`);
}

function placesOf(ticket: string): Places {
  const identity = findIdentity();
  const spaces = identity ? [spaceOf(identity)] : existsSync(paths.tickets) ? readdirSync(paths.tickets) : [];
  const places = spaces
    .map((space) => new Places(space, ticket))
    .find((candidate) => candidate.load().checkouts.length > 0);
  if (!places)
    throw new Error(
      `${ticket} has not worked on this machine. Run this on the machine that \`farhand tickets\` names.`,
    );
  return places;
}

/** The Ticket's checkout that the current folder is, or is another clone or worktree of. */
async function matching(checkouts: CheckoutRecord[], here: string): Promise<CheckoutRecord> {
  const exact = checkouts.find(({ source }) => isInside(source, here));
  if (exact) return exact;
  for (const checkout of checkouts)
    if (checkout.ownerHead && (await new Git(here).commit(checkout.ownerHead))) return checkout;
  throw new Error(`Run this in ${checkouts.map(({ source }) => source).join(" or ")}.`);
}

const APPLIED = "refs/farhand/applied";

/** All or nothing: git applies no part of a patch unless the whole fits. */
async function applyToFolder(repository: Repository, head: string): Promise<void> {
  const { source } = repository.checkout;
  const applied = await repository.commit(APPLIED);
  if (applied === head) return say("The folder has these changes already.");
  const diff = ["diff", "--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/"];
  let problem = "";
  // What is new since the last fetch, or else, after a sync, all that differs from the folder as it was then.
  for (const range of [...(applied ? [`${applied}..${head}`] : []), `${BASE}...${head}`]) {
    const patch = await repository.attempt([...diff, "--binary", range], { maxBytes: 1024 ** 3 });
    if (patch.code !== 0) throw new Error(patch.stderr);
    if (patch.stdout.length === 0) return say("The Ticket changed nothing.");
    // Named outright, or git could take files that an earlier fetch brought for a repository, and obey its settings.
    const options = { input: patch.stdout, env: { GIT_DIR: repository.path, GIT_WORK_TREE: source } };
    const { code, stderr } = await new Git(source).attempt(
      ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"],
      options,
    );
    problem ||= stderr;
    if (code !== 0) continue;
    await repository.run(["update-ref", APPLIED, head]);
    return say(`Applied to ${source}:`, await repository.run([...diff, "--stat", range]));
  }
  throw new Error(
    `Nothing was changed, because files here have changed since the Ticket copied them. Ask it to sync.\n${problem}`,
  );
}
