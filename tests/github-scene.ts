import { github as channel } from "@farhand/channels/github/index";
import { savePolicy } from "@farhand/engine";
import { Policy } from "@farhand/protocol";
import { call, say, startFarhand, startGitHub, triggersIn, until } from "@farhand/testkit";
import { word } from "./agents/script.ts";

/** A Worker whose every answer the test gives. */
class Puppet {
  requests = [];
  #answer;

  ask(request) {
    this.requests.push(request);
    return new Promise((resolve) => {
      this.#answer = resolve;
    });
  }

  /** Waits until it is woken, and gives what it was told since its last answer. */
  async hears() {
    await until("the Worker is asked", () => this.#answer);
    return this.requests.at(-1).fresh;
  }

  async answers(reply) {
    await this.hears();
    const answer = this.#answer;
    this.#answer = undefined;
    answer(reply);
  }

  /** Gives the tool's result. */
  async calls(name, args = {}) {
    await this.answers(call(name, args));
    return this.hears();
  }

  reports(status, text = status) {
    return this.answers(call("report", { status, text }));
  }

  waits() {
    return this.answers(say("Waiting."));
  }
}

/** `scope=merge` and `in=acme/shop,acme/site` in a request stand for what a Router would understand. */
function route(request) {
  return triggersIn(request.fresh).map(({ id, text }) => {
    const scope = /scope=(\w+)/.exec(text)?.[1];
    const repositories = /in=(\S+)/.exec(text)?.[1].split(",");
    return call("open_ticket", { trigger: id, title: "Work", brief: "Do as asked.", scope, repositories });
  });
}

/** With no sweep, which could come at any moment of a test. */
const webhooksOnly = { ...channel, connect: (source) => ({ ...channel.connect(source), listen: undefined }) };

export const hookOf =
  (farhand) =>
  ({ headers, body }) =>
    farhand.sources.receive("github", undefined, { headers, body, query: {} }).then(
      ({ status }) => status,
      (error) => error.status ?? 500,
    );

/** Farhand connected to a stand-in for GitHub, with a scripted machine whose pushes really reach it. */
export async function startScene({
  settings = (github) => github.settings,
  github: given,
  database,
  sweeps = true,
} = {}) {
  const github = given ?? (await startGitHub());
  const puppets = new Map();
  const repositories = new Map();
  const workerIn = (name) => puppets.get(name) ?? puppets.set(name, new Puppet()).get(name);
  const agents = {
    router: route,
    wording: word,
    assessor: ({ fresh }) =>
      fresh.includes("is broken")
        ? call("match_rule", { trigger: triggersIn(fresh)[0].id, rule: "builds" })
        : say("No rule fits."),
    worker: (request) => workerIn(/repositories="([^" ]+)/.exec(request.messages[0].text)[1]).ask(request),
  };
  const farhand = await startFarhand({
    database,
    channels: [sweeps ? channel : webhooksOnly],
    policy: database ? undefined : { maxScope: "merge", slots: 1000 },
    script: (request) => agents[request.agent](request),
  });
  const { db } = farhand.store;
  const connect = (values) => farhand.sources.save(farhand.teamId, "github", "GitHub", values);
  const source = database ? undefined : await connect(settings(github));
  if (!given) github.deliverTo(hookOf(farhand));

  let pushes = 0;
  const endpoint = await farhand.addEndpoint({
    name: database ? "second" : "laptop",
    state: { access: "team", shares: [] },
    async answer({ action, workspace }) {
      if (action.tool === "shell") return { status: "done", text: "", exitCode: /fails/.test(action.command) ? 1 : 0 };
      if (action.tool !== "push") return undefined;
      const { branch } = workspace.checkouts[0];
      if (!action.remote) return { status: "done", text: "", pushed: { head: "", base: "main", commits: 0 } };
      const files = { "total.js": `one\ntwo\nthree\npush ${++pushes}\n` };
      const head = await repositories.get(action.repository).commit(files, { branch, by: github.world.bot.login });
      return { status: "done", text: "", pushed: { head, base: "main", commits: 1 } };
    },
  });

  const threadOf = (issue) =>
    db.selectFrom("threads").select("id").where("key", "=", `${issue.state.repo.id}#${issue.number}`);
  const scene = {
    github,
    farhand,
    db,
    source,
    endpoint,
    connect,
    workerIn,
    triggers: (issue) =>
      db.selectFrom("triggers").selectAll().where("threadId", "in", threadOf(issue)).orderBy("seq").execute(),
    outbox: (issue) =>
      db.selectFrom("replies").selectAll().where("threadId", "in", threadOf(issue)).orderBy("seq").execute(),
    tickets: (issue) => db.selectFrom("tickets").selectAll().where("threadId", "in", threadOf(issue)).execute(),
    ticket: async (issue, stage) =>
      farhand.ticket((await until("a Ticket opens", async () => (await scene.tickets(issue))[0])).id, stage),
    requests: (agent) => farhand.model.requests.filter((request) => request.agent === agent),

    setPolicy: (change) =>
      farhand.engine.command(farhand.teamId, (c) =>
        savePolicy(c, { document: Policy.parse({ ...c.policy, ...change }), authorId: null, note: "" }),
      ),

    async share(names) {
      await endpoint.setState({ shares: names.map((name) => ({ name, kind: "git" })) });
      const row = db.selectFrom("endpoints").select("state").where("id", "=", endpoint.id);
      await until("it is shared", async () =>
        (await row.executeTakeFirst()).state.shares.some(({ name }) => name === names.at(-1)),
      );
    },

    /** A new repository that the machine shares, and the Worker of its Tickets. */
    async repository(options = {}) {
      const repo = github.createRepository(`acme/shop-${github.world.repos.length + 1}`, options);
      repositories.set(repo.name, repo);
      await scene.share([...repositories.keys()]);
      return { repo, worker: workerIn(repo.name) };
    },

    /** A Ticket that was asked for in an issue, with its Worker about to answer for the first time. */
    async asked(request = "@farhand fix it", options = {}) {
      const { repo, worker } = await scene.repository(options);
      const issue = await repo.openIssue({ title: "Totals are wrong", body: request });
      await worker.hears();
      return { repo, worker, issue };
    },

    /** The same, once its pull request is open and it has reported. */
    async proposed(request, options) {
      const work = await scene.asked(request, options);
      await work.worker.calls("open_pull_request", { title: "Fix totals", body: "It added twice." });
      await work.worker.reports("ready");
      await scene.ticket(work.issue, "awaiting_review");
      return { ...work, pull: work.repo.pulls[0] };
    },

    async close() {
      await farhand.close();
      if (!given) await github.close();
    },
  };
  return scene;
}
