import { postToTicket, stageOf, stopTicket } from "@farhand/engine";
import { Refusal } from "@farhand/protocol";
import { call, faults, startFarhand, triggersIn, until } from "@farhand/testkit";
import fc from "fast-check";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { connectForum, forum } from "./events.ts";
import { report, shell, wait, word } from "./script.ts";

const SLOTS = 2;
const RUNS = Number(process.env.FARHAND_TEST_RUNS ?? 5);

const action = fc.record({
  kind: fc.constantFrom(
    "ask",
    "ask",
    "ask",
    "follow",
    "follow",
    "direct",
    "stop",
    "bot",
    "outsider",
    "merge",
    "policy",
    "sleep",
    "finish",
    "crash",
  ),
  n: fc.nat(3),
  pauseMs: fc.nat(25),
});

/** Agents that choose at random, from the run's own list of numbers. */
function randomScript(choices) {
  let turn = 0;
  const pick = (options) => options[choices[turn++ % choices.length] % options.length];
  const decide = ({ id, thread, tickets }) => {
    const ticket = tickets?.split(" ")[0] ?? "T1";
    const open = call("open_ticket", { trigger: id, title: id, brief: "" });
    return pick([
      open,
      open,
      open,
      call("send_to_ticket", { trigger: id, ticket }),
      call("stop_ticket", { trigger: id, ticket }),
      call("reply", { thread, text: "Hello." }),
    ]);
  };
  const moves = [
    shell("quick"),
    shell("slow"),
    call("open_pull_request", { title: "Fix", body: "" }),
    call("ask", { question: "Which?" }),
    wait(),
    faults.empty(),
  ];
  const reports = ["progress", "waiting", "ready", "ready", "blocked", "failed", "dropped"].map((status) =>
    report(status),
  );
  return (request) => {
    if (request.agent === "wording") return word(request);
    if (request.agent === "assessor")
      return call("match_rule", { trigger: triggersIn(request.last)[0].id, rule: "Any" });
    if (request.agent === "worker")
      return request.messages.length > 40 ? report("failed") : pick([...moves, ...reports]);
    const shown = triggersIn(request.messages.findLast(({ role }) => role === "user").text);
    return shown.map(decide);
  };
}

/** Each query finds rows that must never exist. */
const ALWAYS = {
  "a Ticket without a Mandate from an admitted Trigger": `select id from tickets t where not exists (
    select from mandates m join triggers e on e.id = m.trigger_id
    where m.ticket_id = t.id and e.strength <> 'not_admitted' and (e.member_id is not null or m.rule is not null))`,
  "more slots than allowed": `select from tickets where slot having count(*) > ${SLOTS + 1} or count(*) filter (where not follow_up) > ${SLOTS}`,
  "a slot that is not working":
    "select id from tickets where slot and stage in ('ended', 'queued', 'waiting_for_endpoint', 'awaiting_review', 'waiting_for_trigger')",
  "a reopening without a Member":
    "select from mandates m where member_id is null and exists (select from mandates where ticket_id = m.ticket_id and seq < m.seq)",
  "an input given twice": `select ref from (select session_id, entry from log where entry ->> 'copy' is null union all select session_id, entry from inbox) given
    join sessions s on s.id = session_id and s.kind = 'worker', json_array_elements_text(entry -> 'refs') ref group by s.id, ref having count(*) > 1`,
};

const AT_REST = {
  "a leaked slot": "select id from tickets where slot or queued_at is not null",
  "an undecided Trigger": "select id from triggers where verdict is null or owner in ('router', 'assessor')",
  "an explicit request with no reply": `select id from triggers e where strength = 'explicit'
    and not exists (select from replies where thread_id = e.thread_id and state = 'sent' and kind <> 'status' and created_at >= e.created_at)`,
  "a Member's message that no Worker read": `select e.id from triggers e join tickets t on t.id = e.ticket_id
    where e.member_id is not null and e.verdict = 'accept' and e.reason ~ '^(Passed|Opened)' and t.outcome is null
      and not exists (select from mandates where ticket_id = t.id and seq > (select min(seq) from mandates where ticket_id = t.id))
      and not exists (select from log where session_id = t.session_id and strpos(entry ->> 'text', 'id="' || e.id || '"') > 0)`,
  "a request that is owed by an ended Ticket":
    "select e.id from triggers e join tickets t on t.id = e.owner where t.outcome is not null",
};

async function check(db, rules) {
  for (const [fault, text] of Object.entries(rules)) expect((await sql.raw(text).execute(db)).rows, fault).toEqual([]);
}

async function play(actions, choices) {
  const options = { script: randomScript(choices), channels: [forum()] };
  const policy = (n) => ({
    slots: SLOTS,
    mode: n % 2 ? "auto" : "observe",
    maxScope: n === 2 ? "read" : "propose",
    gate: { default: "candidate", people: ["*"] },
    rules: [{ name: "Any", when: "x", brief: "x", silent: n === 3 }],
  });
  let f = await startFarhand({ ...options, policy: policy(1) });
  try {
    let say = await connectForum(f);
    const jobs = [];
    const answer = (each) =>
      each.action.command === "slow" && jobs.push(each) ? { status: "running", text: "" } : undefined;
    const laptop = await f.addEndpoint({ state: { access: "team" }, answer });
    const reconnect = () => laptop.socket.readyState === 1 || laptop.connect({ url: f.relayUrl });
    const finishJobs = () => Promise.all(jobs.splice(0).map((job) => laptop.finish(job, { status: "done", text: "" })));
    const stuck = () =>
      f.store.db
        .selectFrom("tickets")
        .select(["id", "report", "question", "outcome"])
        .where(sql`outcome is not null or question is not null or report in ('blocked', 'failed')`)
        .execute();

    const perform = {
      ask: (n) => say("owner", `${n}`, "@farhand work"),
      follow: (n) => say("owner", n % 2 ? `${n}` : `pull-${100 + n / 2}`, n === 3 ? "stop" : "and this"),
      direct: (n) => f.command((c) => postToTicket(c, `T${n + 1}`, { member: f.owner, text: "directly" })),
      stop: (n) => f.command((c) => stopTicket(c, `T${n + 1}`, { memberId: f.owner.id })),
      outsider: (n) => say("outsider", `${n}`, "@farhand stop"),
      merge: (n) => say("bot", `pull-${100 + n}`, "", { kind: "note", pullState: "merged" }),
      policy: (n) => f.setPolicy(policy(n)),
      sleep: () => (laptop.socket.readyState === 1 ? laptop.cut() : reconnect()),
      finish: finishJobs,
      async bot(n) {
        await until(
          "no Member's message is on its way",
          async () =>
            !(await sql`select from triggers where owner in ('router', 'assessor')`.execute(f.store.db)).rows[0],
        );
        const before = await stuck();
        await say("bot", `${n}`, "CI failed", { kind: "event" });
        expect((await stuck()).map(({ id }) => id)).toEqual(expect.arrayContaining(before.map(({ id }) => id)));
      },
      async crash() {
        // Its leases are left behind, as after kill -9, and nothing that it does from now on is accepted.
        await f.store.db
          .updateTable("sessions")
          .set({ replica: crypto.randomUUID() })
          .where("replica", "is not", null)
          .execute();
        await f.close();
        f = await startFarhand({ ...options, database: f.database });
        say = await connectForum(f);
        await reconnect();
      },
    };
    for (const { kind, n, pauseMs } of actions) {
      await Promise.resolve(perform[kind](n)).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
      });
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
      await check(f.store.db, ALWAYS);
    }

    // A crash just after a Worker ended its Ticket leaves the Session due, but held until a reopening.
    const busy = sql`select to_json(s) from sessions s where replica is not null
        or (due_at is not null and not (held and subject in (select id from tickets where outcome is not null)))
      union all select to_json(c) from calls c where state in ('queued', 'sent', 'job')
      union all select to_json(r) from replies r where state <> 'sent'
      union all select to_json(e) from endpoints e where replica is null`;
    const unfinished = async () => {
      // A daemon dials again whenever its socket closes.
      await Promise.resolve(reconnect()).catch(() => {});
      await finishJobs();
      return (await busy.execute(f.store.db)).rows;
    };
    await expect.poll(unfinished, { timeout: 45_000 }).toEqual([]);
    await check(f.store.db, { ...ALWAYS, ...AT_REST });
  } finally {
    await f.close();
  }
}

test("random events, reports, policy changes and crashes keep the engine's invariants", {
  timeout: RUNS * 60_000,
}, async () => {
  const [actions, choices] = [
    fc.array(action, { minLength: 40, maxLength: 60 }),
    fc.array(fc.nat(999), { minLength: 61, maxLength: 61 }),
  ];
  await fc.assert(fc.asyncProperty(actions, choices, play), {
    seed: Number(process.env.FARHAND_TEST_SEED ?? 1),
    numRuns: RUNS,
    endOnFailure: true,
  });
});

test("the first stage that matches wins", () => {
  const facts = {
    outcome: "done",
    takenOver: true,
    broken: true,
    report: "blocked",
    asking: true,
    thinking: false,
    needsMachine: true,
    machineAvailable: false,
    slot: false,
    openPulls: 1,
  };
  const changes = [
    {},
    { outcome: null },
    { takenOver: false },
    { broken: false },
    { report: "failed" },
    { report: "ready" },
    { asking: false },
    { machineAvailable: true },
    { slot: true },
    { needsMachine: false },
    { openPulls: 0 },
  ];
  expect(changes.map((change) => stageOf(Object.assign(facts, change))).join(" ")).toBe(
    "ended taken_over input_undelivered blocked failed waiting_for_answer waiting_for_endpoint queued working awaiting_review waiting_for_trigger",
  );
});
