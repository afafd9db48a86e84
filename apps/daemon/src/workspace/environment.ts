import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isOffLimits, privateFolder } from "../home/paths.ts";
import { placeholder } from "../home/secrets.ts";
import type { Confinement } from "../sandbox/confinement.ts";
import type { Toolchain } from "../sandbox/toolchain.ts";
import { realPath } from "../system/paths.ts";
import { which } from "../system/programs.ts";
import { AUTHOR } from "./git.ts";
import type { Grants } from "./grants.ts";
import type { Places, TicketRecord } from "./record.ts";
import { mirrorOf } from "./repository.ts";

/** Nothing may wait for a person who is not there. */
const UNATTENDED = {
  TERM: "dumb",
  NO_COLOR: "1",
  PAGER: "cat",
  GIT_PAGER: "cat",
  GH_PAGER: "cat",
  EDITOR: "true",
  VISUAL: "true",
  GIT_EDITOR: "true",
  GIT_TERMINAL_PROMPT: "0",
  PYTHONUNBUFFERED: "1",
  COREPACK_ENABLE_DOWNLOAD_PROMPT: "0",
  npm_config_update_notifier: "false",
};

/** The sandbox's "system" git settings, which a project's own may override. */
function gitSettings({ repositories }: Places, path: string | undefined): string {
  const file = join(privateFolder(repositories), ".gitconfig");
  const lfs = '[filter "lfs"]\nprocess = git-lfs filter-process\n[lfs]\nskipDownloadErrors = true\n';
  const identity = `[user]\nname = ${AUTHOR.name}\nemail = ${AUTHOR.email}\n`;
  if (!existsSync(file)) writeFileSync(file, identity + (which("git-lfs", path) ? lfs : ""));
  return file;
}

/** The walls of one Ticket's sandbox. Its home folder is its own, so its package caches can poison nobody's. */
export function confinementOf(
  ticket: { places: Places; record: TicketRecord; grants: Grants },
  toolchain: Toolchain,
  sandbox: Confinement["sandbox"],
): Confinement {
  const { places, record, grants } = ticket;
  const checkouts = record.checkouts.map((checkout) => privateFolder(places.checkout(checkout)));
  return {
    sandbox,
    write: [...checkouts, privateFolder(places.home)],
    read: [
      ...toolchain.folders,
      ...grants.folders.filter((folder) => !isOffLimits(realPath(folder))),
      privateFolder(places.repositories),
      ...record.checkouts.map(({ source }) => privateFolder(mirrorOf(source))),
    ],
    tmp: privateFolder(places.tmp),
    cwd: checkouts[0] ?? places.home,
    env: {
      ...toolchain.env,
      ...UNATTENDED,
      GIT_CONFIG_SYSTEM: gitSettings(places, toolchain.env.PATH),
      HOME: places.home,
      FARHAND_TICKET: record.ticket,
      ...grants.env,
      ...Object.fromEntries(grants.secrets.map(({ name }) => [name, placeholder(name)])),
    },
  };
}
