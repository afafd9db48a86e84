import { setTimeout as sleep } from "node:timers/promises";
import { marksIn } from "./agent.ts";
import { randomFor } from "./random.ts";

/** Enough that those held up by a frozen replica or a silent socket leave the rest of the cluster with work. */
const IN_FLIGHT = 60;

/** Whether everything asked in an issue has had its answer, as a reader of the issue sees it. */
export function isAnswered({ marks, stops, replies }) {
  const stopped = replies.filter((text) => text.startsWith("Stopped "));
  const done = replies.flatMap(marksIn);
  const excused = stopped.some((text) => /^Stopped T\d/.test(text));
  return stopped.length >= stops && (excused || marks.every((mark) => done.includes(mark)));
}

/** People on GitHub: requests, follow-ups and stops. Each webhook is sent again until it is acknowledged. */
export function startLoad({ github, repository, balancer }, seed, signal) {
  const asks = [];
  let [unanswered, busy] = [[], 0];
  const track = (work) => {
    busy++;
    void work.finally(() => busy--);
  };

  async function deliver(hook) {
    while (!signal.aborted) {
      const request = { method: "POST", ...hook, signal: AbortSignal.timeout(4000) };
      const response = await fetch(`${balancer.url}/hooks/github`, request).catch(() => undefined);
      await response?.arrayBuffer().catch(() => {});
      if (response?.ok) return;
      await sleep(200);
    }
  }
  github.deliverTo(async (hook) => track(deliver(hook)) ?? 202);

  async function ask(number) {
    const random = randomFor(seed, "ask", number);
    const issue = await repository.openIssue({ title: "A request", body: `@farhand do job${number}` });
    const entry = {
      number: issue.number,
      marks: [`job${number}`],
      stops: 0,
      get replies() {
        return issue.replies;
      },
      issue,
    };
    asks.push(entry);
    unanswered.push(entry);
    const sequel = random.pick([...Array(7).fill("none"), "more", "more", "stop"]);
    if (sequel === "none") return;
    if (sequel === "more") entry.marks.push(`more${number}`);
    else entry.stops++;
    const body = sequel === "more" ? `@farhand and more${number}` : "@farhand stop";
    track(sleep(random.between(0, 2500)).then(() => issue.comment(body)));
  }

  const pending = () => {
    unanswered = unanswered.filter((entry) => !isAnswered(entry));
    return unanswered.length;
  };
  return {
    asks,
    pending,
    isIdle: () => busy === 0 && pending() === 0,
    /** Keeps the cluster busy until `enough`, and no faster than `perSecond`. */
    async run(enough, perSecond) {
      while (!enough() && !signal.aborted) {
        if (pending() < IN_FLIGHT) await ask(asks.length + 1);
        await sleep(1000 / perSecond);
      }
    },
  };
}
