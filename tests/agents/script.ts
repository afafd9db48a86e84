import { call, reportsIn, say, startFarhand, triggersIn } from "@farhand/testkit";
import { onTestFinished } from "vitest";

/** Opens a Ticket for each Trigger, unless its text says `to T1: …` or `stop T1`. */
export function route(request) {
  return triggersIn(request.fresh).map(({ id, text }) => {
    const [, verb, ticket] = /^(to|stop) (T\d+)/.exec(text) ?? [];
    if (verb) return call(verb === "to" ? "send_to_ticket" : "stop_ticket", { trigger: id, ticket });
    return call("open_ticket", { trigger: id, title: text.slice(0, 40), brief: "Do as asked." });
  });
}

export function word(request) {
  const [{ thread, text }] = reportsIn(request.last);
  return call("reply", { thread, text });
}

export const report = (status, text = status) => call("report", { status, text });
export const shell = (command) => call("shell", { command });
export const wait = () => say("Waiting.");

/** A Worker that gives these answers in turn, and then waits. */
export const steps =
  (...answers) =>
  (request) => {
    const answer = answers[request.step] ?? wait();
    return typeof answer === "function" ? answer(request) : answer;
  };

/** A Farhand for one test, with a script per agent. */
export async function start(scripts, options = {}) {
  const agents = { router: route, wording: word, other: () => say("So far, so good."), ...scripts };
  const farhand = await startFarhand({ ...options, script: (request) => agents[request.agent](request) });
  onTestFinished(() => farhand.close());
  const { db } = farhand.store;
  return {
    ...farhand,
    db,
    requests: (agent) => farhand.model.requests.filter((request) => request.agent === agent),
    trigger: (id) => db.selectFrom("triggers").selectAll().where("id", "=", id).executeTakeFirstOrThrow(),
    tickets: () => db.selectFrom("tickets").selectAll().orderBy("seq").execute(),
  };
}
