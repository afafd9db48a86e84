import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { call, startModel, triggersIn, until } from "@farhand/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { git, isRunning, TestMachine, writeFiles } from "../apps/daemon/test/support/machine.ts";
import { startTestServer } from "../apps/server/test/harness.ts";
import { report, shell, wait, word } from "./agents/script.ts";

// The real server, with real daemons. Each request's text names a plan for its Worker.

const plans = {
  move: [
    shell("git commit -q --allow-empty -m Unpushed; echo draft >notes.txt"),
    wait(),
    shell("echo $PLACE; git log -1 --format=%s; cat notes.txt"),
  ],
  visit: [
    shell("echo one >notes.txt"),
    call("shell_on", { machine: "windows", command: "true" }),
    call("shell_on", { machine: "GPU", command: "echo $PLACE; cat notes.txt" }),
    shell("echo two >notes.txt"),
    call("shell_on", { machine: "tower", command: "cat notes.txt; pwd" }),
  ],
  approval: [call("request_access", { kind: "port", value: 9 }), wait(), call("mcp", { server: "none" })],
  folder: [shell("echo 3,4 >>rows.csv"), report("ready", "Added.")],
  environment: [shell("cat README.md"), report("ready", "Read.")],
  unreachable: [shell("ls")],
};
const repositories = {
  folder: "local/reports",
  environment: "git.test/acme/tools",
  unreachable: "git.test/acme/absent",
};
/** What each Worker was last shown before each of its steps. */
const shown = {};

let server;
let model;
let laptop;
let tower;
let cloud;

function script(request) {
  if (request.agent === "wording") return word(request);
  if (request.agent === "router") {
    return triggersIn(request.fresh).map(({ id, text }) =>
      call("open_ticket", {
        trigger: id,
        title: text,
        brief: `plan:${text}`,
        repositories: [repositories[text] ?? "local/shop"],
        ...(text in repositories || { endpoint: "laptop" }),
      }),
    );
  }
  const name = /plan:(\w+)/.exec(request.text)[1];
  shown[name] ??= [];
  shown[name][request.step] = request.fresh;
  return plans[name][request.step] ?? wait();
}

async function ask(text) {
  const { thread } = await server.admin.postMessage({ body: { text } });
  const { id } = await until("its Ticket opens", async () =>
    (await server.admin.listTickets()).items.find(({ title }) => title === text),
  );
  const replies = async () =>
    (await server.admin.getThread({ id: thread })).messages.map((message) => message.text).join("\n");
  return { id, replies, step: (step) => until(`step ${step} of ${text}`, () => shown[text]?.[step]) };
}

const endpoints = async () => (await server.admin.listEndpoints()).items;

beforeAll(async () => {
  [model, laptop, tower, cloud] = await Promise.all([
    startModel(script),
    ...[1, 2, 3].map(() => TestMachine.create({ enrol: false })),
  ]);
  // An on-demand environment is a local process here, started through the shipped script.
  cloud.repository("origin/acme/tools.git", { "README.md": "From the environment." });
  writeFiles(cloud.home, { ".gitconfig": `[url "${cloud.home}/origin/"]\ninsteadOf = https://git.test/\n` });
  symlinkSync(cloud.main, join(cloud.home, "bin/farhand"));
  const enter = join(import.meta.dirname, "../infra/environments/enter.sh");
  const pid = `${cloud.root}/$FARHAND_NAME.pid`;
  server = await startTestServer({
    OPENAI_BASE_URL: model.url,
    FARHAND_MODEL: "scripted",
    FARHAND_ENVIRONMENT_START: `case $FARHAND_REPOSITORIES in *absent) exit 1;; esac; env >${cloud.root}/env
      HOME=${cloud.home} PATH=${cloud.env.PATH} ${enter} >${cloud.root}/log 2>&1 & echo $! >${pid}`,
    FARHAND_ENVIRONMENT_STOP: `[ ! -f ${pid} ] || kill $(cat ${pid}); touch ${cloud.root}/stopped-$FARHAND_NAME`,
  });

  const shop = laptop.repository("shop");
  git(tower.home, "clone", "--quiet", shop);
  writeFiles(laptop.home, { "reports/rows.csv": "1,2\n" });
  await laptop.must("share", "reports");
  for (const [name, machine] of Object.entries({ laptop, tower })) {
    const { token } = await server.admin.createEnrollment();
    await machine.must(
      "connect",
      server.address,
      "--token",
      token,
      "--name",
      name,
      ...(machine === tower ? ["--label", "gpu"] : []),
    );
    await machine.must("share", "shop");
    await machine.editPolicy((policy) =>
      Object.assign(policy, { env: { PLACE: `on the ${name}` }, mcp: { docs: ["cat"] } }),
    );
    machine.launch();
  }
  await until("both are online", async () => (await endpoints()).filter(({ online }) => online).length === 2);
});

afterAll(async () => {
  await Promise.all([laptop, tower, cloud].map((machine) => machine.close()));
  await server.close();
  await model.close();
});

test.concurrent("a Ticket that a person moves takes its commits and uncommitted files along", async () => {
  const { id, step } = await ask("move");
  await step(1);
  await until("it rests", async () => (await server.admin.getTicket({ id })).stage === "waiting_for_trigger");
  await server.admin.moveTicket({
    id,
    body: { endpoint: (await endpoints()).find(({ name }) => name === "tower").id },
  });
  expect(await step(3)).toContain("on the tower\nUnpushed\ndraft");
});

test.concurrent("a Worker runs commands on another machine, on its present files, which leave no trace there", async () => {
  const { id, step } = await ask("visit");
  expect(await step(2)).toContain("There is: tower gpu");
  expect(await step(3)).toContain("on the tower\none");
  const copy = /two\n(\S+)/.exec(await step(5))[1];
  expect(copy.startsWith(tower.home) && existsSync(copy)).toBe(true);
  await server.admin.stopTicket({ id });
  await until("the copy is removed", () => !existsSync(copy));
});

test.concurrent("the owner's answer on the machine wakes the Worker", async () => {
  const { id, step } = await ask("approval");
  await step(1);
  await until("it shows", async () => (await server.admin.getTicket({ id })).stage === "waiting_for_answer");
  await laptop.must("approve", JSON.parse(await laptop.must("approve", "--json"))[0].id);
  expect(await step(2)).toContain("allowed you to connect to local port 9");
  expect(await step(3)).toContain("It has: docs.");
});

test.concurrent("work on a plain folder ends with the command that applies it", async () => {
  const { id, replies } = await ask("folder");
  await until("the result comes", async () => (await replies()).includes(`farhand fetch ${id}`));
  await laptop.farhand(["fetch", id], { cwd: join(laptop.home, "reports") });
  expect(readFileSync(join(laptop.home, "reports/rows.csv"), "utf8")).toBe("1,2\n3,4\n");
});

test.concurrent("a Ticket that no machine fits gets an environment, which is removed afterwards", async () => {
  const { step, replies } = await ask("environment");
  expect(await step(1)).toContain("From the environment.");
  const given = readFileSync(join(cloud.root, "env"), "utf8");
  expect(given).not.toMatch(/DATABASE_URL|ADMIN_TOKEN/);
  const name = /FARHAND_NAME=(.*)/.exec(given)[1];
  const daemon = join(cloud.home, "bin/farhand run");
  await until("it is removed", () => existsSync(join(cloud.root, `stopped-${name}`)) && !isRunning(daemon));
  expect((await endpoints()).map((endpoint) => endpoint.name)).not.toContain(name);
  expect(await replies()).not.toContain("farhand share");
});

test.concurrent("if the environment cannot be started, the asker hears that no machine fits", async () => {
  const { replies } = await ask("unreachable");
  await until("they are told", async () => (await replies()).includes("none is open to it"));
});
