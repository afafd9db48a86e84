import { call, reportsIn, say, triggersIn, until } from "@farhand/testkit";

/** Opens a Ticket for each Trigger, unless its text says `to T1: …` or `stop T1`. */
export function route(request) {
  return triggersIn(request.fresh).map(({ id, text }) => {
    const [, verb, ticket] = /^(to|stop) (T\d+)/.exec(text) ?? [];
    if (verb) return call(verb === "to" ? "send_to_ticket" : "stop_ticket", { trigger: id, ticket });
    return call("open_ticket", {
      trigger: id,
      title: text.replace("@farhand ", "").slice(0, 40),
      brief: "Do as asked.",
    });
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

/** Makes the call that a message spells out as `name {json}`, and otherwise routes as usual. */
export function spelledOut(request) {
  if (request.messages.at(-1).role === "tool") return call("ignore", { trigger: triggersIn(request.text).at(-1).id });
  const [{ id, text }] = triggersIn(request.fresh);
  const [, name, json] = /(\w+) (\{.*\})/.exec(text) ?? [];
  return name ? call(name, { trigger: id, title: "Work", brief: "", ...JSON.parse(json) }) : route(request);
}

export const decided = (f, { trigger }) =>
  until(`${trigger} is decided`, async () => (await f.trigger(trigger)).verdict);
