import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { withDatabase } from "@farhand/store";
import { startGitHub, startModel, startServerProcess, until } from "@farhand/testkit";
import { route } from "../../agents/script.ts";
import { interleave, time } from "../frame.ts";

export const names = ["ingest", "ingest.noise"];

const CONNECTIONS = 50;
const BYTES = 8192;
const ISSUES = 200;
const TICKETS = 20;
const NOISE = 10_000;

/** Sends the signed webhooks over keep-alive connections, and returns how many were answered a second. */
async function send(url, hooks) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const queue = hooks.values();
  async function connection() {
    for (const { headers, body } of queue) {
      const [response] = await once(http.request(url, { method: "POST", agent, headers }).end(body), "response");
      if (response.statusCode !== 202) throw new Error(`${url} answered ${response.statusCode}.`);
      await once(response.resume(), "end");
    }
  }
  const ms = await time(() => Promise.all(Array.from({ length: CONNECTIONS }, connection)));
  agent.destroy();
  return (hooks.length * 1000) / ms;
}

export async function run(bench) {
  const github = await startGitHub();
  // Each Worker stays in its first request, so that what is measured is the server and not the scripted model.
  const model = await startModel((request) => (request.agent === "router" ? route(request) : new Promise(() => {})));
  const database = await bench.database();
  bench.defer(() => Promise.all([github.close(), model.close()]));
  const server = await startServerProcess({
    ...github.env,
    FARHAND_SECRET_KEY: randomUUID(),
    FARHAND_HOOK_RATE: "10000000",
    OPENAI_BASE_URL: model.url,
    DATABASE_URL: database.url,
  });
  bench.defer(() => server.stop());
  const env = { DATABASE_URL: (await bench.database()).url, SECRET: github.settings.webhookSecret };
  const floor = fork(new URL("../ingest-floor.mjs", import.meta.url), { env, execArgv: [] });
  bench.defer(() => floor.kill());
  const [floorUrl] = await once(floor, "message");
  const url = `${server.url}/hooks/github`;
  github.deliverTo(url);

  const repo = github.createRepository("acme/shop", { private: false });
  const open = async (count, body) => {
    const issues = [];
    while (issues.length < count) issues.push(await repo.openIssue({ title: "Totals are wrong", body }));
    return issues;
  };
  const samples = (issues, by) => github.webhooks.hold(() => issues.map((issue, n) => issue.comment("…", by(n))));
  const quiet = await samples(await open(ISSUES, "They are."), (n) => (n % 4 ? `outsider-${n}` : "maintainer"));

  let sent = 0;
  /** A new comment like one of these, filled out with links as GitHub's own payloads are. */
  function comment(like) {
    const { event, payload } = like[Math.floor(++sent * 0.618 * like.length) % like.length];
    const body = `Comment ${sent}. ${"It happens here too, on the newest version. ".repeat(6)}`;
    const repository = { ...payload.repository };
    const made = { ...payload, repository, comment: { ...payload.comment, id: 1e9 + sent, body } };
    for (let size = JSON.stringify(made).length, n = 0; size < BYTES; size += 91, n++)
      repository[`link_${100 + n}_url`] = `https://api.github.com/repos/acme/shop/collaborators/${n}`.padEnd(73, "/x");
    return github.webhooks.sign({ guid: randomUUID(), event, payload: made });
  }
  const stream = (count, pick) => Array.from({ length: count }, (_, n) => comment(pick(n)));
  const stored = (...where) =>
    withDatabase(database, async (db) => {
      const counted = db.selectFrom("triggers").select((eb) => eb.fn.countAll().as("count"));
      return (await counted.where(...where).executeTakeFirstOrThrow()).count;
    });

  const rows = [];
  if (bench.wanted("ingest.noise")) {
    const before = github.requests.length;
    await send(
      url,
      stream(NOISE, () => quiet),
    );
    if ((await stored("verdict", "=", "ignore")) !== ISSUES + NOISE) throw new Error("Not every event was decided.");
    const farhand = model.requests.length;
    const note = `and ${github.requests.length - before} to GitHub`;
    rows.push({
      name: "ingest.noise",
      unit: "model requests",
      farhand,
      floor: 0,
      target: "0",
      met: farhand === 0,
      note,
    });
  }
  if (!bench.wanted("ingest")) return rows;

  const asked = await open(TICKETS, "@farhand fix it");
  await until("the Workers run", () => model.requests.filter(({ agent }) => agent === "worker").length >= TICKETS);
  const followed = await samples(asked, () => "maintainer");
  const count = bench.quick ? 1000 : 3000;
  const figures = await interleave(bench.quick ? 3 : 7, {
    farhand: () =>
      send(
        url,
        stream(count, (n) => (n % 10 ? quiet : followed)),
      ),
    floor: () =>
      send(
        floorUrl,
        stream(count, () => quiet),
      ),
    gate: () =>
      send(
        url,
        stream(count, () => quiet),
      ),
    subscription: () =>
      send(
        url,
        stream(count / 5, () => followed),
      ),
  });
  const rounds = bench.quick ? 4 : 8;
  if ((await stored("verdict", "=", "accept")) !== TICKETS + rounds * (count / 10 + count / 5))
    throw new Error("Not every comment in a subscribed Thread reached its Ticket.");
  rows.unshift({
    name: "ingest",
    unit: "webhooks/s",
    farhand: figures.farhand,
    floor: figures.floor,
    target: "≥ 0.5× floor",
    met: figures.farhand >= figures.floor / 2,
    note: `one in ten goes to a Ticket; the Gate alone ${Math.round(figures.gate)}, Tickets alone ${Math.round(figures.subscription)}`,
  });
  return rows;
}
