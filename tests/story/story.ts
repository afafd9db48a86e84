import fs from "node:fs";
import path from "node:path";
import { enrolDaemon, scratchFolder, startCable, startModel, startServerProcess, until } from "@farhand/testkit";
import { startGitHub } from "@farhand/testkit/github/index";
import { script } from "./model.ts";
import { files } from "./project.ts";

/** The built server and daemon as processes of their own, with a stand-in GitHub and a scripted model. */
export async function setStage({ env = {}, firstCommand, bins = {} } = {}) {
  const [github, model] = await Promise.all([startGitHub(), startModel(script(firstCommand))]);
  const repository = github.createRepository("acme/shop", { files });
  const checkout = repository.clone(path.join(scratchFolder("checkout"), "shop"));
  const server = await startServerProcess({ ...github.env, OPENAI_BASE_URL: model.url, ...env }, bins.server);
  github.deliverTo(`${server.url}/hooks/github`);
  const cable = await startCable(server.url);
  const { token } = await server.api.createEnrollment();
  const daemon = await enrolDaemon({ url: cable.url, token, share: [checkout], team: true, bin: bins.daemon });

  async function close() {
    await daemon.stop();
    await server.stop();
    cable.close();
    await Promise.all([github.close(), model.close()]);
    for (const folder of [path.dirname(checkout), server.env.FARHAND_HOME, daemon.env.FARHAND_HOME]) {
      fs.rmSync(folder, { recursive: true, force: true });
    }
  }
  return { github, model, repository, checkout, server, cable, daemon, close };
}

/** An issue becomes a merged pull request, on a machine that was offline. */
export async function play({ repository, server, daemon }, { tell = () => {}, whileWorking = async () => {} } = {}) {
  const inStage = (stage) =>
    until(`T1 is ${stage}`, async () =>
      (await server.api.listTickets({})).items.find((ticket) => ticket.stage === stage),
    );
  const hear = async (thread, count) =>
    tell("Farhand", await until("Farhand replies", () => thread.replies[count - 1]));

  await daemon.start();
  await daemon.stop();
  await until("the laptop is offline", async () => !(await server.api.listEndpoints({})).items[0].online);
  tell("laptop", "has shared acme/shop, and is now closed.");

  const body = "@farhand a discount of 10% gives a negative price. Please fix it.";
  const issue = await repository.openIssue({ title: "Discounts are wrong", body });
  tell("maintainer", `opens issue #${issue.number}: ${body}`);
  await hear(issue, 1);

  tell("laptop", "is opened.");
  await daemon.start();
  await whileWorking();
  await hear(issue, 2);
  await inStage("awaiting_review");

  const [pull] = repository.pulls;
  await pull.review({ comments: [{ path: "price.js", line: 2, body: "Please round to cents." }] });
  tell("maintainer", `reviews pull request #${pull.number}: Please round to cents.`);
  await hear(pull, 1);
  await inStage("awaiting_review");

  await pull.merge();
  tell("maintainer", "merges it.");
  const ticket = await inStage("ended");
  tell("Farhand", `${ticket.id} has ended: ${ticket.outcome}.`);
  return { issue, pull, ticket };
}
