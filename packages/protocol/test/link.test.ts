import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { generateKey, Link, loadKey, publicHalf } from "../src/index.ts";

const HOUR = 3_600_000;

async function keys() {
  const key = await generateKey();
  return { own: await loadKey(key), public: await loadKey(publicHalf(key)) };
}
const [server, daemon, stranger] = await Promise.all([keys(), keys(), keys()]);

/** Both ends of a connection, after the daemon's hello. */
function connect({ skew = 0, endpoint = "P1", connection = "d.s", signer = server } = {}) {
  const clock = { now: 1_800_000_000_000 };
  const incoming = z.string();
  const atServer = new Link<string, unknown>({
    endpoint,
    connection,
    incoming,
    ownKey: signer.own,
    peerKey: daemon.public,
    peerClock: clock.now + skew,
    now: () => clock.now,
  });
  const atDaemon = new Link<string, string>({
    endpoint: "P1",
    connection: "d.",
    incoming,
    ownKey: daemon.own,
    peerKey: server.public,
    now: () => clock.now + skew,
  });
  return { atServer, atDaemon, clock };
}

test.each([0, HOUR, -HOUR])("frames pass both ways, in order, with the clocks %d ms apart", async (skew) => {
  const { atServer, atDaemon } = connect({ skew });
  const frames = ["x".repeat(200_000), "two", "three"];
  const sealed = await Promise.all(frames.map((frame) => atServer.seal(frame)));
  const opened: string[] = [];
  await Promise.all(sealed.map(async (text) => opened.push(await atDaemon.open(text))));
  expect(opened).toEqual(frames);
  expect(await atServer.open(await atDaemon.seal("answer"))).toBe("answer");
});

test("a frame signed by another key, or by none, is forged", async () => {
  const { atServer, atDaemon } = connect({ signer: stranger });
  await expect(atDaemon.open(await atServer.seal("run"))).rejects.toThrow("forged");
  const [, payload] = (await connect().atServer.seal("run")).split(".");
  const unsigned = `${Buffer.from('{"alg":"none"}').toString("base64url")}.${payload}.`;
  await expect(connect().atDaemon.open(unsigned)).rejects.toThrow("forged");
});

test("no byte of a frame can be changed", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(2), fc.nat(), fc.integer({ min: 1, max: 255 }), async (part, place, change) => {
      const { atServer, atDaemon } = connect();
      const parts = (await atServer.seal("run")).split(".").map((text) => Buffer.from(text, "base64url"));
      parts[part][place % parts[part].length] ^= change;
      await expect(atDaemon.open(parts.map((bytes) => bytes.toString("base64url")).join("."))).rejects.toThrow(
        "forged",
      );
    }),
    { seed: 2, numRuns: 100 },
  ));

test("a frame is not taken twice, out of turn, on another connection, or back by its sender", async () => {
  const { atServer, atDaemon } = connect();
  const [first, second] = [await atServer.seal("one"), await atServer.seal("two")];
  await atDaemon.open(first);
  await expect(atDaemon.open(first)).rejects.toThrow("replayed");
  await expect(atDaemon.open(second)).rejects.toThrow("replayed");
  await expect(connect().atDaemon.open(second)).rejects.toThrow("replayed");
  await expect(connect().atDaemon.open(await connect({ connection: "old.s" }).atServer.seal("one"))).rejects.toThrow(
    "replayed",
  );
  await expect(atServer.open(first)).rejects.toThrow("forged");
});

test("a daemon's recorded proof does not answer a new challenge", async () => {
  const earlier = connect();
  await earlier.atDaemon.open(await earlier.atServer.seal("challenge"));
  await expect(connect({ connection: "d.new" }).atServer.open(await earlier.atDaemon.seal("proof"))).rejects.toThrow(
    "replayed",
  );
});

test("a frame for another Endpoint, or of the wrong shape, is refused", async () => {
  await expect(connect().atDaemon.open(await connect({ endpoint: "P2" }).atServer.seal("run"))).rejects.toThrow(
    "misaddressed",
  );
  await expect(connect().atDaemon.open(await connect().atServer.seal(42))).rejects.toThrow("malformed");
});

test.each([0, HOUR, -HOUR])(
  "a frame held back for over a minute has expired, with the clocks %d ms apart",
  async (skew) => {
    const { atServer, atDaemon, clock } = connect({ skew });
    const [first, second] = [await atServer.seal("one"), await atServer.seal("two")];
    clock.now += 59_000;
    expect(await atDaemon.open(first)).toBe("one");
    clock.now += 2000;
    await expect(atDaemon.open(second)).rejects.toThrow("expired");
  },
);
