import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { addMember, createTeam, deliverReplies, Engine, post, savePolicy } from "@farhand/engine";
import { Policy } from "@farhand/protocol";
import { openTestStore, until } from "@farhand/testkit";
import { deliverOutbox, Listeners, Sources } from "../src/index.ts";

/** The engine, the Sources and the Outbox, with no agent: a request stays with the Router, and tests post the replies. */
export async function startRig(channels, { listen = true } = {}) {
  const store = await openTestStore();
  const { db } = store;
  const engine = new Engine(store);
  const sources = new Sources(engine, channels, "https://farhand.example");
  const { team, owner } = await store.transaction((tx) => createTeam(tx, "Test", "owner"));
  let listeners = listen ? new Listeners(sources) : undefined;
  deliverOutbox(sources);
  store.effects.start();

  const receive = (kind, { headers, body, member }) =>
    sources
      .receive(kind, undefined, { headers, query: {}, body: Buffer.from(body), member })
      .catch((error) => ({ status: error.status ?? 500, body: { detail: error.message } }));
  const hooks = await serve(async ({ url, headers }, body) => receive(url.split("/").at(-1), { headers, body }));

  return {
    store,
    db,
    engine,
    sources,
    owner,
    teamId: team.id,
    receive,
    hookUrl: (kind) => `${hooks.url}/hooks/${kind}`,
    connect: (kind, settings, name = kind) => sources.save(team.id, kind, name, settings),
    setPolicy: (policy) =>
      engine.command(team.id, (c) => savePolicy(c, { document: Policy.parse(policy), authorId: null, note: "" })),
    check: async ({ id }) => (await sources.get(id)).connection.check(),
    source: ({ id }) => db.selectFrom("sources").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    async member(name, { role = "member", realm = "email", id = `${name}@team.test` } = {}) {
      const member = await addMember(db, { teamId: team.id, name, role });
      const identity = { teamId: team.id, realm, externalId: id, memberId: member.id, handle: name };
      await db.insertInto("identities").values(identity).execute();
      return member;
    },
    /** The Triggers whose text holds these words, oldest first. */
    triggers: (words) =>
      db.selectFrom("triggers").selectAll().where("text", "like", `%${words}%`).orderBy("seq").execute(),
    thread: ({ threadId }) => db.selectFrom("threads").selectAll().where("id", "=", threadId).executeTakeFirstOrThrow(),
    reply: ({ id, threadId }, text, more = {}) =>
      engine.command(team.id, (c) => post(c, { threadId, triggerId: id, kind: "answer", text, ...more })),
    replies: ({ threadId }) =>
      db.selectFrom("replies").selectAll().where("threadId", "=", threadId).orderBy("seq").execute(),
    /** What a second replica does once it takes this one for dead. Resolves when it has sent the reply. */
    async takeOver({ id, threadId }) {
      await db.updateTable("replies").set({ replica: null }).where("id", "=", id).execute();
      deliverOutbox(new Sources(engine, channels, sources.serverUrl));
      await store.transaction((tx) => store.effects.enqueue(tx, deliverReplies, { teamId: team.id, threadId }));
      const sent = db.selectFrom("replies").select("id").where("id", "=", id).where("state", "=", "sent");
      await until("the successor has sent it", () => sent.executeTakeFirst());
      deliverOutbox(sources);
    },
    /** As when the server is down for as long as `meanwhile` takes. */
    async restart(meanwhile) {
      await listeners.stop();
      await meanwhile?.();
      listeners = new Listeners(sources);
    },
    async close() {
      await listeners?.stop();
      await store.close();
      await hooks.close();
    },
  };
}

/** A loopback server. `answer` gives `{status, headers, body}`, or nothing to cut the connection. */
export async function serve(answer) {
  const server = createServer(async (request, response) => {
    const given = await answer(request, await buffer(request));
    if (!given) return response.destroy();
    response.writeHead(given.status, { "content-type": "application/json", ...given.headers });
    response.end(JSON.stringify(given.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
