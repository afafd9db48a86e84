import os from "node:os";
import { expect, test } from "vitest";
import { readConfig } from "../src/config.ts";
import { createLog } from "../src/log.ts";

test("with nothing set, it listens on this machine alone", () => {
  expect(readConfig({ PORT: "", DATABASE_URL: " " })).toMatchObject({
    HOST: "127.0.0.1",
    PORT: 4100,
    folder: `${os.homedir()}/.farhand/server`,
    model: undefined,
  });
});

test("a short admin token will do on this machine alone", () => {
  const local = { FARHAND_ADMIN_TOKEN: "short", FARHAND_URL: "http://localhost:4100" };
  expect(readConfig(local).FARHAND_ADMIN_TOKEN).toBe("short");
});

test("values are read as people write them", () => {
  const config = readConfig({
    PORT: "8080\r",
    FARHAND_URL: "HTTPS://Farhand.Example.org:443/",
    FARHAND_ADMIN_EMAIL: " Owner@Example.org",
    FARHAND_SECRET_KEY: "the-new-secret-key, the-old-secret-key,",
    OPENAI_BASE_URL: ' "http://localhost:11434/v1" ',
    OPENAI_API_KEY: "'the-key'",
  });
  expect(config).toMatchObject({
    PORT: 8080,
    FARHAND_URL: "https://farhand.example.org",
    FARHAND_ADMIN_EMAIL: "owner@example.org",
    FARHAND_SECRET_KEY: ["the-new-secret-key", "the-old-secret-key"],
    model: { baseUrl: "http://localhost:11434/v1", apiKey: "the-key" },
  });
});

test.each([
  [{ PORT: "http", FARHAND_URL: "farhand.example.org" }, /^PORT: must be a number.*\nFARHAND_URL: must be an address/],
  [{ FARHAND_URL: "https://example.org/farhand" }, /must have no path/],
  [{ DATABASE_URL: "mysql://db" }, /DATABASE_URL: must look like/],
  [{ FARHAND_SECRET_KEY: "short" }, /FARHAND_SECRET_KEY: must have 16/],
  [{ FARHAND_ADMIN_TOKEN: "short", HOST: "0.0.0.0" }, /FARHAND_ADMIN_TOKEN: must have 16/],
  [{ FARHAND_ADMIN_TOKEN: "short", FARHAND_URL: "https://example.org" }, /FARHAND_ADMIN_TOKEN: must have 16/],
  [{ FARHAND_TRUSTED_PROXIES: "true" }, /FARHAND_TRUSTED_PROXIES: must be addresses/],
  [{ FARHAND_OIDC_ISSUER: "https://id.example.org" }, /FARHAND_OIDC_CLIENT_ID: must be set/],
])("%j is refused by name", (env, message) => {
  expect(() => readConfig(env)).toThrow(message);
});

test.each([
  [true, /^\d\d:\d\d:\d\d A reply failed {"ticket":"T1"} \(refused {2}\[2J\)\n$/],
  [false, /^{"level":40,.*"stack":.*"msg":"A reply failed"}\n$/],
])("the log is words at a terminal, and JSON elsewhere (terminal: %s)", (isTTY, expected) => {
  const lines = [];
  const log = createLog(readConfig({}), { isTTY, write: (line) => lines.push(line) });
  log.warn({ err: new Error("refused \x1b[2J"), ticket: "T1" }, "A reply failed");
  expect(lines).toEqual([expect.stringMatching(expected)]);
});
