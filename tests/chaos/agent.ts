import { setTimeout as sleep } from "node:timers/promises";
import { call, reportsIn, say, triggersIn } from "@farhand/testkit";
import { randomFor } from "./random.ts";

const MOST_ATTEMPTS = 60;

/** Each request carries a mark, such as `job12` or `more12`, that its answer must repeat. */
export const marksIn = (text) => text.match(/\b(?:job|more)\d+\b/g) ?? [];

/**
 * A careful model. It answers from its transcript alone, and numbers its commands by their place there. So two
 * runs of one number mean that a Call ran twice, or that two replicas drove one Session. With `slow`, some
 * requests also need a background job or a pull request.
 */
export function carefulAgent(seed, evidenceFile, { slow = true } = {}) {
  /** What the model was told of each command: `ran`, `not run` or `unknown`. */
  const told = new Map();

  async function work({ messages }) {
    const asked = (list) =>
      list.flatMap(({ role, text }) =>
        role === "user" ? marksIn(text.replace(/<thread .*?<\/thread>/gs, "").match(/<message .*/gs)?.[0] ?? "") : [],
      );
    const [name] = asked(messages);
    const random = randomFor(seed, name);
    const [wanted, proposes] = [random.between(1, 3), slow && name.startsWith("job") && random.chance(0.15)];
    const results = (tool) =>
      messages
        .flatMap(({ calls }) => calls)
        .filter((each) => each.name === tool)
        .map(({ id }) => messages.find(({ callId }) => callId === id).text);

    const outcomes = results("shell").map((text, index) => {
      const job = /Goes on as job (J\d+)/.exec(text)?.[1];
      const last = job ? messages.find((message) => message.text.includes(`<job id="${job}"`))?.text : text;
      if (last === undefined) return "running";
      const ran = `${text}${last}`.includes(`ran ${name}.${index}`);
      const outcome = ran ? "ran" : /Not run|never started/.test(last) ? "not run" : "unknown";
      told.set(`${name}.${index}`, outcome);
      return outcome;
    });
    if (outcomes.includes("running")) return say("Waiting for the job.");
    const [pulls, reports] = [results("open_pull_request"), results("report")];
    if (outcomes.length + pulls.length + reports.length > MOST_ATTEMPTS)
      return call("report", { status: "failed", text: `Gave up: ${messages.at(-1).text}` });
    // Thinking takes a moment, so that faults find requests in flight.
    await sleep(outcomes.at(-1) === "unknown" || outcomes.at(-1) === "not run" ? 500 : 50);

    if (outcomes.filter((outcome) => outcome === "ran").length < wanted) {
      const step = `${name}.${outcomes.length}`;
      const seconds = randomFor(seed, step).pick([...Array(30).fill(0), ...Array(19).fill(0.4), slow ? 6 : 0]);
      const change = proposes ? ` && echo ${step} > change.txt` : "";
      return call("shell", {
        command: `echo ${step} >> ${evidenceFile}${change} && sleep ${seconds} && echo ran ${step}`,
      });
    }
    if (proposes && !pulls.some((text) => /(Opened|Updated) http/.test(text))) {
      if (pulls.length > 0) await sleep(500);
      return call("open_pull_request", { title: `Change for ${name}`, body: "As asked." });
    }
    const since = messages.findLastIndex(({ role, text }) => role === "tool" && text === "Reported.");
    const owed = asked(messages.slice(since + 1));
    return owed.length > 0 ? call("report", { status: "ready", text: `Done: ${owed.join(" ")}` }) : say("Waiting.");
  }

  const route = ({ fresh, messages }) => {
    const shown = triggersIn(fresh).length > 0 ? fresh : messages.findLast(({ role }) => role === "user").text;
    return triggersIn(shown).map(({ id, thread, text }) =>
      marksIn(text).length > 0
        ? call("open_ticket", { trigger: id, title: `Work on ${id}`, brief: "Do as asked." })
        : call("reply", { thread, text: "Stopped nothing: no single Ticket is open here." }),
    );
  };
  const word = ({ last }) => reportsIn(last).map(({ thread, text }) => call("reply", { thread, text }));
  return { told, script: (request) => ({ router: route, wording: word, worker: work })[request.agent](request) };
}
