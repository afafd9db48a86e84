import { dirname } from "node:path";
import type { Grants } from "./grants.ts";
import type { CheckoutRecord } from "./record.ts";
import { BASE, type Repository } from "./repository.ts";

// Instructions are read from the base commit, in the daemon's repository. So neither a pull request nor a Worker can
// write them, and a link cannot lead out of the repository.

const NAMES = ["AGENTS.md", "CLAUDE.md"];
const SKILL = /^\.(agents|claude)\/skills\/[^/]+\/SKILL\.md$/;
const MAX_FILE_CHARACTERS = 32_000;
const MAX_SKILLS = 50;

async function readAtBase(repository: Repository, path: string): Promise<string> {
  const options = { input: `${BASE}:${path}\n`, maxBytes: 1024 * 1024 };
  const { stdout } = await repository.attempt(["cat-file", "--batch", "--follow-symlinks"], options);
  const start = stdout.indexOf("\n") + 1;
  if (!/^\w+ blob /.test(stdout.subarray(0, start).toString())) return "";
  const text = new TextDecoder().decode(stdout.subarray(start)).replaceAll("\r\n", "\n").trim();
  return text.length > MAX_FILE_CHARACTERS
    ? `${text.slice(0, MAX_FILE_CHARACTERS)}\n[… read the file for the rest]`
    : text;
}

async function instructions(repository: Repository, path: string, shownAs: string): Promise<string[]> {
  const text = await readAtBase(repository, path);
  return text ? [`## ${shownAs}\n${text}`] : [];
}

async function skill(repository: Repository, path: string, prefix: string): Promise<string> {
  const front = /^---\n(.*?)\n---/s.exec(await readAtBase(repository, path))?.[1] ?? "";
  const { parse } = await import("yaml");
  try {
    return `- ${prefix}${path}: ${String(parse(front, { logLevel: "error" }).description ?? "")
      .trim()
      .slice(0, 1024)}`;
  } catch {
    return `- ${prefix}${path}`;
  }
}

/** A repository's top instructions and skills. Notes in the record which nested instructions remain to be shown. */
export async function repositoryGuidance(repository: Repository, prefix: string): Promise<string[]> {
  const files = await repository.list(["ls-tree", "-r", "--name-only", "-z", BASE]);
  const byFolder = new Map<string, string>();
  for (const name of NAMES.toReversed()) {
    for (const file of files) if (file === name || file.endsWith(`/${name}`)) byFolder.set(dirname(file), file);
  }
  const top = byFolder.get(".");
  byFolder.delete(".");
  repository.checkout.unshown = [...byFolder.values()].sort((a, b) => a.length - b.length);
  const skills: string[] = [];
  for (const path of files.filter((file) => SKILL.test(file)).slice(0, MAX_SKILLS))
    skills.push(await skill(repository, path, prefix));
  return [
    ...(top ? await instructions(repository, top, prefix + top) : []),
    ...(skills.length > 0 ? [`## Skills (read one when it fits the task)\n${skills.join("\n")}`] : []),
  ];
}

/** The unshown instruction files of the folders that a path or a command names. */
export function touchedInstructions({ unshown }: CheckoutRecord, mention: string): string[] {
  const words = `/${mention.replace(/[\s"'=;&|()<>]+/g, "/")}/`;
  return unshown.filter((file) => words.includes(`/${dirname(file).replace(/\s+/g, "/")}/`));
}

export async function nestedGuidance(repository: Repository, files: string[], prefix: string): Promise<string[]> {
  const { checkout } = repository;
  checkout.unshown = checkout.unshown.filter((file) => !files.includes(file));
  return (await Promise.all(files.map((file) => instructions(repository, file, prefix + file)))).flat();
}

export function describeCheckout(
  { repository, branch, base, kind, notes, copied }: CheckoutRecord,
  path: string,
): string {
  const what =
    kind === "git"
      ? `${repository}, on branch ${branch}; its base is origin/${base}.`
      : `a copy of the shared folder ${repository}, tracked with git so that your changes can be handed back.`;
  const files = copied.length > 0 ? [`Copied in: ${copied.join(", ")}.`] : [];
  return [`${path} is ${what}`, ...files, ...notes].join(" ");
}

export function describeGrants(grants: Grants): string[] {
  const list = (label: string, items: unknown[]): string[] =>
    items.length > 0 ? [`${label}: ${items.join(", ")}.`] : [];
  return [
    `This is ${process.platform === "darwin" ? "macOS" : "Linux"} on ${process.arch}. Each command gets a fresh bash, in the first folder above.`,
    "A sandbox lets you write only there, in ~ and in $TMPDIR. git has no remote here: use your tools to sync and push.",
    ...list("Hosts you can reach (others need the owner's approval)", grants.hosts),
    ...list("Open ports on localhost", grants.ports),
    ...list("Folders you can read", grants.folders),
    ...list(
      "Services",
      grants.services.map(({ name, service }) => [name, ...Object.keys(service.env).map((key) => `$${key}`)].join(" ")),
    ),
    ...list(
      "Secrets, as placeholders that work only in that header",
      grants.secrets.map(({ name, header, host }) => `$${name} (${header} to ${host})`),
    ),
    ...list("MCP servers", Object.keys(grants.mcp)),
    ...(grants.withheld
      ? ["Secrets, copied files, ports and services are withheld, because this work involves outsiders' text or code."]
      : []),
  ];
}
