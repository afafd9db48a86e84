import type { Site } from "./checkout.ts";
import { CURRENT_TREE, type Inside } from "./inside.ts";
import { BASE, type Repository, WORK } from "./repository.ts";

// A Ticket's work as a whole: shown as a diff, carried to another machine, or judged safe to delete.

const MAX_DIFF_BYTES = 1024 * 1024;
/** Encoded twice, this still fits a frame. */
const MAX_BUNDLE_BYTES = 8 * 1024 * 1024;
const DIFF = ["diff", "--no-color", "--no-ext-diff", "--no-textconv"];

/** From the workspace while there is one, and from the kept branch afterwards. */
export async function diff(repository: Repository, inside: Inside | undefined, prefix: string): Promise<string> {
  const base = await repository.commit(BASE);
  if (!base) return "";
  const flags = [...DIFF, `--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
  const options = { maxBytes: MAX_DIFF_BYTES, timeoutMs: 60_000 };
  const script = `${CURRENT_TREE}\nbase=$(git merge-base "$1" HEAD || echo "$1"); shift; git "$@" "$base" "$tree"`;
  const { code, stdout, stderr, overflowed } = inside
    ? await inside.attempt(script, [base, ...flags], options)
    : await repository.attempt([...flags, `${BASE}...${(await repository.commit(WORK)) ?? BASE}`], options);
  if (!overflowed && code !== 0) throw new Error(stderr);
  const text = stdout.subarray(0, MAX_DIFF_BYTES).toString();
  return overflowed ? `${text.slice(0, text.lastIndexOf("\n") + 1)}[… cut at 1 MB …]\n` : text;
}

/** The bundle's last commit holds the uncommitted files, and its parent is the branch. */
const PACK = `${CURRENT_TREE}
git update-ref refs/farhand/moving "$(git commit-tree --no-gpg-sign -p HEAD -m 'Uncommitted work' "$tree")"
git bundle create --quiet - refs/farhand/moving "^$1"
git update-ref -d refs/farhand/moving`;

/** What was here before is set aside, unless it is only what the last `unpack` brought. */
const UNPACK = `${CURRENT_TREE}
bundle=$(mktemp); cat >"$bundle"
git fetch --quiet --no-tags "$bundle" refs/farhand/moving; rm "$bundle"
moved=$(git rev-parse FETCH_HEAD)
if [ "$(git rev-parse HEAD) $tree" = "$2" ]; then git add --all; else
  git stash push --quiet --include-untracked --message 'Left on this machine'
  git merge-base --is-ancestor HEAD "$moved" || git merge-base --is-ancestor HEAD "$1" || git branch "left-$(git rev-parse --short HEAD)" || true
fi
git reset --quiet --hard "$moved"
git reset --quiet "$moved^"`;

/** A git bundle, in base64, of the commits and the uncommitted files. It may take one `parts`th of a frame. */
export async function pack({ repository, inside }: Pick<Site, "repository" | "inside">, parts = 1): Promise<string> {
  const base = await repository.run(["rev-parse", BASE]);
  const { code, stdout, stderr, overflowed } = await inside.attempt(PACK, [base], {
    maxBytes: MAX_BUNDLE_BYTES / parts,
  });
  if (overflowed) throw new Error("The changes are over 8 MB, too much to carry to another machine.");
  if (code !== 0) throw new Error(stderr);
  return stdout.toString("base64");
}

export async function unpack({ repository, inside }: Site, bundle: string, assignment: number): Promise<string> {
  const { checkout } = repository;
  const args = [await repository.run(["rev-parse", BASE]), checkout.received?.mark ?? ""];
  await inside.run(UNPACK, args, { input: Buffer.from(bundle, "base64") });
  checkout.received = { mark: await mark(inside), assignment };
  return "Your commits and uncommitted files were carried over from the last machine; ignored files were not.";
}

const CHANGED_FILES = "git status --porcelain --untracked-files=normal --ignore-submodules=none";
/** On any branch or stash, and in any submodule or nested repository: a push carries only the ids of those. */
const OWN_COMMITS = `
own() { git rev-list --max-count=1 HEAD --exclude='refs/remotes/*' --exclude='refs/tags/*' --all --not --remotes "$@"; }
own "$@"
git -c core.quotePath=false ls-files --stage | grep '^160000' | cut -f2 | while IFS= read -r path; do
  [ ! -e "./$path/.git" ] || (cd "./$path"; own)
done`;

/** Whether the checkout has changed files or commits that exist only there. */
export async function hasUnsavedWork(
  { checkout: { delivered, received } }: Repository,
  inside: Inside,
): Promise<boolean> {
  // An untouched copy of another machine's work is still on that machine.
  const copy =
    received && received.mark === (await mark(inside).catch(() => "")) ? received.mark.split(" ")[0] : undefined;
  const known = [delivered, copy].filter((commit) => commit !== undefined);
  const { code, stdout } = await inside.attempt(copy ? OWN_COMMITS : `${CHANGED_FILES}\n${OWN_COMMITS}`, known, {
    timeoutMs: 60_000,
  });
  // If it cannot be told, there might be.
  return code !== 0 || stdout.length > 0;
}

/** Whether the branch that is kept for `farhand fetch` holds commits that the remote lacks. */
export async function hasUnpublishedCommits(repository: Repository): Promise<boolean> {
  const kept = await repository.commit(WORK);
  return kept !== undefined && kept !== repository.checkout.published && !(await repository.isAncestor(kept, BASE));
}

/** Lets `farhand fetch` find commits that were never pushed, if they add to what it would find otherwise. */
export async function rescueCommits(repository: Repository, inside: Inside): Promise<void> {
  const head = await inside.export(repository, "HEAD", "refs/farhand/rescued");
  const kept = await repository.commit(WORK);
  const adds = kept ? await repository.isAncestor(kept, head) : !(await repository.isAncestor(head, BASE));
  if (adds) await repository.run(["update-ref", WORK, head]);
}

/** A mark of the checkout's present state, for `changesSince`. */
export function mark(inside: Inside): Promise<string> {
  return inside.run(`${CURRENT_TREE}\necho "$(git rev-parse HEAD) $tree"`);
}

export function changesSince(inside: Inside, marked: string): Promise<string> {
  const script = `${CURRENT_TREE}
git log --no-color --max-count=20 --format='Commit %h: %s' "$1..HEAD"
git diff --no-color --stat=100 --stat-count=40 "$2" "$tree"
git ${DIFF.join(" ")} "$2" "$tree" | head -c 6000`;
  return inside.run(script, marked.split(" ").slice(0, 2));
}
