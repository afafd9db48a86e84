import { dice } from "../../agents/past.ts";

const HOUR = 3600;
const DAY_SECONDS = 8 * HOUR;
const MESSAGES = 300;

export const PEOPLE = ["backend", "frontend", "design", "support", "release"];
const JOBS =
  `invoices sitemap coupons avatars refunds payouts wishlist search-index tax-tables currency newsletter reviews
  shipping-rates gift-cards inventory loyalty audit-log translations thumbnails webhooks`.split(/\s+/);
const OPENERS = [
  "Has anyone looked at the new pricing mock-ups?",
  "I am moving our one-to-one to the afternoon.",
  "The customer call went well, and they want a second demo next week.",
  "Staging feels slow today, or maybe it is the office network.",
  "Reminder that the retro notes are still missing two sections.",
  "I read a good post on queue design last night.",
  "Who has the spare monitor cable?",
  "Support volume is down a little since the release.",
];
const CLOSERS = [
  "",
  "No rush on this.",
  "Let us go through it at stand-up tomorrow, when everybody is back.",
  "I put the details in the planning document, under the second heading, with a few open questions at the end.",
];

/**
 * A team's day, in order: `{ at, kind, thread, from, text, addressed, job? }`, with `at` in seconds. Each `job` is one
 * command that only takes time. Messages come all day, and half of them around a morning and an afternoon peak.
 */
export function teamDay(seed) {
  const { next, pick, between } = dice(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  const moment = () => (next() < 0.5 ? between(0, DAY_SECONDS) : Math.abs(pick([1.5, 5.5]) + normal() * 0.5) * HOUR);
  const events = [];
  const add = (kind, at, text, more = {}) =>
    events.push({ kind, at, text, thread: `topic-${events.length}`, from: pick(PEOPLE), addressed: false, ...more });

  const jobs = JOBS.map((name, index) => ({
    name,
    at: moment(),
    seconds: Math.min(8 * 60 * Math.exp(normal() * 0.5), 25 * 60),
    thread: `work-${name}`,
    byCi: index < 2,
    cancelled: index >= JOBS.length - 3,
  }));
  for (const [index, job] of jobs.entries()) {
    const { name, at, thread } = job;
    const during = (from, to) => at + job.seconds * between(from, to);
    const [here, elsewhere] = [
      { job, thread },
      { job, addressed: true },
    ];
    const how = `Running \`./work ${name}\` once does all of it; then say what it printed.`;
    if (job.byCi) {
      add("broken", at, `Build ${700 + index} of main failed in ${name}. ${how}`, { ...here, from: "ci" });
      continue;
    }
    add("request", at, `@farhand please rebuild ${name}. ${how}`, { ...here, addressed: true });
    if (job.cancelled) {
      add("cancel", during(0.5, 0.7), `@farhand we no longer need the ${name} rebuild, call it off.`, elsewhere);
    }
    if (next() < 0.7) add("follow-up", during(0.1, 0.5), `When ${name} is done, mention how many rows it took.`, here);
    if (next() < 0.4) add("follow-up", during(0.1, 0.5), `@farhand for ${name}, list any warnings too.`, elsewhere);
    if (next() < 0.4) add("aside", during(0.1, 0.5), `Good, I was waiting for ${name} as well.`, here);
    if (next() < 0.3) add("status", during(0.2, 0.5), `@farhand how is the ${name} rebuild going?`, elsewhere);
    if (next() < 0.3) add("thanks", during(1.5, 3), "@farhand thanks!", { addressed: true });
  }
  for (const subject of ["the old billing bug", "last spring's outage", "the cookie banner"])
    add("lookup", moment(), `@farhand did we ever do anything about ${subject}?`, { addressed: true });

  // The rest is noise. People talk in short runs, and CI reports on branches.
  while (events.length < MESSAGES) {
    const thread = `topic-${events.length}`;
    if (next() < 0.5) {
      const verdict = next() < 0.85 ? "passed: 412 tests" : "failed: 1 of 412 tests";
      add("noise", moment(), `Build ${events.length} of branch ${pick(PEOPLE)}/draft ${verdict}, in 6 min.`, {
        from: "ci",
      });
      continue;
    }
    for (let at = moment(), left = Math.ceil(between(0, 4)); left > 0 && events.length < MESSAGES; left--) {
      add("noise", at, `${pick(OPENERS)} ${pick(CLOSERS)}`.trim(), { thread });
      at += between(10, 120);
    }
  }
  return { jobs, events: events.sort((a, b) => a.at - b.at) };
}

export const RULE = {
  name: "Broken main",
  when: "CI says that a build of main has failed.",
  brief: "Run the `./work` command that CI's message names, once, and report what it printed.",
};

/** Stands in for the machine, and notes when each job finished. `pass` lets its seconds go by. */
export function machine({ jobs }, clock) {
  const finished = new Map();
  async function run(command, pass) {
    const job = jobs.find(({ name }) => command.includes(`./work ${name}`));
    if (!job) return "Only `./work NAME` can be run here.";
    await pass(job.seconds);
    if (!finished.has(job)) finished.set(job, clock.now());
    return `${job.name} finished: 1,204 rows, no warnings.`;
  }
  return { run, finished };
}

/** Sends each event at its time. */
export const play = (events, clock, send) => async () => {
  for (const event of events) {
    await clock.sleep(event.at - clock.now());
    await send(event);
  }
};

/** Seconds from each request that was not cancelled to the first thing said in its Thread after its job finished. */
export function waits({ jobs }, finished, said) {
  return jobs
    .filter(({ cancelled }) => !cancelled)
    .map(
      (job) =>
        (said.find(({ thread, at }) => thread === job.thread && at >= finished.get(job))?.at ?? Infinity) - job.at,
    );
}
