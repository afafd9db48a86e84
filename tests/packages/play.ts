// Plays the story on the commands that are installed in the folder given, under the Node that runs this file.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { ADMIN_TOKEN, until } from "@farhand/testkit";
import { play, setStage } from "../story/story.ts";

const [daemon, server, watchdog] = ["farhand", "farhand-server", "farhand-watchdog"].map((name) =>
  path.join(process.argv[2], "node_modules/.bin", name),
);
for (const bin of [daemon, server, watchdog]) assert.match(String(execFileSync(bin, ["--help"])), /^Usage: farhand/);

const stage = await setStage({ bins: { daemon, server } });
const { url, api, env } = stage.server;
const watching = spawn(process.execPath, [watchdog], {
  env: { FARHAND_HOME: env.FARHAND_HOME, FARHAND_WATCHDOG_SERVER: url, FARHAND_WATCHDOG_TOKEN: ADMIN_TOKEN },
  stdio: "inherit",
});
const watchdogGone = once(watching, "exit");
try {
  const { ticket } = await play(stage);
  assert.equal(ticket.outcome, "done");
  assert.match(stage.repository.file("price.js"), /Math\.round/);
  await until("the Watchdog has looked", async () => (await api.getHealth()).watched);

  const page = await (await fetch(`${url}/tickets/T1`)).text();
  for (const asset of [/src="(\/_next\/[^"]+)"/.exec(page)[1], "/download/farhand.tgz"]) {
    const response = await fetch(url + asset);
    assert.ok(response.ok && (await response.arrayBuffer()).byteLength > 0, `${asset} is served`);
  }
} catch (error) {
  console.error(stage.server.output, stage.daemon.output);
  throw error;
} finally {
  watching.kill();
  await watchdogGone;
  await stage.close();
}
