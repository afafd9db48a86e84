import { once } from "node:events";
import { Close } from "@farhand/protocol";
import { hasPostgres, ScriptedEndpoint, until } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { report, shell, steps } from "../agents/script.ts";
import { start } from "../agents/start.ts";

const builder = { worker: steps(shell("make"), report("ready", "Built.")) };

/** Holds up the Team's commands until the function that it returns is called. */
function holdTeam(f) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  void f.command(() => released);
  return release;
}

test.runIf(hasPostgres())(
  "of two connections that are admitted together, one is left, and gets the Calls",
  async () => {
    const f = await start(builder);
    const laptop = await f.addEndpoint();
    await laptop.sleep();
    const twins = [laptop, new ScriptedEndpoint(laptop.id, laptop.key, f, f.relayUrl, {})];

    const release = holdTeam(f);
    onTestFinished(release);
    const endings = twins.map((twin) => twin.connect().then(() => "welcomed", String));
    expect(await Promise.race(endings)).toContain(String(Close.replaced));
    release();
    const winner = twins[(await Promise.all(endings)).indexOf("welcomed")];

    await f.ask("Build it");
    await f.ticket("T1", "ended");
    expect([winner.commands, twins.flatMap(({ commands }) => commands)]).toEqual([["make"], ["make"]]);
    expect([winner.socket.readyState, f.relay.connected]).toEqual([WebSocket.OPEN, 1]);
  },
);

test("a machine that has only just gone is not said to be offline, unless it stays away", async () => {
  const f = await start(builder);
  const laptop = await f.addEndpoint();
  const leftAt = (presenceAt) => f.db.updateTable("endpoints").set({ presenceAt }).execute();
  const notices = () => f.db.selectFrom("replies").select("text").where("kind", "=", "notice").execute();
  await laptop.sleep();
  // However slowly this test runs.
  await leftAt(new Date(Date.now() + 3_600_000));
  await f.ask("Build it");
  await f.ticket("T1", "waiting_for_endpoint");
  expect(await notices()).toEqual([]);

  // Only the review that was put off can say it: the Reconciler's rounds are over.
  await f.reconciler.stop();
  await leftAt(new Date(0));
  await expect.poll(notices).toEqual([{ text: expect.stringContaining('waits for the machine "laptop"') }]);
});

test("a stranger cannot have a large frame gathered, and a machine's flood waits on its own side", async () => {
  const f = await start(builder);
  const stranger = new WebSocket(f.relayUrl).on("error", () => {});
  await once(stranger, "open");
  stranger.send(Buffer.alloc(5 * 2 ** 20), { fin: false });
  await expect.poll(() => stranger.readyState, { timeout: 20_000 }).toBe(WebSocket.CLOSED);

  const accept = f.relay.accept.bind(f.relay);
  let far;
  f.relay.accept = (socket, upgrade) => {
    far = socket;
    accept(socket, upgrade);
  };
  const laptop = await f.addEndpoint();
  const release = holdTeam(f);
  onTestFinished(release);
  const flood = { type: "state", state: laptop.state, padding: "x".repeat(7 * 2 ** 20) };
  for (const frame of [flood, flood]) await laptop.send(frame);
  await until("the server stops reading", () => far.isPaused);
  release();
  await f.ask("Build it");
  await f.ticket("T1", "ended");
  expect(laptop.commands).toEqual(["make"]);
});
