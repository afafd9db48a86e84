import { modelSettingsFromEnv } from "@farhand/loop";
import { call, reportsIn, say, triggersIn } from "@farhand/testkit";
import { countTokens } from "@farhand/testkit/model/meter";

/** A model must be named, so that a key that is merely lying in the shell is not spent. */
export const realModel = process.env.FARHAND_MODEL ? modelSettingsFromEnv(process.env) : undefined;

/** Two seconds to the first token, thinking included; then tokens a second. */
const SPEED = { start: 2, cached: 100_000, read: 5000, write: 60 };

/** The same pace for every contender. */
export const paced = (clock, script) => async (request) => {
  const parts = [script(request)].flat();
  const written = parts.map(({ text = "", calls = [] }) => text + calls.map((each) => each.name + each.arguments));
  const { inputTokens, cachedTokens } = request;
  const seconds =
    SPEED.start +
    cachedTokens / SPEED.cached +
    (inputTokens - cachedTokens) / SPEED.read +
    countTokens(written.join("")) / SPEED.write;
  await clock.sleep(seconds);
  return parts;
};

const RESULT = "The rebuild has finished. It covered 1,204 rows and printed no warnings, so nothing more is needed.";
const command = ({ name }) => `./work ${name}`;

/** Every contender's model knows what a message means, but must find each id in its own request. */
export function scripts({ events, jobs }) {
  const meanings = new Map(events.map((event) => [event.text, event]));
  const heard = (text) => triggersIn(text).map((tag) => ({ ...meanings.get(tag.text), ...tag }));
  const ticketFor = (job, { text }) => new RegExp(`<ticket id="(T\\d+)"[^>]*>Rebuild ${job.name}<`).exec(text)?.[1];
  const jobIn = ({ messages }) => jobs.find((job) => messages[0].text.includes(command(job)));
  const reply = (thread, text) => call("reply", { thread, text });
  const passOn = (fresh) => reportsIn(fresh).map(({ thread }) => reply(thread, RESULT));
  const orRest = (calls) => (calls.flat().length > 0 ? calls.flat() : say("Nothing to do."));
  const isWork = ({ kind }) => kind === "request" || kind === "broken";

  function route(request, { id: trigger, thread, kind, job, passed_to }) {
    if (passed_to || kind === "noise" || kind === "aside") return [];
    if (kind === "thanks") return request.tools.includes("ignore") ? call("ignore", { trigger }) : [];
    if (isWork({ kind }))
      return call("open_ticket", { trigger, title: `Rebuild ${job.name}`, brief: `Run ${command(job)} and report.` });
    const ticket = job && ticketFor(job, request);
    if (!ticket) return reply(thread, "I find no earlier work on that.");
    if (kind === "status") return reply(thread, `${ticket} is still running.`);
    return call(kind === "cancel" ? "stop_ticket" : "send_to_ticket", { trigger, ticket });
  }

  function router(request) {
    const input = request.messages.findLast(({ role }) => role === "user").text;
    const batch = heard(input);
    const lookup = batch.find(({ kind }) => kind === "lookup");
    if (lookup && request.last === input) return call("search", { query: lookup.text });
    return orRest(batch.map((each) => route(request, each)));
  }

  function worker(request) {
    const job = jobIn(request);
    if (request.step === 0) return call("shell", { command: command(job) });
    if (!request.text.includes(`${job.name} finished`)) return say("Waiting.");
    return request.tools.includes("report")
      ? call("report", { status: "ready", text: RESULT })
      : say(`${job.name} finished. ${RESULT}`);
  }

  function assessor({ fresh }) {
    const broken = heard(fresh).find(({ kind }) => kind === "broken");
    return broken ? call("match_rule", { trigger: broken.id, rule: "Broken main" }) : call("no_match");
  }

  /** For one Session that does the work or delegates it: it answers first, and starts nothing that was called off. */
  const single = (start, atOnce) => (request) => {
    const all = heard(request.text);
    const done = all.filter((each) => isWork(each) && request.fresh.includes(`${each.job.name} finished`));
    const questions = heard(request.fresh).filter(({ kind }) => ["status", "lookup", "cancel"].includes(kind));
    const started = (job) =>
      request.messages.some(({ calls }) => calls.some((c) => c.arguments.includes(command(job))));
    const calledOff = (job) => all.some((each) => each.kind === "cancel" && each.job === job);
    const due = all.filter((each) => isWork(each) && !started(each.job) && !calledOff(each.job));
    return orRest([
      ...done.map(({ thread }) => reply(thread, RESULT)),
      ...questions.map(({ thread }) => reply(thread, "Here is how that stands.")),
      ...due.slice(0, atOnce).map(({ job }) => start(command(job))),
    ]);
  };

  const agents = { router, worker, assessor, wording: ({ last }) => passOn(last) };
  const withHelpers = (desk) => (request) => (request.tools.includes("reply") ? desk(request) : worker(request));
  return {
    farhand: (request) => agents[request.agent](request),
    resident: withHelpers((request) =>
      orRest([...passOn(request.fresh), ...heard(request.fresh).map((each) => route(request, each))]),
    ),
    oneSession: single((text) => call("shell", { command: text }), 1),
    delegating: withHelpers(single((text) => call("delegate", { task: `Run ${text} and report.` }), Infinity)),
  };
}
