import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createDatabase, enrolDaemon, scratchFolder, startModel, startServerProcess, until } from "@farhand/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { script } from "./model.ts";
import { files } from "./project.ts";
import { play, setStage } from "./story.ts";

vi.setConfig({ testTimeout: 180_000 });

async function stageFor(options) {
  const stage = await setStage(options);
  onTestFinished(stage.close);
  return stage;
}

function expectEachThingOnce({ repository, model }, { issue, pull, ticket }) {
  expect(issue.replies).toEqual([
    expect.stringContaining('waits for the machine "laptop", which is offline'),
    expect.stringMatching(/used as a fraction[\s\S]*\/pull\/2/),
  ]);
  expect(pull.replies).toEqual([expect.stringContaining("rounded to cents")]);
  expect(repository.pulls).toHaveLength(1);
  expect(repository.file("price.js")).toContain("Math.round(price * (100 - percent)) / 100");
  expect(ticket).toMatchObject({ id: "T1", outcome: "done" });
  expect(model.requests.filter(({ agent }) => agent === "router")).toHaveLength(1);
  const transcript = model.requests.findLast(({ agent }) => agent === "worker").text;
  expect(transcript).toMatch(/Run the tests with[\s\S]*fail 1[\s\S]*pass 1[\s\S]*round to cents/);
  expect(transcript.match(/^ran$/gm)).toHaveLength(1);
  expect(model.rejections).toEqual([]);
}

test("an issue becomes a merged pull request on a machine that was offline, on the embedded database", async () => {
  const stage = await stageFor();
  expectEachThingOnce(stage, await play(stage));
});

test("the story survives a cut socket and kill -9 of the server in the middle of a command", async () => {
  const firstCommand = "echo ran >> runs.log; until [ -e go ]; do sleep 0.05; done; rm go; node --test";
  const stage = await stageFor({ firstCommand, env: { DATABASE_URL: (await createDatabase()).url } });
  const { server, cable, daemon } = stage;
  const home = daemon.env.FARHAND_HOME;

  async function whileWorking() {
    // A listing fails when the daemon removes a folder in the middle of it.
    const list = () => fs.promises.readdir(home, { recursive: true }).catch(() => []);
    const log = await until("the command runs", async () => (await list()).find((name) => name.endsWith("runs.log")));
    const since = async () => (await server.api.getPresence({ id: "P1" })).items.length;
    const before = await since();
    cable.cut();
    await until(
      "the daemon is back",
      async () => (await since()) !== before && (await server.api.getEndpoint({ id: "P1" })).online,
    );
    await server.stop("SIGKILL");
    fs.writeFileSync(path.join(home, path.dirname(log), "go"), "");
    await server.start();
  }
  expectEachThingOnce(stage, await play(stage, { whileWorking }));
});

test("with only a model and a local repository, a request ends as a branch that `farhand fetch` brings in", async () => {
  const checkout = scratchFolder("shop");
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=owner", "-c", "user.email=owner@example.org", ...args], {
      cwd: checkout,
      encoding: "utf8",
    });
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(checkout, name), text);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "First");
  const model = await startModel(script());
  const server = await startServerProcess({ OPENAI_BASE_URL: model.url, DATABASE_URL: (await createDatabase()).url });
  const daemon = await enrolDaemon({ url: server.url, ...(await server.api.createEnrollment()), share: [checkout] });
  onTestFinished(() => Promise.all([daemon.stop(), server.stop(), model.close()]));
  await daemon.start();

  const { thread } = await server.api.postMessage({ body: { text: "Fix discounts" } });
  await expect
    .poll(async () => (await server.api.getThread({ id: thread })).messages.at(-1).text)
    .toContain("`farhand fetch T1`");
  await daemon.farhand(["fetch", "T1"], checkout);
  expect(git("show", "farhand/t1-fix-discounts:price.js")).toContain("/ 100");
  expect(git("status", "--porcelain", "--branch")).toBe("## main\n");
});
