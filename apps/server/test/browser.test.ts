import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ATTEMPTS_PER_MINUTE } from "../src/http/limits.ts";
import { operatorLink } from "../src/operator.ts";
import { Browser, startTestServer, statusOf, type TestServer } from "./harness.ts";

const PUBLIC_URL = "https://farhand.example.org";
let server: TestServer;

beforeAll(async () => {
  server = await startTestServer({ FARHAND_URL: ` ${PUBLIC_URL}/ ` });
  const files = {
    "index.html": '<script src="/a.js"></script><script>start(\n)</script>home',
    "404.html": "lost",
    "tickets.html": "board",
    "tickets/_.html": "one ticket",
    "tickets/_.txt": "its payload",
    "tickets/_/__next._tree.txt": "its tree",
    "_next/static/a.js": "code",
  };
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(server.assets.console, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
});
afterAll(() => server.close());

const newLink = () => operatorLink(server.db, server.url);
const signedIn = async () => {
  const browser = server.browser();
  await browser.open(await newLink());
  return browser;
};

describe("the cookie", () => {
  test("is hidden from scripts, bound to its host and sent only over TLS", async () => {
    const body = JSON.stringify({ token: new URL(await newLink()).hash.slice(1) });
    const { headers } = await server.browser().fetch("/api/v1/auth/link", { method: "POST", body });
    expect(headers.get("set-cookie")).toMatch(
      /^__Host-farhand_sign_in=\w{48}; Max-Age=\d+; Path=\/; HttpOnly; Secure; SameSite=Lax$/,
    );
    expect(headers.get("strict-transport-security")).toBeTruthy();
  });

  test("changes at each sign-in, and a copy is worthless after signing out", async () => {
    const browser = await signedIn();
    const withCopy = (cookie: string) => new Browser(server.address).fetch("/api/v1/me", { headers: { cookie } });
    const first = browser.headers.cookie;
    await browser.open(await newLink());
    const second = browser.headers.cookie;
    expect([(await withCopy(first)).status, (await withCopy(second)).status]).toEqual([401, 200]);
    await browser.api.signOut({ body: {} });
    expect([browser.cookies.size, (await withCopy(second)).status]).toEqual([0, 401]);
  });

  test("lasts while it is used, and ends when it is not", async () => {
    const browser = await server.owner.invite("viewer");
    const rows = server.db.updateTable("signIns").where("memberId", "=", await browser.id());
    await rows.set({ expiresAt: sql`now() + interval '1 day'` }).execute();
    await browser.api.getMe();
    await rows.set({ expiresAt: sql`expires_at - interval '29 days'` }).execute();
    expect(await statusOf(browser.api.getMe())).toBe("ok");
    await rows.set({ expiresAt: sql`expires_at - interval '31 days'` }).execute();
    expect(await statusOf(browser.api.getMe())).toBe(401);
  });
});

test.each([
  [{ "sec-fetch-site": "cross-site" }, 403],
  [{ "sec-fetch-site": "same-site", origin: "https://preview.example.org" }, 403],
  [{ origin: `${PUBLIC_URL}.example.net` }, 403],
  [{ origin: "null" }, 403],
  [{ "sec-fetch-site": "same-origin" }, 204],
  [{ origin: PUBLIC_URL }, 204],
])("a write, or a sign-in, with %j gets %i", async (headers, status) => {
  const write = await server.owner.fetch("/api/v1/me", { method: "PATCH", body: "{}", headers });
  const body = JSON.stringify({ token: new URL(await newLink()).hash.slice(1) });
  const signIn = await server.browser().fetch("/api/v1/auth/link", { method: "POST", body, headers });
  expect([write.status, signIn.status]).toEqual([status, status]);
  expect(write.headers.get("access-control-allow-origin")).toBeNull();
});

test("an address that keeps guessing is made to wait, and others are not", async () => {
  const guesser = server.browser();
  const guess = () => guesser.fetch("/api/v1/auth/link", { method: "POST", body: '{"token":"guess"}' });
  const statuses = await Promise.all(Array.from({ length: ATTEMPTS_PER_MINUTE }, async () => (await guess()).status));
  expect(new Set(statuses)).toEqual(new Set([401]));
  const refused = await guess();
  expect(await refused.json()).toMatchObject({ status: 429, detail: expect.stringMatching(/Try again in/) });
  expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
  expect(await statusOf((await signedIn()).api.getMe())).toBe("ok");
});

test("signing out everywhere reaches the Member's other browsers", async () => {
  const here = await server.owner.invite("viewer");
  const there = server.browser();
  await there.open(await operatorLink(server.db, server.url, await here.id()));
  await here.api.signOut({ body: { everywhere: true } });
  expect([await statusOf(there.api.getMe()), await statusOf(server.owner.api.getMe())]).toEqual([401, "ok"]);
});

describe("the console's files", () => {
  const get = (target: string) => fetch(server.address + target);

  test.each([
    ["/tickets", 200, "board"],
    ["/tickets/?q=a.b", 200, "board"],
    ["/tickets/T12", 200, "one ticket"],
    ["/tickets/T12.txt?_rsc=1", 200, "its payload"],
    ["/tickets/T12/__next._tree.txt", 200, "its tree"],
    ["/nowhere", 404, "lost"],
    ["/nowhere%00", 404, "lost"],
  ])("%s", async (target, status, text) => {
    const response = await get(target);
    expect([response.status, await response.text()]).toEqual([status, text]);
  });

  test("a page may run its own scripts and no others, load nothing remote, and not be framed", async () => {
    const policy = (await get("/")).headers.get("content-security-policy")?.split("; ");
    const hash = createHash("sha256").update("start(\n)").digest("base64");
    expect(policy).toEqual(
      expect.arrayContaining([
        `script-src 'self' 'sha256-${hash}'`,
        "img-src 'self' data:",
        "default-src 'self'",
        "frame-ancestors 'none'",
      ]),
    );
  });

  test("only files with a hash in their name are kept", async () => {
    expect((await get("/_next/static/a.js")).headers.get("cache-control")).toMatch(/immutable/);
    expect((await get("/")).headers.get("cache-control")).toBe("no-store");
  });

  test("nothing outside the export is served", async () => {
    const outside = path.join(path.dirname(server.config.folder), "outside");
    for (const suffix of [".html", ".txt"]) fs.writeFileSync(outside + suffix, "private");
    const relative = encodeURIComponent(path.relative(server.assets.console, outside));
    for (const suffix of ["", ".html", ".txt"]) expect((await get(`/${relative}${suffix}`)).status).toBe(404);
  });
});
