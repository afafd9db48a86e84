import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Remedy } from "@farhand/protocol/api/health";
import { ReportedIncident } from "@farhand/protocol/watchdog";
import writeFileAtomic from "write-file-atomic";
import { z } from "zod";

const CLOSED_KEPT = 200;
/** For a route that stays down. The oldest go first. */
const ALERTS_KEPT = 200;

const Alert = z.object({ route: z.string(), incident: ReportedIncident });

const State = z.object({
  incidents: z.array(ReportedIncident).default([]),
  /** The ids of incidents whose latest state the server lacks. */
  unreported: z.array(z.string()).default([]),
  unsent: z.array(Alert).default([]),
  /** By Ticket: where its log stood when a model last judged it, and whether it was cleared. */
  judged: z.record(z.string(), z.object({ position: z.int(), cleared: z.boolean(), at: z.number() })).default({}),
});
type State = z.infer<typeof State>;

export type Finding = Pick<ReportedIncident, "kind" | "team" | "subject" | "summary" | "detail">;

export function readState(file: string): State {
  return State.parse(fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")) : {});
}

/** The incident file. With it a restarted Watchdog neither repeats an alert or a remedy nor forgets an incident. */
export class Ledger {
  readonly state: State;
  #saved = "";
  #problem: string | undefined;

  constructor(
    private readonly file: string,
    private readonly routes: string[],
  ) {
    fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    try {
      this.state = readState(file);
    } catch {
      fs.renameSync(file, `${file}.damaged`);
      console.error(`${file} could not be read. It is kept as ${file}.damaged, and a new one begins.`);
      this.state = State.parse({});
    }
    this.state.unsent = this.state.unsent.filter(({ route }) => routes.includes(route));
  }

  get open(): ReportedIncident[] {
    return this.state.incidents.filter(({ closedAt }) => closedAt === null);
  }

  raise({ detail, ...finding }: Finding): ReportedIncident {
    const incident: ReportedIncident = {
      id: randomUUID(),
      ...finding,
      detail: detail?.slice(0, 2000) ?? null,
      remedies: [],
      ending: null,
      openedAt: new Date().toISOString(),
      closedAt: null,
    };
    this.state.incidents.push(incident);
    this.#changed(incident, true);
    return incident;
  }

  /** Before the remedy is applied, so that a crash cannot repeat it. */
  note(incident: ReportedIncident, remedy: Remedy): void {
    incident.remedies.push({ remedy, at: new Date().toISOString() });
    this.#changed(incident, false);
  }

  close(incident: ReportedIncident, ending: string): void {
    Object.assign(incident, { ending, closedAt: new Date().toISOString() });
    const old = this.state.incidents.filter(({ closedAt }) => closedAt).slice(0, -CLOSED_KEPT);
    this.state.incidents = this.state.incidents.filter((each) => each === incident || !old.includes(each));
    this.#changed(incident, true);
  }

  /** A full disk must not silence the alerts, so the state lives on in memory until a later save works. */
  save(): void {
    const text = JSON.stringify(this.state, null, 1);
    if (text === this.#saved) return;
    try {
      writeFileAtomic.sync(this.file, text, { mode: 0o600 });
      [this.#saved, this.#problem] = [text, undefined];
    } catch (error) {
      const { code, message } = error as NodeJS.ErrnoException;
      if (code !== this.#problem) console.error(`Could not write ${this.file}: ${message}`);
      this.#problem = code;
    }
  }

  #changed(incident: ReportedIncident, alert: boolean): void {
    const { state } = this;
    if (!state.unreported.includes(incident.id)) state.unreported.push(incident.id);
    for (const route of alert ? this.routes : []) {
      state.unsent.push({ route, incident: { ...structuredClone(incident), detail: null } });
      const [dropped] = state.unsent.filter((each) => each.route === route).slice(0, -ALERTS_KEPT);
      if (dropped) state.unsent.splice(state.unsent.indexOf(dropped), 1);
    }
    this.save();
  }
}
