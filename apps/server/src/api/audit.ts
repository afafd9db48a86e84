import { type Route, type RouteName, routes } from "@farhand/protocol/api/index";
import type { Db } from "@farhand/store";
import type { MemberRef } from "../auth/credentials.ts";
import type { Handlers } from "../http/handlers.ts";
import { iso } from "../time.ts";
import { named, paged, toPage } from "../views/page.ts";

/** Messages are Triggers, which are their own record; keystrokes may be passwords; the rest of these change nothing. */
const UNRECORDED: RouteName[] = [
  "postMessage",
  "postChat",
  "messageTicket",
  "switchTeam",
  "tryRule",
  "checkSource",
  "exchangeTerminal",
];
/** Only these arguments are kept, so that no key or private text reaches the log. */
const HARMLESS = [
  "name",
  "email",
  "role",
  "member",
  "kind",
  "version",
  "note",
  "endpoint",
  "head",
  "approve",
  "everywhere",
  "realm",
  "id",
  "days",
  "baseUrl",
  "model",
  "mine",
];

const SUMMARIES: Record<string, string> = {
  signIn: "Sign in",
  joinTeam: "Join the Team",
  linkIdentity: "Link an identity",
  enrolEndpoint: "Enrol a machine",
  watchdogRemedy: "Apply one of the Watchdog's remedies",
  printSignInLink: "Print a sign-in link on the server",
};

interface Action {
  id: string | undefined;
  query: unknown;
  body: unknown;
  result: unknown;
  address: string;
}

export async function recordAction(
  db: Db,
  actor: MemberRef,
  action: RouteName,
  { id, query, body, result, address }: Action,
): Promise<void> {
  if (UNRECORDED.includes(action)) return;
  const given = Object.entries({ ...(query as object), ...(body as object) });
  const detail = Object.fromEntries(given.filter(([key]) => HARMLESS.includes(key)));
  const target = id ?? (result as { id?: string } | undefined)?.id;
  await db
    .insertInto("audit")
    .values({ teamId: actor.teamId, actorId: actor.id, action, target, detail, address })
    .execute();
}

function summaryOf(action: string): string {
  const [first = action] = (routes as Record<string, Route>)[action]?.summary.split(/[.,:]/) ?? [];
  return SUMMARIES[action] ?? first;
}

export const auditHandlers = {
  async listAudit({ db, teamId, query }) {
    const rows = await db
      .selectFrom("audit")
      .leftJoin("members", "members.id", "audit.actorId")
      .selectAll("audit")
      .select("members.name")
      .where("audit.teamId", "=", teamId)
      .$call(paged("audit.seq", query))
      .execute();
    return toPage(rows, query, ({ seq, actorId, name, action, target, detail, address, createdAt }) => ({
      id: String(seq),
      actor: named(actorId, name),
      action,
      summary: summaryOf(action),
      target,
      detail,
      address,
      createdAt: iso(createdAt),
    }));
  },
} satisfies Partial<Handlers>;
