import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { alertRoutes } from "../src/alerts.ts";
import { readConfig } from "../src/config.ts";

const INCIDENT = { id: "1", summary: "The server is down.", ending: null, closedAt: null };
const routes = (env) => alertRoutes(readConfig({ FARHAND_WATCHDOG_TOKEN: "any", ...env }));

async function portOf(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return server.address().port;
}

test("the SMTP password is not sent without TLS, unless the address says so", async () => {
  const heard = [];
  const answers = { EHLO: "250-mail.test\r\n250 AUTH PLAIN", AUTH: "535 Wrong" };
  const port = await portOf(
    net.createServer((socket) => {
      socket.write("220 mail.test\r\n");
      createInterface(socket)
        .on("error", () => {})
        .on("line", (line) => {
          const [verb] = line.split(" ");
          heard.push(verb);
          socket.write(`${answers[verb] ?? "502 Unknown"}\r\n`);
        });
    }),
  );
  const send = (query) =>
    routes({
      FARHAND_ALERT_SMTP_URL: `smtp://watchdog:made-up@127.0.0.1:${port}${query}`,
      FARHAND_ALERT_EMAIL: "maintainer@example.org",
    }).mail(INCIDENT);
  await expect(send("")).rejects.toThrow("STARTTLS");
  expect(heard).not.toContain("AUTH");
  await expect(send("?ignoreTLS=true")).rejects.toThrow("Wrong");
  expect(heard).toContain("AUTH");
});

test("a webhook that redirects has not taken the alert", async () => {
  const port = await portOf(
    http.createServer(({ url }, response) =>
      response.writeHead(url === "/hook" ? 302 : 200, { location: "/sign-in" }).end(),
    ),
  );
  const { webhook } = routes({ FARHAND_ALERT_WEBHOOK_URL: `http://127.0.0.1:${port}/hook` });
  await expect(webhook(INCIDENT)).rejects.toThrow("It answered 302.");
});
