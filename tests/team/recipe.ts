// docs/team-recipe.md, step by step. This program runs on the host `outside`, with the stand-ins.
import assert from "node:assert/strict";
import { once } from "node:events";
import path from "node:path";
import { createClient } from "@farhand/protocol/api/index";
import { ADMIN_TOKEN, binOf, startGitHub, startModel, until } from "@farhand/testkit";
import { script } from "../story/model.ts";
import { files } from "../story/project.ts";
import { play } from "../story/story.ts";
import { Host } from "./host.ts";
import { ADDRESS } from "./network.ts";

const [box, laptop] = ["box", "laptop"].map((name) => new Host(`${process.argv[2]}-${name}`));
const github = await startGitHub(ADDRESS.outside);
const model = await startModel(script(), { host: ADDRESS.outside });
const [shop, site] = ["acme/shop", "acme/site"].map((name) => github.createRepository(name, { files }));
const url = `http://${ADDRESS.box}:4100`;
const api = createClient({ url, token: ADMIN_TOKEN, fetch: laptop.fetch });
const isOnline = async (name) => (await api.listEndpoints()).items.some((each) => each.name === name && each.online);

async function setUpBox() {
  const { GITHUB_WEBHOOK_SECRET: _, ...app } = github.env;
  box.start([process.execPath, binOf("server")], {
    ...app,
    HOST: ADDRESS.box,
    FARHAND_ADMIN_TOKEN: ADMIN_TOKEN,
    FARHAND_GITHUB_POLL_SECONDS: "1",
    OPENAI_BASE_URL: model.url,
  });
  await until("the server listens", () => box.output.includes(`listening on ${url}`), 120_000);
  await assert.rejects(fetch(`${url}/healthz`), ({ cause }) => cause.code === "ENETUNREACH");

  const farhand = [process.execPath, binOf("daemon")];
  const { token } = await api.createEnrollment();
  await box.run([...farhand, "connect", url, "--token", token, "--name", "box", "--team"]);
  await box.run([...farhand, "share", site.clone(path.join(box.home, "site"))]);
  box.start([...farhand, "run"]);
  await until("the box is online", () => isOnline("box"));
}

/** The laptop has no registry: the daemon comes from the server, and a Member confirms its code. */
async function joinLaptop() {
  const npm = {
    npm_config_prefix: laptop.home,
    npm_config_registry: "http://127.0.0.1:1",
    npm_config_fetch_retries: 0,
  };
  await laptop.run(["npm", "install", "-g", `${url}/download/farhand.tgz`], npm);
  const connected = once(laptop.start(["farhand", "connect", url, "--name", "laptop", "--team"]), "exit");
  const [, code] = await until("it shows a code", () => /shows the code (\S+)\./.exec(laptop.output));
  await api.confirmPairing({ code });
  assert.deepEqual(await connected, [0, null]);
  await laptop.run(["farhand", "share", shop.clone(path.join(laptop.home, "shop"))]);
  return {
    stop: () => laptop.stop(),
    async start() {
      laptop.start(["farhand", "run"]);
      await until("the laptop is online", () => isOnline("laptop"));
    },
  };
}

try {
  await setUpBox();
  const daemon = await joinLaptop();
  const { ticket } = await play({ repository: shop, server: { api }, daemon });

  await daemon.stop();
  const issue = await site.openIssue({ title: "Discounts are wrong", body: "@farhand please fix it." });
  await until("the box has opened a pull request", () => issue.replies.some((text) => text.includes("/pull/")));

  const { items: tickets } = await api.listTickets();
  const { items: endpoints } = await api.listEndpoints();
  const machineOf = ({ endpoint }) => endpoints.find(({ id }) => id === endpoint)?.name;
  const result = {
    outcome: ticket.outcome,
    machines: Object.fromEntries(tickets.map((each) => [each.id, machineOf(each)])),
    shop: shop.file("price.js"),
    site: site.pulls.map((pull) => pull.file("price.js")),
  };
  console.log(JSON.stringify(result));
} catch (error) {
  console.error(`box:\n${box.output}\nlaptop:\n${laptop.output}\nmodel:\n${model.rejections}`);
  throw error;
} finally {
  await Promise.all([laptop.stop(), box.stop()]);
  await Promise.all([github.close(), model.close()]);
}
