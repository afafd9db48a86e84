import { z } from "zod";

export const TicketId = z.string().regex(/^T\d{1,15}$/);

/** A share as one Ticket uses it. */
export const Checkout = z.object({
  /** The share's name, as the Endpoint announced it. */
  repository: z.string(),
  /** The only branch that the Ticket may push. */
  branch: z.string(),
  /** Set when a Member pointed the Ticket at an existing pull request. */
  pull: z.object({ number: z.int().positive(), base: z.string(), fork: z.boolean() }).optional(),
});
export type Checkout = z.infer<typeof Checkout>;

/** What a Call runs in. The daemon makes the workspace when the first Call needs it. */
export const Workspace = z.object({
  ticket: TicketId,
  /** Rises with each Assignment. Once one has ended, Calls that name it or an earlier one are refused. */
  assignment: z.int().positive(),
  title: z.string(),
  /** The Member whose request started the work; null when a rule started it. */
  asker: z.object({ id: z.string(), name: z.string() }).nullable(),
  /** Commands start in the first. */
  checkouts: z.array(Checkout).min(1).max(8),
  /** Start from the owner's uncommitted changes. */
  uncommitted: z.boolean(),
  /** The Ticket has read outsiders' text or code. Never goes back to false. */
  untrusted: z.boolean(),
});
export type Workspace = z.infer<typeof Workspace>;

const job = z.uuid();
const Bundles = z.record(z.string(), z.base64());

export const Action = z.discriminatedUnion("tool", [
  z.object({
    tool: z.literal("shell"),
    command: z.string(),
    timeoutSeconds: z.int().positive().optional(),
    terminal: z.boolean().optional(),
    /** A person's terminal in the console, if local policy allows it: `running` at once, and output left raw. */
    console: z.boolean().optional(),
  }),
  z.object({
    tool: z.literal("read"),
    path: z.string(),
    offset: z.int().positive().optional(),
    limit: z.int().positive().optional(),
  }),
  z.object({
    tool: z.literal("write"),
    path: z.string(),
    content: z.string(),
    encoding: z.literal("base64").optional(),
  }),
  z.object({ tool: z.literal("edit"), path: z.string(), oldText: z.string(), newText: z.string() }),
  /** A job is named by the id of the shell Call that started it. */
  z.object({ tool: z.literal("job_output"), job, offset: z.int().nonnegative().optional() }),
  z.object({ tool: z.literal("job_input"), job, text: z.string() }),
  z.object({ tool: z.literal("job_stop"), job }),
  /** Brings the remote's base branch and the Ticket's branch into the workspace as `origin/…`. */
  z.object({ tool: z.literal("sync"), repository: z.string() }),
  /** Commits what is uncommitted, keeps the branch for `farhand fetch`, and pushes it if `remote`. */
  z.object({
    tool: z.literal("push"),
    repository: z.string(),
    message: z.string(),
    remote: z.boolean(),
    /** When a push needs a Member's approval: always, or only if it changes CI files or holds a fork's commits. */
    guard: z.enum(["always", "risky"]),
    /** The commit that a Member approved. */
    approved: z.string().optional(),
  }),
  /** Asks the machine's owner for a host, a loopback port or a folder to read. The answer comes as a `notice`. */
  z.object({
    tool: z.literal("request_access"),
    kind: z.enum(["host", "port", "folder"]),
    value: z.string().max(500),
  }),
  /** Calls a tool of a stdio MCP server that the local policy names. With no `name`, lists the server's tools. */
  z.object({
    tool: z.literal("mcp"),
    server: z.string(),
    name: z.string().optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
  }),
  /** To run a command elsewhere: the Ticket's commits and uncommitted work, as the result's `bundle`. */
  z.object({ tool: z.literal("pack"), repository: z.string() }),
  z.object({ tool: z.literal("unpack"), repository: z.string(), bundle: z.base64() }),
  /** The Ticket's changes against its base, committed or not, as a unified diff. */
  z.object({ tool: z.literal("diff") }),
  /** Ends the Assignment: stops its processes and services, and tidies up what exists elsewhere too. */
  z.object({
    tool: z.literal("end"),
    /** The Ticket is moving: hand its work over, as the result's `bundles`. */
    pack: z.boolean().optional(),
  }),
]);
export type Action = z.infer<typeof Action>;

export const Pushed = z.object({
  head: z.string(),
  base: z.string(),
  /** Commits that the branch has and its base lacks. With none, nothing is pushed. */
  commits: z.int().nonnegative(),
  /** Why nothing was pushed: a Member must approve `head` first. */
  needsApproval: z.string().optional(),
});
export type Pushed = z.infer<typeof Pushed>;

export const CallResult = z.object({
  /** `running` is followed by one more result, when the job ends. A non-zero exit is `done`. */
  status: z.enum(["done", "running", "error", "unknown"]),
  /** Worded for the model, and already cut to size. */
  text: z.string(),
  exitCode: z.int().optional(),
  image: z.object({ mediaType: z.string(), data: z.base64() }).optional(),
  pushed: Pushed.optional(),
  /** From `job_output`: where the next read should start. */
  offset: z.int().nonnegative().optional(),
  /** From `pack`: a git bundle of at most 8 MB. */
  bundle: z.base64().optional(),
  /** From `end`, by repository. */
  bundles: Bundles.optional(),
  /** From `end`: none of the Ticket's work exists only on this machine. */
  clean: z.boolean().optional(),
  /** Shown once and kept through compaction: the workspace's layout, `AGENTS.md` files and skills. */
  guidance: z.string().optional(),
});
export type CallResult = z.infer<typeof CallResult>;

export const Call = z.object({
  id: z.uuid(),
  workspace: Workspace,
  action: Action,
  /** Short-lived git tokens by repository, minted as the Call is sent and stored nowhere. */
  tokens: z.record(z.string(), z.string()).optional(),
  /** What the last machine handed over. Sent, like `tokens`, until the Assignment's first result. */
  bundles: Bundles.optional(),
  /** Withdraws a Call that may or may not have arrived: if it has not started, it never will. */
  ifKnown: z.literal(true).optional(),
});
export type Call = z.infer<typeof Call>;
