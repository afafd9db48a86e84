import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Call, CallResult } from "@farhand/protocol";
import { messageOf } from "../system/errors.ts";
import { attempt, diskUse, shellQuote } from "../system/programs.ts";
import { ignore } from "../system/streams.ts";
import { hasUnpublishedCommits, hasUnsavedWork, pack, rescueCommits, unpack } from "./changes.ts";
import { checkOut, copyFiles, type Site, sync } from "./checkout.ts";
import {
  describeCheckout,
  describeGrants,
  nestedGuidance,
  repositoryGuidance,
  touchedInstructions,
} from "./guidance.ts";
import { Job } from "./job.ts";
import { type Places, sameWant, type Want } from "./record.ts";
import type { Workspace } from "./workspace.ts";

const SETUP_SECONDS = 600;
const UNTRACKED = "git ls-files -z --others --exclude-standard --directory --no-empty-directory";
export const SETUP_FAILED = "Set-up failed";

/** Whether `prepare` has anything to do. */
export function needsPreparing({ record, grants }: Workspace): boolean {
  const unfinished = record.checkouts.some(
    ({ stage, copied }) => stage !== "ready" || (grants.withheld && copied.length > 0),
  );
  return unfinished || record.guided < record.assignment;
}

/** Makes what is missing of the workspace. Returns the guidance, if the Worker is due any. */
export async function prepare(workspace: Workspace, call: Call, signal: AbortSignal): Promise<string | undefined> {
  const { record, runtime } = workspace;
  const due = record.guided < record.assignment || record.checkouts.some(({ stage }) => stage !== "ready");
  const sites = await Promise.all(
    record.checkouts.map(({ repository }) => workspace.site(repository, call.tokens, signal)),
  );
  await withdrawCopies(workspace, sites);
  if (!due) return undefined;
  const uncommitted = sites.map((site) => startsUncommitted(workspace, site, call));

  signal.throwIfAborted();
  // The sandbox starts while the files are being written.
  runtime.sandbox().catch(ignore);
  for (const [index, site] of sites.entries()) {
    const { checkout } = site.repository;
    if (checkout.stage === "absent") {
      const start = { uncommitted: uncommitted[index] === true, continued: record.assignment > 1 };
      checkout.notes = await checkOut(site, start).catch((error) => {
        throw signal.aborted
          ? error
          : new Error(`The workspace for ${checkout.repository} could not be made. ${messageOf(error)}`);
      });
      if (!workspace.grants.withheld) await copyFiles(site);
      checkout.stage = "files";
      workspace.save();
    } else if (checkout.stage === "ready" && record.guided > 0 && record.guided < record.assignment) {
      const synced = site.token ? await sync(site).catch(messageOf) : "";
      checkout.notes = [`It is as the last Assignment on this machine left it. ${synced}`.trim()];
    }
    const bundle = call.bundles?.[checkout.repository];
    if (bundle && checkout.received?.assignment !== record.assignment) {
      const failed = (error: unknown): string =>
        `Your unpushed work could not be carried over from the last machine: ${messageOf(error)}`;
      checkout.notes = [await unpack(site, bundle, record.assignment).catch(failed)];
      workspace.save();
    }
  }
  for (const site of sites.filter(({ repository }) => repository.checkout.stage === "files")) {
    signal.throwIfAborted();
    if (site.share.setup) site.repository.checkout.notes.push(await setUp(workspace, site, site.share.setup));
    signal.throwIfAborted();
    site.repository.checkout.stage = "ready";
    // Were this Call to be lost in a crash, the next one would bring the guidance.
    record.guided = 0;
    workspace.save();
  }

  const layout = record.checkouts.map((checkout) => describeCheckout(checkout, workspace.places.checkout(checkout)));
  const sections = await Promise.all(
    sites.map(({ repository }) => repositoryGuidance(repository, workspace.prefix(repository.checkout))),
  );
  return [["## Workspace", ...layout, ...describeGrants(workspace.grants)].join("\n"), ...sections.flat()].join("\n\n");
}

/** The instructions of the folders that a Call is the first to touch. */
export async function guidanceOnTouch(workspace: Workspace, mention: string): Promise<string[]> {
  const sections: string[] = [];
  for (const checkout of workspace.record.checkouts) {
    const files = checkout.unshown.length > 0 ? touchedInstructions(checkout, mention) : [];
    if (files.length > 0)
      sections.push(...(await nestedGuidance(workspace.repository(checkout), files, workspace.prefix(checkout))));
  }
  return sections;
}

/** Uncommitted files were never shared, so the server's word is not enough: the owner says so on the machine. */
function startsUncommitted({ record, runtime }: Workspace, { share, repository }: Site, call: Call): boolean {
  if (
    !call.workspace.uncommitted ||
    share.kind !== "git" ||
    repository.checkout.stage !== "absent" ||
    record.assignment > 1
  )
    return false;
  const want: Want = { kind: "uncommitted", value: share.name };
  if (share.uncommitted || record.granted.some((granted) => sameWant(granted, want))) return true;
  if (record.denied.some((denied) => sameWant(denied, want))) return false;
  throw new Error(`Nothing was run: starting from uncommitted changes needs approval. ${runtime.request(want)}`);
}

async function withdrawCopies(workspace: Workspace, sites: Site[]): Promise<void> {
  for (const {
    repository: { checkout },
    inside,
  } of workspace.grants.withheld ? sites : []) {
    if (checkout.copied.length === 0) continue;
    await workspace.runtime.stop();
    await inside.run('rm -rf -- "$@"', checkout.copied);
    workspace.runtime.remark(`Removed ${checkout.copied.join(", ")}: this work now involves outsiders' text or code.`);
    checkout.copied = [];
    workspace.save();
  }
}

async function setUp(workspace: Workspace, { inside }: Site, command: string): Promise<string> {
  const sandbox = await workspace.runtime.sandbox();
  const untracked = async (): Promise<string[]> =>
    (await inside.run(UNTRACKED).catch(() => "")).split("\0").filter(Boolean);
  const before = new Set(await untracked());
  const script = `cd ${shellQuote(inside.confinement.cwd)} || exit\n${command}`;
  const { text, exitCode } = await new Job(sandbox, { job: randomUUID(), command: script }, SETUP_SECONDS).result;
  // What it installed is not the Ticket's work, even where the repository forgot to ignore it.
  const made = (await untracked()).filter((path) => !before.has(path));
  const input = made.map((path) => `/${path.replace(/[\\*?[ ]/g, "\\$&")}\n`).join("");
  if (input) await inside.run("mkdir -p .git/info; cat >>.git/info/exclude", [], { input });
  return exitCode === 0
    ? `Set-up (\`${command}\`) succeeded.`
    : `${SETUP_FAILED} (\`${command}\`):\n${text.slice(-2000)}\n`;
}

/** After an Assignment: deletes the workspace, unless it holds work that exists nowhere else. */
export async function tidy(workspace: Workspace, moving = false): Promise<CallResult> {
  const { record, places } = workspace;
  await rm(join(places.private, "services"), { recursive: true, force: true }).catch(ignore);
  const bundles: Record<string, string> = {};
  let keep = false;
  let clean = true;
  for (const checkout of record.checkouts.filter(({ stage }) => stage !== "absent")) {
    const [repository, inside] = [workspace.repository(checkout), await workspace.inside(checkout)];
    // What cannot be packed stays here, and the Ticket goes on from its last push.
    const bundle =
      moving && workspace.shared && (await pack({ repository, inside }, record.checkouts.length).catch(ignore));
    if (bundle) bundles[checkout.repository] = bundle;
    if (await hasUnsavedWork(repository, inside)) {
      keep = true;
      await rescueCommits(repository, inside).catch(ignore);
    }
    if (keep || (await hasUnpublishedCommits(repository))) clean = false;
  }
  if (keep) {
    record.bytes = await diskUse(places.work);
    workspace.save();
  } else if (existsSync(places.work)) await removeWorkspace(places, record);
  const text = keep ? "Ended. The workspace is kept, because it holds work that exists nowhere else." : "Ended.";
  return { status: "done", text, clean, ...(moving && { bundles }) };
}

/** Only once nothing runs in it: no link can then appear while it is walked. */
export async function removeWorkspace(places: Places, record: Workspace["record"]): Promise<void> {
  for (const checkout of record.checkouts)
    Object.assign(checkout, { stage: "absent", copied: [], hidden: [], received: undefined });
  places.save(record);
  const remove = ["rm", "-rf", "--", places.work];
  if ((await attempt(remove)).code === 0) return;
  // Some package caches are made read-only.
  await attempt(["chmod", "-R", "u+rwX", places.work]);
  await attempt(remove);
}
