import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Survey } from "@farhand/protocol/watchdog";
import { alertRoutes, type Routes, sendAlerts } from "./alerts.ts";
import { findings, outage } from "./checks.ts";
import type { Config } from "./config.ts";
import { type Finding, Ledger } from "./ledger.ts";
import { answerQuestion } from "./questions.ts";
import { causeOf, Server } from "./server.ts";
import { isAboutWorker, Workers } from "./workers.ts";

/** An incident opens, and closes, only when this many rounds in a row agree. A restart is not worth an alert. */
const ROUNDS_TO_AGREE = 3;
const TASKS_AT_ONCE = 8;
const INCIDENTS_PER_REPORT = 100;

const keyOf = ({ kind, team, subject }: Finding): string => `${kind} ${team} ${subject}`;

export class Watchdog {
  readonly ledger: Ledger;
  readonly #server: Server;
  readonly #workers: Workers;
  readonly #routes: Routes;
  /** For each finding, the rounds in a row that have contradicted the ledger. */
  #dissent = new Map<string, number>();
  /** Whatever may wait on a model or a mail server runs beside the rounds, so that it delays no check. */
  readonly #tasks = new Map<string, Promise<void>>();
  readonly #queued = new Map<string, () => Promise<void>>();

  constructor(
    private readonly config: Config,
    private readonly stopping: AbortSignal,
  ) {
    setMaxListeners(0, stopping);
    this.#routes = alertRoutes(config);
    this.ledger = new Ledger(config.file, Object.keys(this.#routes));
    this.#server = new Server(config, stopping);
    this.#workers = new Workers(config, this.#server, this.ledger);
  }

  async run(): Promise<void> {
    while (!this.stopping.aborted) {
      await this.round();
      await sleep(this.config.everySeconds * 1000, undefined, { signal: this.stopping }).catch(() => {});
    }
    await this.settled();
  }

  async round(): Promise<void> {
    const watched = this.ledger.open.filter(isAboutWorker).flatMap(({ subject }) => subject ?? []);
    const known = this.ledger.open.length;
    let survey: Survey | undefined;
    try {
      survey = await this.#server.call("survey", { tickets: watched });
      this.#compare(findings(survey, this.config), true);
    } catch (error) {
      const kind = await this.#server.blame();
      if (this.stopping.aborted) return;
      this.#compare([outage(kind, causeOf(error))], false);
      if (this.ledger.open.length > known) console.error(`${this.config.server}: ${causeOf(error)}`);
    }
    this.#start("alerts", () => sendAlerts(this.ledger, this.#routes));
    if (!survey) return;

    this.#workers.tidy(survey.tickets, watched);
    for (const id of survey.questions) this.#queue(id, () => answerQuestion(this.#server, id));
    for (const ticket of survey.tickets) this.#queue(ticket.id, () => this.#workers.check(ticket));
    await this.#report().catch((error) => this.#complain("report", error));
  }

  async settled(): Promise<void> {
    while (this.#tasks.size > 0) await Promise.all(this.#tasks.values());
  }

  /** With no survey nothing else can be seen, so nothing else ends. */
  #compare(found: Finding[], complete: boolean): void {
    const open = new Map(this.ledger.open.filter((each) => !isAboutWorker(each)).map((each) => [keyOf(each), each]));
    const present = new Map(found.map((finding) => [keyOf(finding), finding]));
    const dissent = new Map<string, number>();
    const agreed = (key: string): boolean => {
      const rounds = (this.#dissent.get(key) ?? 0) + 1;
      if (rounds < ROUNDS_TO_AGREE) dissent.set(key, rounds);
      return rounds >= ROUNDS_TO_AGREE;
    };
    for (const [key, finding] of present) {
      // A server in a crash loop fails now one way and now the other, so both count together.
      if (open.has(key) || !agreed(complete ? key : "outage")) continue;
      const incident = this.ledger.raise(finding);
      if (finding.kind !== "source" || !finding.subject) continue;
      this.ledger.note(incident, "reconnect");
      const remedy = { id: finding.subject, remedy: "reconnect", cause: "source" } as const;
      this.#start(remedy.id, async () => void (await this.#server.call("remedy", remedy)));
    }
    for (const [key, incident] of complete ? open : []) {
      if (!present.has(key) && agreed(key)) this.ledger.close(incident, "The check passes again.");
    }
    this.#dissent = dissent;
  }

  async #report(): Promise<void> {
    const { state } = this.ledger;
    const ids = state.unreported.slice(0, INCIDENTS_PER_REPORT);
    const current = () => state.incidents.filter(({ id }) => ids.includes(id));
    const incidents = structuredClone(current());
    await this.#server.call("report", { incidents, everySeconds: this.config.everySeconds });
    if (JSON.stringify(current()) === JSON.stringify(incidents)) state.unreported.splice(0, ids.length);
    this.ledger.save();
  }

  /** A newer survey's task replaces one that still waits. */
  #queue(key: string, task: () => Promise<void>): void {
    if (this.#tasks.has(key)) return;
    if (this.#tasks.size < TASKS_AT_ONCE) this.#start(key, task);
    else this.#queued.set(key, task);
  }

  #start(key: string, task: () => Promise<void>): void {
    this.#queued.delete(key);
    if (this.#tasks.has(key) || this.stopping.aborted) return;
    const running = task()
      .catch((error) => this.#complain(key, error))
      .finally(() => {
        this.#tasks.delete(key);
        const [next] = this.#queued;
        if (next) this.#queue(...next);
      });
    this.#tasks.set(key, running);
  }

  #complain(about: string, error: unknown): void {
    if (!this.stopping.aborted) console.error(`Watchdog (${about}): ${causeOf(error)}`);
  }
}
