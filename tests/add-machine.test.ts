import { exec } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { promisify } from "node:util";
import { createDatabase, scratchFolder, startServerProcess } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";

test("the console's line adds a machine whose registry has no packages", { timeout: 150_000 }, async () => {
  const database = await createDatabase();
  const server = await startServerProcess({ DATABASE_URL: "url" in database ? database.url : undefined });
  const registry = http.createServer((_, response) => response.writeHead(404).end()).listen(0, "127.0.0.1");
  await once(registry, "listening");
  const home = scratchFolder("newcomer");
  onTestFinished(async () => {
    registry.close().closeAllConnections();
    await server.stop();
    for (const folder of [home, server.env.FARHAND_HOME ?? home]) fs.rmSync(folder, { recursive: true, force: true });
  });

  const env = {
    HOME: home,
    PATH: `${home}/bin:${process.env.PATH}`,
    npm_config_prefix: home,
    npm_config_cache: `${home}/cache`,
    npm_config_registry: `http://127.0.0.1:${(registry.address() as AddressInfo).port}`,
  };
  await promisify(exec)((await server.api.createEnrollment()).command, { env, cwd: home });
  expect((await server.api.listEndpoints()).items).toHaveLength(1);
});
