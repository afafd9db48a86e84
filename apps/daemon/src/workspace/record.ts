import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Checkout, TicketId } from "@farhand/protocol";
import { z } from "zod";
import { paths } from "../home/paths.ts";
import { readStored, writeStored } from "../home/stored.ts";

/** Something beyond the policy that a Ticket would like. For `uncommitted`, the value is the share's name. */
export const Want = z.object({ kind: z.enum(["host", "port", "folder", "uncommitted"]), value: z.string() });
export type Want = z.infer<typeof Want>;

const CheckoutRecord = Checkout.extend({
  /** Its folder's name in the workspace. */
  folder: z.string(),
  /** The owner's checkout or folder. */
  source: z.string(),
  kind: z.enum(["git", "folder"]),
  /** The name of the branch that the work starts from. */
  base: z.string().default(""),
  /** Where the owner's checkout stood when the work began. */
  ownerHead: z.string().optional(),
  /** How far the workspace's copy has been made. */
  stage: z.enum(["absent", "files", "ready"]).default("absent"),
  /** What the Worker should know about how it was made. */
  notes: z.array(z.string()).default(() => []),
  /** Instruction files in subfolders that have not been shown yet. */
  unshown: z.array(z.string()).default(() => []),
  copied: z.array(z.string()).default(() => []),
  /** The secret values in the copied files. */
  hidden: z.array(z.object({ name: z.string(), value: z.string() })).default(() => []),
  /** The last commit that was handed over by a push. */
  delivered: z.string().optional(),
  /** The last commit that is known to be on the remote. */
  published: z.string().optional(),
  /** The state that was last unpacked here, as a `mark`, and the Assignment that brought it. */
  received: z.object({ mark: z.string(), assignment: z.int() }).optional(),
  /** Commits that this machine put on the remote. Only these may be pushed over. */
  own: z.array(z.string()).default(() => []),
  /** The remote confirmed that `branch` is the branch of `pull`. */
  confirmed: z.boolean().default(false),
});
export type CheckoutRecord = z.infer<typeof CheckoutRecord>;

const TicketRecord = z.object({
  ticket: z.string(),
  title: z.string().default(""),
  assignment: z.int().default(0),
  /** The highest Assignment that has ended. */
  ended: z.int().default(0),
  /** The last Assignment that was given its guidance. */
  guided: z.int().default(0),
  /** The size of a workspace that was kept, when it was kept. */
  bytes: z.int().optional(),
  untrusted: z.boolean().default(false),
  /** The owner's answers that hold for this Ticket alone. */
  granted: z.array(Want).default(() => []),
  denied: z.array(Want).default(() => []),
  checkouts: z.array(CheckoutRecord).default(() => []),
});
export type TicketRecord = z.infer<typeof TicketRecord>;

export function newCheckout(fields: z.input<typeof CheckoutRecord>): CheckoutRecord {
  return CheckoutRecord.parse(fields);
}

/** Where one Ticket's things are. The sandbox can write under `work`, and nowhere under `private`. */
export class Places {
  readonly work: string;
  readonly home: string;
  readonly tmp: string;
  readonly private: string;
  readonly repositories: string;

  constructor(
    space: string,
    readonly ticket: string,
  ) {
    this.work = join(paths.work, space, ticket);
    this.home = join(this.work, ".home");
    this.tmp = join(this.work, ".tmp");
    this.private = join(paths.tickets, space, ticket);
    this.repositories = join(this.private, "repositories");
  }

  checkout({ folder }: CheckoutRecord): string {
    return join(this.work, folder);
  }

  load(): TicketRecord {
    return readStored(join(this.private, "record.json"), TicketRecord) ?? TicketRecord.parse({ ticket: this.ticket });
  }

  save(record: TicketRecord): void {
    writeStored(join(this.private, "record.json"), record);
  }
}

/** The Tickets that have a workspace on disk. */
export function workspacesIn(space: string): Places[] {
  const folder = join(paths.work, space);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => TicketId.safeParse(name).success).map((ticket) => new Places(space, ticket));
}

export function sameWant(a: Want, b: Want): boolean {
  return a.kind === b.kind && a.value === b.value;
}
