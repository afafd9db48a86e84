import { apiSource, getTrigger, type Inbound, openTicket } from "@farhand/engine";
import { ENROL_PATH, type Enrolment, generateKey, publicHalf, RELAY_VERSION } from "@farhand/protocol";
import type { Client } from "@farhand/protocol/api/index";
import type { TestServer } from "./harness.ts";

/** Opens a Ticket as the Router would, so that no model is needed. */
export async function ticketFrom(
  server: TestServer,
  api: Client,
  text: string,
  where: "postMessage" | "postChat" = "postMessage",
) {
  const [{ team }, posted] = await Promise.all([api.getMe(), api[where]({ body: { text } })]);
  const { id } = await server.core.engine.command(team.id, async (c) =>
    openTicket(c, { trigger: await getTrigger(c, posted.trigger), title: text, brief: text }),
  );
  return { ...posted, ticket: id };
}

export async function undeliverableReply(server: TestServer, teamId: string, threadId: string, text: string) {
  const reply = {
    teamId,
    threadId,
    kind: "answer",
    text,
    state: "undeliverable",
    problem: "The mailbox is full.",
  } as const;
  return (await server.db.insertInto("replies").values(reply).returning("id").executeTakeFirstOrThrow()).id;
}

export async function enrolWith(server: TestServer, token: string, name = "laptop") {
  const body = JSON.stringify({ version: RELAY_VERSION, token, name, key: publicHalf(await generateKey()) });
  return fetch(server.address + ENROL_PATH, { method: "POST", body });
}

export async function enrolMachine(server: TestServer, api: Client, name?: string) {
  return (await (await enrolWith(server, (await api.createEnrollment()).token, name)).json()) as Enrolment;
}

let events = 0;

/** A comment on an issue, as the GitHub channel would hand it over. */
export async function comment(
  server: TestServer,
  teamId: string,
  login: string,
  standing: Inbound["standing"],
  text: string,
) {
  const repository = "github.com/acme/shop";
  const event: Inbound = {
    key: `comment:${++events}`,
    thread: { key: `issue:${events}`, label: `acme/shop#${events}`, title: "An issue", audience: "team", repository },
    kind: "message",
    sender: { realm: "github.com", id: `id-of-${login}`, name: login, bot: false },
    standing,
    text,
    addressed: true,
  };
  const [ingested] = await server.core.engine.ingest(await apiSource(server.db, teamId), [event]);
  return ingested;
}
