import { RELAY_PATH } from "@farhand/protocol";
import { call, say, startModel, triggersIn, until } from "@farhand/testkit";
import { ScriptedEndpoint } from "@farhand/testkit/endpoint";
import { startTestServer } from "../../apps/server/test/harness.ts";
import { word } from "../agents/script.ts";

/** Words in a request stand for what a Router would understand: `scope=read`, `in=site`, `halt T1`, `just answer`. */
function route({ fresh, messages }) {
  const refusal = messages.at(-1).role === "tool" && messages.at(-1).text;
  const asked = refusal
    ? triggersIn(messages.findLast(({ text }) => text.includes("<trigger")).text)
    : triggersIn(fresh);
  return asked.map(({ id: trigger, thread, text }) => {
    if (refusal || /just answer/.test(text)) return call("reply", { thread, text: refusal || "An answer." });
    const [, ticket] = /halt (T\d+)/.exec(text) ?? [];
    if (ticket) return call("stop_ticket", { trigger, ticket });
    const [scope, repositories] = [/scope=(\w+)/.exec(text)?.[1], /in=(\S+)/.exec(text)?.slice(1)];
    return call("open_ticket", { trigger, title: text.slice(0, 40), brief: "Do as asked.", scope, repositories });
  });
}

const assess = ({ last }) => triggersIn(last).map(({ id }) => call("match_rule", { trigger: id, rule: "alerts" }));

/** A whole server in this process, with a scripted model and a scripted machine that the Team shares. */
export async function startTeam(worker) {
  const agents = {
    router: route,
    wording: word,
    assessor: assess,
    worker: (request) => worker(request) ?? say("Waiting."),
  };
  const model = await startModel((request) => agents[request.agent](request));
  const server = await startTestServer({ OPENAI_BASE_URL: model.url });
  const owner = await server.db.selectFrom("members").selectAll().executeTakeFirstOrThrow();
  const shares = ["local/shop", "local/payroll"].map((name) => ({ name, kind: "git" }));
  const relayUrl = server.address.replace("http", "ws") + RELAY_PATH;
  const machine = await ScriptedEndpoint.enrol(server.core, relayUrl, { owner, state: { access: "team", shares } });
  await machine.connect();
  return {
    ...server,
    member: owner,
    model,
    machine,
    /** Everything that its model was ever shown. */
    seen: () => model.requests.map(({ text }) => text).join("\n"),
    tickets: () => server.db.selectFrom("tickets").selectAll().orderBy("seq").execute(),
    reply: (id, words) =>
      until(`${id} is told "${words}"`, async () =>
        (await server.admin.getThread({ id })).messages.find(
          ({ from, text }) => from === "farhand" && text.includes(words),
        ),
      ),
    async close() {
      machine.cut();
      await server.close();
      await model.close();
    },
  };
}
