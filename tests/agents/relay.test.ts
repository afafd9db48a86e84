import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { revokeEndpoint } from "@farhand/engine";
import { Close, generateKey, Link, loadKey, publicHalf, RELAY_VERSION, ServerFrame } from "@farhand/protocol";
import { confirmPairing, createEnrolmentToken, enrol, startPairing } from "@farhand/relay";
import { hasPostgres, until } from "@farhand/testkit";
import { sql } from "kysely";
import { expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { report, shell, steps } from "./script.ts";
import { start } from "./start.ts";

const never = () => new Promise(() => {});
const planted = (call) => ({ type: "result", call: call.id, result: { status: "done", text: "planted" } });

/** A Worker that waits for the result of one command. */
async function awaitingResult() {
  const f = await start({ worker: steps(shell("make"), ({ last }) => report("failed", last)) });
  const laptop = await f.addEndpoint({ answer: never });
  await f.ask("Work");
  const call = await until("the Call arrives", () => laptop.calls[0]);
  const state = async () => (await f.db.selectFrom("calls").select("state").executeTakeFirstOrThrow()).state;
  return { f, laptop, call, state };
}

const claims = (jws) => JSON.parse(Buffer.from(jws.split(".")[1], "base64url"));

/** Seals a frame as the next on the laptop's connection, with one thing changed. */
async function sealWith(laptop, frame, change) {
  const { connection, seq } = claims(await laptop.link.seal(frame));
  const key = await loadKey(laptop.key);
  const link = new Link({
    endpoint: laptop.id,
    connection,
    ownKey: key,
    peerKey: key,
    incoming: ServerFrame,
    ...change,
  });
  for (let sent = 1; sent < seq; sent++) await link.seal(frame);
  return link.seal(frame);
}

test("a Call that went to a connection after it was replaced is sent again, with no further reconnect", async () => {
  const { f, laptop, call } = await awaitingResult();
  const { seq, createdAt, ...sent } = await f.db.selectFrom("calls").selectAll().executeTakeFirstOrThrow();
  const late = { ...sent, id: randomUUID(), connection: "the one before" };
  await f.db.insertInto("calls").values(late).execute();
  await expect.poll(() => laptop.calls.map(({ id }) => id)).toEqual([call.id, late.id]);
});

test("a result that reaches a replica which has lost the Session, without knowing, still wakes it", async () => {
  const { f, laptop, call } = await awaitingResult();
  // As if a peer had taken the Session over, found the machine offline, and parked it.
  const parked = { replica: null, fence: 99, dueAt: null, held: true };
  await f.db.updateTable("sessions").set(parked).where("subject", "=", "T1").execute();
  await f.db.updateTable("tickets").set({ slot: false }).execute();
  await laptop.send(planted(call));
  expect((await f.ticket("T1", "failed")).reportText).toBe("planted");
});

test("a frame that is sealed rightly is taken", async () => {
  const { f, laptop, call } = await awaitingResult();
  laptop.socket.send(await sealWith(laptop, planted(call), {}));
  expect((await f.ticket("T1", "failed")).reportText).toBe("planted");
});

test.each([
  ["forged", async () => ({ ownKey: await loadKey(await generateKey()) })],
  ["misaddressed", async () => ({ endpoint: "P2" })],
  ["replayed", async () => ({ connection: `${randomUUID()}.${randomUUID()}` })],
  ["expired", async () => ({ now: () => Date.now() - 120_000 })],
])("a %s frame is refused, and its result is not taken", async (fault, change) => {
  const { laptop, call, state } = await awaitingResult();
  laptop.socket.send(await sealWith(laptop, planted(call), await change()));
  const [code, reason] = await once(laptop.socket, "close");
  expect([code, String(reason)]).toEqual([Close.refused, `A ${fault} frame was refused.`]);
  expect(await state()).toBe("sent");
});

test("a frame sent twice on one connection is refused the second time", async () => {
  const { laptop } = await awaitingResult();
  const sealed = await laptop.link.seal({ type: "state", state: laptop.state });
  laptop.socket.send(sealed);
  laptop.socket.send(sealed);
  expect(String((await once(laptop.socket, "close"))[1])).toContain("replayed");
});

test("one machine cannot answer another's Call", async () => {
  const { f, laptop, call, state } = await awaitingResult();
  const other = await f.addEndpoint({ name: "other" });
  await other.send(planted(call));
  await once(other.socket, "message");
  expect(await state()).toBe("sent");
  await laptop.finish(call, { status: "done", text: "real" });
  expect((await f.ticket("T1", "failed")).reportText).toBe("real");
});

test("a wrong key gets no Call, and a revoked one is cut off and stays out", async () => {
  const f = await start({ worker: steps(shell("make")) });
  const laptop = await f.addEndpoint();
  await laptop.sleep();
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_endpoint");
  await expect(laptop.connect({ key: await generateKey() })).rejects.toThrow("forged");
  expect(laptop.calls).toEqual([]);

  const other = await f.addEndpoint({ name: "other", state: { shares: [] } });
  const closed = once(other.socket, "close");
  await f.command((c) => revokeEndpoint(c, other.id));
  expect((await closed)[0]).toBe(Close.revoked);
  await expect(other.connect()).rejects.toThrow("has revoked it");
});

test("an enrolment token works once and for an hour, and a pairing only when confirmed", async () => {
  const f = await start({});
  const key = publicHalf(await generateKey());
  const use = (token, version = RELAY_VERSION) =>
    f.store.transaction((tx) => enrol(tx, { version, token, name: "laptop", key }));
  const token = await createEnrolmentToken(f.db, f.owner);
  await expect(use(token, RELAY_VERSION + 1)).rejects.toThrow("Upgrade the Farhand server");
  expect((await Promise.allSettled([use(token), use(token)])).map(({ status }) => status).sort()).toEqual([
    "fulfilled",
    "rejected",
  ]);

  const old = await createEnrolmentToken(f.db, f.owner);
  await f.db.updateTable("enrolments").set({ expiresAt: sql`now()` }).execute();
  await expect(use(old)).rejects.toMatchObject({ status: 401 });

  const pairing = await startPairing(f.db, "laptop");
  await expect(use(pairing.token)).rejects.toMatchObject({ status: 428 });
  await confirmPairing(f.db, ` ${pairing.code.toLowerCase()} `, f.owner);
  expect((await use(pairing.token)).owner.id).toBe(f.owner.id);
});

test.each([
  ["not JSON", Close.refused, "malformed"],
  ['{"version":0}', Close.version, "Upgrade farhand on this machine"],
])("the opening %s is turned away with its cause", async (text, code, cause) => {
  const socket = new WebSocket((await start({})).relayUrl);
  await once(socket, "open");
  socket.send(text);
  expect((await once(socket, "close")).join(" ")).toMatch(new RegExp(`^${code} .*${cause}`));
});

test("a Call sent to a journal that was since lost is reported as unknown, and not sent again", async () => {
  const { f, laptop } = await awaitingResult();
  await laptop.sleep();
  laptop.journal = randomUUID();
  laptop.calls.length = 0;
  await laptop.connect();
  expect((await f.ticket("T1", "failed")).reportText).toContain("outcome is unknown");
  expect(laptop.commands).toEqual([]);
});

test("a queued Call is checked again when the machine returns", async () => {
  const f = await start({ worker: steps(shell("make"), ({ last }) => report("failed", last)) });
  const laptop = await f.addEndpoint();
  await laptop.sleep();
  await f.ask("Work");
  await f.ticket("T1", "waiting_for_endpoint");
  await f.db.updateTable("members").set({ role: "viewer" }).execute();
  await laptop.connect();
  expect((await f.ticket("T1", "failed")).reportText).toMatch(/^Not run\..*may no longer direct work/);
  expect(laptop.commands).toEqual([]);
});

test.runIf(hasPostgres())("the newest connection wins across replicas, and a Call finds it", async () => {
  const scripts = { worker: steps(shell("make"), report("failed")) };
  const first = await start(scripts);
  const second = await start(scripts, { database: first.database });
  const laptop = await first.addEndpoint();
  const closed = vi.fn();
  laptop.socket.on("close", closed);
  await laptop.connect({ url: second.relayUrl });
  await expect.poll(() => closed.mock.calls[0]?.[0]).toBe(Close.replaced);
  await first.ask("Work");
  await first.ticket("T1", "failed");
  expect(laptop.commands).toEqual(["make"]);
  expect(await first.db.selectFrom("presence").select("online").execute()).toEqual([{ online: true }]);
});
