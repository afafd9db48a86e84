import { execFile } from "node:child_process";
import { promisify } from "node:util";
import {
  ADMIN_TOKEN,
  binOf,
  hasPostgres,
  Program,
  scratchFolder,
  startPostgres,
  startServerProcess,
} from "@farhand/testkit";
import { hasMailServers, startMailServers } from "@farhand/testkit/mail/index";
import { expect, onTestFinished, test } from "vitest";
import { startPager, told } from "./pager.ts";

const run = (args, env) => promisify(execFile)(process.execPath, [binOf("watchdog"), ...args], { env });

class WatchdogProcess extends Program {
  start(server) {
    return this.launch(async () => (await server.api.getHealth()).watched);
  }
}

test.skipIf(!hasPostgres())("a dead server and a dead database are each told once, and once when over", async () => {
  const [postgres, pager] = await Promise.all([startPostgres(), startPager()]);
  const server = await startServerProcess({ DATABASE_URL: postgres.url });
  const watchdog = new WatchdogProcess([binOf("watchdog")], {
    FARHAND_HOME: scratchFolder("watchdog"),
    FARHAND_URL: `${server.url}/`,
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
    FARHAND_WATCHDOG_EVERY_SECONDS: "0.1",
    FARHAND_ALERT_WEBHOOK_URL: pager.url,
  });
  onTestFinished(async () => {
    await Promise.all([watchdog.stop(), server.stop("SIGKILL"), pager.close()]);
    await postgres.stop();
  });
  expect((await server.api.getHealth()).watched).toBe(false);
  await watchdog.start(server);

  await server.stop("SIGKILL");
  await expect.poll(() => told(pager)).toEqual(["server opened"]);
  expect((await run(["incidents"], watchdog.env)).stdout).toContain("The server does not answer");
  await watchdog.stop();
  await Promise.all([server.start(), watchdog.start(server)]);
  await expect.poll(() => told(pager)).toEqual(["server opened", "server closed"]);

  await postgres.restart(() => expect.poll(() => told(pager).at(-1)).toBe("database opened"));
  await expect.poll(() => told(pager).slice(2)).toEqual(["database opened", "database closed"]);
  await expect
    .poll(async () => (await server.api.listIncidents()).items.map(({ kind, closedAt }) => [kind, closedAt !== null]))
    .toEqual([
      ["database", true],
      ["server", true],
    ]);
});

test.skipIf(!hasMailServers())("an alert goes by SMTP", async () => {
  const mail = await startMailServers();
  onTestFinished(() => mail.stop());
  const { smtpHost, smtpPort, username, address, password } = mail.settings;
  const login = [username ?? address, password].map(encodeURIComponent).join(":");
  await run(["test-alert"], {
    FARHAND_WATCHDOG_TOKEN: "any",
    FARHAND_ALERT_SMTP_URL: `smtp://${login}@${smtpHost}:${smtpPort}?ignoreTLS=true`,
    FARHAND_ALERT_EMAIL: address,
  });
  await expect.poll(async () => (await mail.inbox(address))[0]?.subject).toBe("Farhand: This is a test alert.");
});

test("bad settings are named", async () => {
  await expect(run([], { FARHAND_ALERT_WEBHOOK_URL: "pager" })).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /FARHAND_WATCHDOG_TOKEN: must be set.*\nFARHAND_ALERT_WEBHOOK_URL: must be an address/,
    ),
  });
});
