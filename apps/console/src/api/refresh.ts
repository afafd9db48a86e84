import type { Change, RouteName } from "@farhand/protocol/api/index";
import type { Query } from "@tanstack/react-query";
import { queries } from "./client.ts";

/** What each change makes stale: `all` whatever its arguments, and `own` only for the id that changed. */
const STALE: Record<Change["kind"], { all?: RouteName[]; own?: RouteName[] }> = {
  ticket: {
    all: [
      "listNeeds",
      "listTickets",
      "countTickets",
      "getSetup",
      "getUsage",
      "listEndpoints",
      "getEndpoint",
      "listQueuedCalls",
    ],
    own: ["getTicket", "getTimeline", "listJobs"],
  },
  transcript: { own: ["getTranscript", "listJobs", "getTicket"] },
  thread: {
    all: ["getChat", "getTimeline", "listUndelivered", "listTriggers", "listMailClaims", "listSchedules"],
    own: ["getThread"],
  },
  trigger: { all: ["listTriggers", "listMailClaims", "getChat", "getThread"], own: ["getTrigger"] },
  endpoint: { all: ["listEndpoints", "listNeeds", "getSetup"], own: ["getEndpoint", "getPresence", "listQueuedCalls"] },
  source: { all: ["listSources", "getSetup"] },
  settings: {
    all: [
      "getPolicy",
      "listPolicies",
      "getModel",
      "getSetup",
      "getMe",
      "listAudit",
      "getHealth",
      "listIncidents",
      "listQuestions",
    ],
  },
  memory: { all: ["listFacts"] },
  member: { all: ["getMe", "listMembers", "listInvitations", "listTokens", "listIdentityClaims", "listAudit"] },
};

/** Under a stream of changes, a query rests this long between requests. */
const REST_MS = 100;

/** Changed while being read, so the answer on its way may already be old. */
const overtaken = new Set<Query>();

queries.getQueryCache().subscribe(({ query }) => {
  if (query.state.fetchStatus === "idle" && overtaken.delete(query)) setTimeout(refresh, REST_MS, query);
});

/** Cancelling a request to start another would show nothing for as long as the changes keep coming. */
async function refresh(query: Query): Promise<void> {
  if (query.state.fetchStatus === "fetching") overtaken.add(query);
  else await queries.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

export async function refreshAll(): Promise<void> {
  await Promise.all(queries.getQueryCache().getAll().map(refresh));
}

export function refreshFor(changes: Change[]): void {
  for (const query of queries.getQueryCache().getAll()) {
    const [name, input] = query.queryKey as [RouteName, { id?: string }?];
    const touches = ({ kind, id }: Change): boolean | undefined =>
      STALE[kind]?.all?.includes(name) || (id === input?.id && STALE[kind]?.own?.includes(name));
    if (changes.some(touches)) void refresh(query);
  }
}
