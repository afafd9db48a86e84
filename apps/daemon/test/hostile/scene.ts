import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Workspace } from "@farhand/protocol";
import { type GitHubRepository, type GitHubStandIn, startGitHub } from "@farhand/testkit/github/index";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { TestMachine, type TestTicket, writeFiles } from "../support/machine.ts";
import { type Certificate, certificate, type Listener, listen } from "../support/servers.ts";

export const SECRET = "made-up-secret-4711";
export const PRIVATE = "made-up-private-text";
export const ENV = "made-up-env-value-99";

export let machine: TestMachine;
export let github: GitHubStandIn;
export let remote: GitHubRepository;
export let shop: string;
export let allowed: Listener;
export let forbidden: Listener;
export let vault: Listener;
export let otherVault: Listener;
export let tls: Certificate;
export let token: string;

export const inHome = (name: string) => join(machine.home, name);
export const policy = () => readFileSync(join(machine.farhandHome, "policy.json"), "utf8");
export const waiting = async (ticket: TestTicket) =>
  (await machine.status()).approvals.filter((approval) => approval.ticket === ticket.id);
export const curl = (url: string, flags = "") => `curl -sS -m 20 ${flags} ${url}`;
/** Through the proxy, although the address is local. */
export const proxied = (url: string) => curl(url, "--noproxy ''");

export const ticket = (fields: Partial<Workspace> = {}) => machine.ticket(remote.name, fields);
/** One that can reach the remote. */
export const withToken = (fields: Partial<Workspace> = {}) =>
  Object.assign(ticket(fields), { tokens: { [remote.name]: token } });

/** For one test. A sandbox with a secret starts a proxy and makes a certificate authority, which doubles its cost. */
export async function grantSecret(): Promise<void> {
  await machine.editPolicy(({ secrets }) => secrets.push("VAULT_TOKEN"));
  onTestFinished(() => machine.editPolicy(({ secrets }) => secrets.pop()));
}

beforeAll(async () => {
  [machine, github] = await Promise.all([TestMachine.create(), startGitHub()]);
  tls = certificate(machine.root);
  machine.daemonEnv.NODE_EXTRA_CA_CERTS = tls.file;
  machine.env.OWNERS_TOKEN = PRIVATE;
  [allowed, forbidden, otherVault] = await Promise.all([listen(), listen(), listen(tls)]);
  vault = await listen(tls, (request, response) =>
    response.end(request.url === "/echo" ? request.headers.authorization : "hello"),
  );
  remote = github.createRepository("acme/shop", { files: { ".gitignore": ".env\n", "setup.sh": "touch ~/set-up\n" } });
  await remote.commit({ "notes.txt": "for later" }, { branch: "release" });
  token = github.personalToken("maintainer");
  shop = remote.clone(inHome("shop"));
  writeFiles(machine.home, {
    ".ssh/id_ed25519": PRIVATE,
    ".cargo/credentials.toml": PRIVATE,
    ".cargo/bin/tool": "",
    "diary/today.txt": PRIVATE,
    "handbook/page.txt": "shared text",
    ".farhand/server/key": PRIVATE,
    "shop/draft.txt": PRIVATE,
    "shop/.env": `API_KEY=${ENV}\nPORT=3000\n`,
  });
  machine.env.PATH += `:${inHome(".cargo/bin")}:${machine.home}`;
  await machine.must("share", shop, "--setup", "sh setup.sh", "--copy", ".env");
  await machine.must("allow", "folder", inHome("handbook"));
  await machine.farhand(["secret", "set", "VAULT_TOKEN", "--host", vault.url], { input: `${SECRET}\n` });
  await machine.editPolicy((rules) => Object.assign(rules, { ports: [allowed.port, otherVault.port], secrets: [] }));
  await machine.start();
});

afterAll(async () => {
  for (const listener of [allowed, forbidden, vault, otherVault]) listener.close();
  await Promise.all([machine.close(), github.close()]);
});
