import { randomUUID } from "node:crypto";
import { PAIR_PATH, Policy } from "@farhand/protocol";
import { API_PREFIX, ApiError, type Route, routes } from "@farhand/protocol/api/index";
import { sql } from "kysely";
import { enrolMachine, ticketFrom } from "../../apps/server/test/fixtures.ts";
import { STATE } from "./crowd.ts";

/** Requests that use every route of the API on a server that has `seedHistory`'s past. */

const FILTERED = [
  "/tickets?open=true",
  "/tickets?open=false",
  "/tickets?stage=ended",
  "/tickets?stage=working",
  "/tickets?stage=blocked&stage=failed&stage=waiting_for_answer&limit=12",
  "/tickets?stage=queued&stage=waiting_for_endpoint&limit=12",
  "/tickets?outcome=stopped",
  "/tickets?asker=M1",
  "/tickets?asker=M40",
  "/tickets?endpoint=P1",
  "/tickets?endpoint=P20",
  "/tickets?repository=github.com/acme/repo1",
  "/tickets?repository=github.com/acme/none",
  "/tickets?q=checkout",
  "/tickets?q=part1000",
  "/tickets?q=nothing",
  "/tickets?cursor=100",
  "/tickets/counts?q=checkout",
  "/triggers?strength=explicit",
  "/triggers?strength=inferred",
  "/triggers?decision=stop",
  "/triggers?observed=true",
  "/triggers?thread=H1",
  "/triggers?source=S9",
  "/triggers?cursor=100",
];

/** Every route that reads, and the lists again under filters that match many rows, few and none. */
export function readPaths(tickets: number): { label: string; path: string }[] {
  const ids: Record<string, string> = { tickets: `T${tickets}`, threads: "H1", triggers: "E1", endpoints: "P1" };
  const reads = Object.values<Route>(routes).filter(({ method, throttled }) => method === "GET" && !throttled);
  return [...reads.map(({ path }) => path), ...FILTERED].map((label) => ({
    label,
    path: API_PREFIX + label.replace(":id", ids[label.split("/")[1] ?? ""] ?? ""),
  }));
}

/**
 * Calls each remaining route once, through `watch(name, work)`. Those that need a machine, a model or a mail server
 * get as far as their refusal.
 */
export async function tourWrites(server, tickets: number, watch): Promise<void> {
  const { api } = server.owner;
  const unused = new Set(Object.keys(routes).filter((name) => routes[name].method !== "GET" || routes[name].throttled));
  const use = (name, input?, client = api) => unused.delete(name) && watch(name, () => client[name](input));
  const useRefused = (name, input?) =>
    use(name, input).catch((error) =>
      error instanceof ApiError && error.status !== 500 ? undefined : Promise.reject(error),
    );
  const id = `T${tickets}`;

  await use("postMessage", { body: { text: "Look at the checkout." } });
  await use("postChat", { body: { text: "Hello." } });
  await use("messageTicket", { id, body: { text: "Go on." } });
  await use("retryTicket", { id });
  await useRefused("approveTicket", { id, body: { head: "abc" } });
  await useRefused("acceptTicket", { id });
  await useRefused("openTerminal", { id });
  await useRefused("exchangeTerminal", { id, terminal: randomUUID(), body: {} });
  await useRefused("closeTerminal", { id, terminal: randomUUID() });
  const { endpoint } = await enrolMachine(server, api);
  await sql`update endpoints set state = ${STATE} where id = ${endpoint}`.execute(server.db);
  await use("moveTicket", { id: (await ticketFrom(server, api, "Move me.")).ticket, body: { endpoint } });
  await use("stopTicket", { id });
  await use("revokeEndpoint", { id: endpoint });
  await use("retryReply", { id: (await api.listUndelivered()).items[0].id });
  await use("createEnrollment");
  const { code } = await (await fetch(server.address + PAIR_PATH, { method: "POST", body: '{"name":"new"}' })).json();
  await use("getPairing", { code });
  await use("confirmPairing", { code });

  const rule = { name: "Crashes", when: "It crashes.", brief: "Mend it." };
  await use("savePolicy", { body: { policy: Policy.parse({ rules: [rule] }) } });
  await use("acceptTrigger", { id: (await api.listTriggers({ query: { observed: true } })).items[0].id });
  await useRefused("tryRule", { body: { rule } });
  await use("rollBackPolicy", { body: { version: 1 } });
  const fact = await use("addFact", { body: { text: "We use tabs." } });
  await use("editFact", { id: fact.id, body: { text: "We use spaces." } });
  await use("deleteFact", { id: fact.id });
  await useRefused("testModel", { body: {} });
  await use("saveModel", { body: { baseUrl: server.address, model: "none", window: 200_000 } });
  await use("resetModel");

  await useRefused("verifyEmail", { body: { email: "other@example.org" } });
  await use("emailLink", { body: { email: "outsider@example.org" } });
  const source = await use("addSource", { body: { kind: "email", name: "Mail", settings: {} } });
  await use("updateSource", { id: source.id, body: { name: "Post", settings: {} } });
  await use("checkSource", { id: source.id });
  await use("removeSource", { id: source.id });
  await useRefused("confirmMailClaim", { id: "E1" });
  await useRefused("dismissMailClaim", { id: "E1" });

  await sql`update teams set held_at = now()`.execute(server.db);
  await use("releaseHold");
  const question = await use("askWatchdog", { body: { text: "Why?" } });
  await useRefused("approveChange", { id: question.id });
  const reminder = { kind: "reminder", text: "Look.", cron: "0 9 1 1 *", timeZone: "UTC" };
  const schedule = await use("createSchedule", { body: reminder });
  await useRefused("resumeSchedule", { id: schedule.id });
  await use("cancelSchedule", { id: schedule.id });

  await use("updateMe", { body: { name: "owner" } });
  await use("createIdentityCode");
  await useRefused("confirmIdentity", { body: { realm: "github.com", id: "1" } });
  await use("unlinkIdentity", { query: { realm: "email", id: (await api.getMe()).member.identities[0].id } });
  await use("revokeToken", { id: (await use("createToken", { body: { name: "script" } })).id });
  await use("createTeam", { body: { name: "Other" } });
  await use("switchTeam", { id: "G1" });
  await use("renameTeam", { body: { name: "Renamed" } });
  await use("setRole", { id: "M3", body: { role: "viewer" } });
  await use("removeMember", { id: "M3" });
  await use("revokeInvitation", { id: (await api.invite({ body: { name: "guest" } })).id });
  const body = { token: new URL((await use("invite", { body: { name: "newcomer" } })).link).hash.slice(1) };
  await use("previewLink", { body });
  await use("signIn", { body }, server.browser().api);
  await use("signOut", { body: { everywhere: true } });
  if (unused.size > 0) throw new Error(`The tour leaves out ${[...unused].join(", ")}.`);
}
