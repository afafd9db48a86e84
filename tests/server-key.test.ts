import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createClient } from "@farhand/protocol/api/index";
import { binOf, enrolDaemon, testLog } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { readConfig } from "../apps/server/src/config.ts";
import { startServer } from "../apps/server/src/server.ts";
import { ADMIN_TOKEN, scratch, testEnv } from "../apps/server/test/harness.ts";

test("after the server's key is replaced, a machine is offline until its owner pins the new one", async () => {
  const env = await testEnv();
  const start = () => startServer(readConfig(env), { log: testLog, assets: { console: scratch(), daemon: "" } });
  let server = await start();
  const api = () => createClient({ url: server.address, token: ADMIN_TOKEN });
  const machines = async () => (await api().listEndpoints()).items.map(({ id, online }) => [id, online]);
  const daemon = await enrolDaemon({ url: server.address, token: (await api().createEnrollment()).token });
  onTestFinished(() => daemon.stop().then(() => server.close()));
  await daemon.start();
  const before = server.core.relay.publicKey.x;
  await server.close();

  const { stdout, stderr } = await promisify(execFile)(process.execPath, [binOf("server"), "relay-key", "--rotate"], {
    env,
  });
  const key = stdout.trim();
  expect(stderr).toContain(`farhand reconnect --key ${key}`);
  server = await start();
  expect([key === before, server.core.relay.publicKey.x]).toEqual([false, key]);

  await daemon.farhand(["reconnect", server.address]);
  await expect.poll(() => daemon.output).toContain("has another key");
  await expect.poll(machines).toEqual([["P1", false]]);
  await daemon.farhand(["reconnect", "--key", key]);
  await expect.poll(machines).toEqual([["P1", true]]);
});
