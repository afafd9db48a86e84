import { type GitHubStandIn, startGitHub } from "@farhand/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Browser, startTestServer, type TestServer } from "./harness.ts";

let server: TestServer;
let github: GitHubStandIn;

beforeAll(async () => {
  [server, github] = await Promise.all([startTestServer(), startGitHub()]);
});
afterAll(async () => {
  await server.close();
  await github.close();
});

function begin(browser: Browser, fields = {}, headers = {}) {
  const body = new URLSearchParams({ organization: " acme ", address: github.world.apiUrl, ...fields });
  return browser.fetch("/auth/github-app", { method: "POST", body, headers });
}

/** Submits the page's form to GitHub, and returns where GitHub sends the browser back to. */
async function createOnGitHub(page: Response) {
  const html = await page.text();
  const read = (name) =>
    new RegExp(`${name}="([^"]*)"`).exec(html)?.[1].replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  expect(read("action")).toContain(`${github.url}/organizations/acme/settings/apps/new`);
  const body = new URLSearchParams({ manifest: read("value") });
  return (await fetch(read("action"), { method: "POST", body, redirect: "manual" })).headers.get("location");
}

test("only an admin begins it, from the console, and only that browser finishes it", async () => {
  expect((await begin(server.browser())).status).toBe(401);
  expect((await begin(await server.owner.invite("member"))).status).toBe(403);
  expect((await begin(server.owner, {}, { origin: "https://elsewhere.example" })).status).toBe(403);
  expect(await (await begin(server.owner, { organization: "<b>" })).text()).toContain("organization");

  const back = await createOnGitHub(await begin(server.owner));
  expect((await (await server.owner.invite("admin")).fetch(back)).status).toBe(403);
  expect((await server.owner.fetch(back.replace("state=", "state=x"))).status).toBe(403);
  expect((await server.admin.listSources({})).items).toEqual([]);
});

test("an App made from the manifest is connected, and on a laptop it polls", async () => {
  const back = await createOnGitHub(await begin(server.owner));
  github.fault(/conversions$/, { status: 502 });
  expect(await (await server.owner.fetch(back)).text()).toContain("Reload this page");
  const done = await server.owner.fetch(back, { headers: { "sec-fetch-site": "cross-site" } });
  expect(done.headers.get("location")).toBe(`${github.url}/github-apps/farhand-acme/installations/new`);
  expect((await server.owner.fetch(back)).status).toBe(403);

  const [{ id, name, secrets }] = (await server.admin.listSources({})).items;
  expect({ name, secrets }).toEqual({ name: "farhand-acme", secrets: ["privateKey"] });
  expect((await server.admin.checkSource({ id })).message).toContain("Now install it");

  await github.createRepository("acme/shop").openIssue({ title: "Totals", body: "@farhand-acme please look" });
  await server.admin.updateSource({ id, body: { settings: { pollSeconds: 0.2 } } });
  await expect
    .poll(async () => (await server.admin.listTriggers({})).items)
    .toMatchObject([{ text: "Totals\n\n@farhand-acme please look", strength: "explicit" }]);
  expect(await server.admin.checkSource({ id })).toEqual({
    ok: true,
    message: "Connected as farhand-acme[bot]. Mention @farhand in acme/shop.",
  });
});
