import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { createClient } from "@farhand/protocol/api/index";
import { ADMIN_TOKEN, emptyDatabase, hasPostgres, scratchFolder, startModel } from "@farhand/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { carefulAgent } from "../chaos/agent.ts";
import { startReplicas } from "../chaos/cluster.ts";
import { startMachine } from "./scene.ts";

vi.setConfig({ testTimeout: 240_000 });

/** A client with one connection, which it keeps open, and no retries. */
function keepAliveClient(url) {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  async function send(target, { method, headers, body }) {
    const [response] = await once(http.request(target, { agent, method, headers }).end(body), "response");
    return new Response(await buffer(response), { status: response.statusCode });
  }
  return createClient({ url, token: ADMIN_TOKEN, fetch: send });
}

test.skipIf(!hasPostgres())("a rolling restart under load fails no request and repeats no command", async () => {
  const evidence = path.join(scratchFolder("evidence"), "commands");
  const agent = carefulAgent(4, evidence, { slow: false });
  const model = await startModel(agent.script);
  onTestFinished(model.close);
  // The database is empty, so both replicas also migrate it at once.
  const env = { OPENAI_BASE_URL: model.url };
  const { replicas, balancer } = await startReplicas(2, await emptyDatabase(), env, onTestFinished);
  const api = createClient({ url: balancer.url, token: ADMIN_TOKEN });
  await startMachine(balancer.url, api);

  // The balancer is not told of a restart.
  const [threads, failures] = [[], []];
  let restarting = true;
  async function keep(request, pauseMs) {
    const client = keepAliveClient(balancer.url);
    for (; restarting; await sleep(pauseMs))
      await request(client).catch((error) => failures.push(error.cause ?? error));
  }
  async function post(api) {
    if ((await api.listTickets({ query: { open: true } })).items.length > 3) return;
    threads.push((await api.postMessage({ body: { text: `do job${threads.length}` } })).thread);
  }
  const clients = [keep(post, 100), ...[10, 20, 30, 40].map((pauseMs) => keep((api) => api.getMe(), pauseMs))];
  await expect.poll(() => agent.told.size).toBeGreaterThan(0);
  for (const replica of replicas) {
    await replica.stop();
    expect(replica.child.exitCode).toBe(0);
    await replica.start();
  }
  restarting = false;
  await Promise.all(clients);

  expect(failures).toEqual([]);
  const reports = async (id) => (await api.getThread({ id })).messages.filter(({ kind }) => kind === "report");
  for (const [index, id] of threads.entries())
    await expect
      .poll(() => reports(id), { timeout: 90_000 })
      .toMatchObject([{ text: expect.stringContaining(`job${index}`) }]);
  expect(fs.readFileSync(evidence, "utf8").trim().split("\n").sort()).toEqual([...agent.told.keys()].sort());
  expect(new Set(agent.told.values())).toEqual(new Set(["ran"]));
});
