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
    all: [
      "getChat",
      "getTimeline",
      "listUndelivered",
      "listTriggers",
      "listMailClaims",
      "listSchedules",
      "listSources",
    ],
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

/** Under a stream of changes, a query rests this long between an answer and its next request. */
const REST_MS = 150;

/** Changed while being read, so the answer on its way may already be old. */
const overtaken = new Set<Query>();
const resting = new Set<Query>();

queries.getQueryCache().subscribe(({ query }) => {
  if (query.state.fetchStatus === "idle" && overtaken.delete(query)) refresh(query);
});

function refresh(query: Query): void {
  if (resting.has(query)) return;
  const rested = Date.now() - Math.max(query.state.dataUpdatedAt, query.state.errorUpdatedAt);
  if (rested >= REST_MS) {
    reread(query);
    return;
  }
  resting.add(query);
  setTimeout(() => resting.delete(query) && reread(query), REST_MS - Math.max(0, rested));
}

/** Cancelling a request to start another would show nothing for as long as the changes keep coming. */
function reread(query: Query): void {
  if (query.state.fetchStatus === "fetching") overtaken.add(query);
  else void queries.invalidateQueries({ queryKey: query.queryKey, exact: true });
}

export function refreshAll(): void {
  for (const query of queries.getQueryCache().getAll()) refresh(query);
}

export function refreshFor(changes: Change[]): void {
  for (const query of queries.getQueryCache().getAll()) {
    const [name, input] = query.queryKey as [RouteName, { id?: string }?];
    const touches = ({ kind, id }: Change): boolean | undefined =>
      STALE[kind]?.all?.includes(name) || (id === input?.id && STALE[kind]?.own?.includes(name));
    if (changes.some(touches)) refresh(query);
  }
}
