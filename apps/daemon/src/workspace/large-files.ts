import { createHash } from "node:crypto";
import { constants, existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { messageOf } from "../system/errors.ts";
import type { Site } from "./checkout.ts";
import type { Git } from "./git.ts";
import type { Remote } from "./remote.ts";
import type { Repository } from "./repository.ts";

// Git LFS. A workspace finds large files beside the object folders that it borrows, so it needs no network for them.

const POINTER = /^\+?oid sha256:([0-9a-f]{64})$/;
const MAX_NEW_FILE_BYTES = 100 * 1024 * 1024;

function objectPath(gitFolder: string, oid: string): string {
  return join(gitFolder, "lfs", "objects", oid.slice(0, 2), oid.slice(2, 4), oid);
}

function held({ path, mirror }: Repository, oid: string): string | undefined {
  return [path, mirror.path].map((folder) => objectPath(folder, oid)).find((file) => existsSync(file));
}

async function usesLfs(git: Git, commit: string): Promise<boolean> {
  return /filter=lfs/.test((await git.ask(["cat-file", "blob", `${commit}:.gitattributes`])) ?? "");
}

async function oidsAt(git: Git, commit: string): Promise<string[]> {
  return (await git.list(["lfs", "ls-files", "--long", commit])).map((line) => line.slice(0, 64));
}

async function copyObject(from: string, to: string): Promise<void> {
  mkdirSync(dirname(to), { recursive: true });
  const temporary = `${to}.${crypto.randomUUID()}`;
  await copyFile(from, temporary, constants.COPYFILE_FICLONE);
  renameSync(temporary, to);
}

function gitFolderOf(git: Git): Promise<string> {
  return git.run(["rev-parse", "--path-format=absolute", "--git-common-dir"]);
}

/** Gathers a commit's large files: from the owner's checkout where it has them, else from the remote. */
export async function provideLargeFiles(
  { repository }: Site,
  commit: string,
  remote: Remote | undefined,
  notes: string[],
): Promise<void> {
  if (repository.checkout.kind !== "git" || !(await usesLfs(repository, commit))) return;
  try {
    const owners = await gitFolderOf(repository.owner);
    let missing = false;
    for (const oid of await oidsAt(repository, commit)) {
      if (held(repository, oid)) continue;
      if (existsSync(objectPath(owners, oid)))
        await copyObject(objectPath(owners, oid), objectPath(repository.mirror.path, oid));
      else missing = true;
    }
    if (missing && !remote) throw new Error("the owner's checkout lacks them.");
    if (missing && remote) await repository.run(["lfs", "fetch", remote.url, commit], { env: remote.env });
  } catch (error) {
    notes.push(`Some Git LFS files are only pointers: ${messageOf(error)}`);
  }
}

/** Takes the large files that the Ticket's commits add out of the workspace. Returns their ids. */
export async function collectLargeFiles(
  { repository, inside }: Site,
  head: string,
  range: string[],
): Promise<string[]> {
  if (!(await usesLfs(repository, head))) return [];
  const changes = ["log", "--patch", "--format=", "--no-ext-diff", "--no-textconv", "-G^oid sha256:", ...range];
  const added = (await repository.list(changes)).filter((line) => line.startsWith("+"));
  const oids = [...new Set(added.flatMap((line) => POINTER.exec(line)?.[1] ?? []))];
  for (const oid of oids.filter((oid) => !held(repository, oid))) {
    const { stdout } = await inside.attempt('cat "$1"', [objectPath(".git", oid)], { maxBytes: MAX_NEW_FILE_BYTES });
    if (createHash("sha256").update(stdout).digest("hex") !== oid) {
      throw new Error(`The Git LFS object ${oid.slice(0, 10)} is missing, damaged or over 100 MB.`);
    }
    const file = objectPath(repository.path, oid);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, stdout);
    renameSync(`${file}.new`, file);
  }
  return oids;
}

/** For `farhand fetch`: gives a checkout the large files of the Ticket's branch. */
export async function handOverLargeFiles(repository: Repository, head: string, checkout: Git): Promise<void> {
  if (!(await usesLfs(repository, head))) return;
  const folder = await gitFolderOf(checkout);
  for (const oid of await oidsAt(repository, head).catch(() => [])) {
    const file = held(repository, oid);
    if (file && !existsSync(objectPath(folder, oid))) await copyObject(file, objectPath(folder, oid));
  }
}
