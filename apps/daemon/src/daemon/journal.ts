import { randomUUID } from "node:crypto";
import { closeSync, existsSync, fdatasyncSync, ftruncateSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { CallResult, parseJson } from "@farhand/protocol";
import { z } from "zod";
import { checkVersion, FILE_VERSION, writeDurably } from "../home/stored.ts";
import { jsonLine } from "../system/lines.ts";

const Header = z.object({ version: z.int(), journal: z.uuid() });
const about = { id: z.string(), ticket: z.string(), assignment: z.int() };
const Line = z.discriminatedUnion("is", [
  z.object({ is: z.literal("started"), ...about }),
  z.object({ is: z.literal("finished"), ...about, result: CallResult }),
  z.object({ is: z.literal("notice"), ...about, text: z.string() }),
  z.object({ is: z.literal("acked"), ...about }),
  z.object({ is: z.literal("ended"), ticket: z.string(), assignment: z.int() }),
]);
type Line = z.infer<typeof Line>;
export type Entry = Exclude<Line, { is: "ended" }>;
export type About = Pick<Entry, "id" | "ticket" | "assignment">;

const CUT_SHORT: CallResult = {
  status: "unknown",
  text: "Outcome unknown: the machine's daemon stopped while this was running. It may have done all, part or none of its work. Check before you repeat it.",
};
const COMPACT_BYTES = 4 * 1024 * 1024;

/**
 * What makes a Call start at most once. Only `start` waits for the disk: a result that a power cut loses turns into
 * "unknown", which is still true.
 */
export class Journal {
  /** A new id tells the server that what it sent before is in doubt. */
  readonly id: string;
  readonly #entries = new Map<string, Entry>();
  /** So that an Assignment's end costs nothing for other Tickets' entries. */
  readonly #byTicket = new Map<string, Set<string>>();
  readonly #open = new Set<string>();
  /** Calls of ended Assignments, whose keys can go as soon as their results are acknowledged. */
  readonly #outlived = new Set<string>();
  #fd = -1;
  #size = 0;
  #limit = 0;

  constructor(readonly file: string) {
    const [header, ...lines] = read(file);
    this.id = header?.journal ?? randomUUID();
    for (const line of lines) this.#apply(line);
    for (const entry of this.#entries.values()) {
      if (entry.is === "started") this.#apply({ ...entry, is: "finished", result: CUT_SHORT });
    }
    this.#compact();
  }

  find(id: string): Entry | undefined {
    return this.#entries.get(id);
  }

  /** The results and notices that the server has not acknowledged, oldest first. */
  unacknowledged(): Entry[] {
    return [...this.#open].flatMap((id) => this.#entries.get(id) ?? []);
  }

  /** Throws if it cannot be made durable, and then the Call must not run. */
  start(call: About): void {
    const line: Line = { is: "started", ...call };
    this.#write(line);
    fdatasyncSync(this.#fd);
    this.#apply(line);
  }

  finish(call: About, result: CallResult): void {
    this.#record({ is: "finished", ...call, result });
  }

  notice(notice: About, text: string): void {
    this.#record({ is: "notice", ...notice, text });
  }

  /** Drops the body and keeps the key. */
  acknowledge(id: string): void {
    const entry = this.#entries.get(id);
    if (entry && this.#open.has(id))
      this.#record({ is: "acked", id, ticket: entry.ticket, assignment: entry.assignment });
  }

  /** An ended Assignment's Calls are all refused, so that one fact replaces their keys. */
  forget(ticket: string, assignment: number): void {
    this.#record({ is: "ended", ticket, assignment });
  }

  #record(line: Line): void {
    this.#apply(line);
    try {
      this.#write(line);
      if (line.is === "acked" && this.#size > this.#limit) this.#compact();
    } catch {
      // With the disk full, it is still in memory and is still sent.
    }
  }

  #apply(line: Line): void {
    const ids = this.#byTicket.get(line.ticket) ?? new Set();
    const drop = (id: string): void => {
      for (const holder of [this.#entries, this.#open, this.#outlived, ids]) holder.delete(id);
    };
    if (line.is === "ended") {
      for (const { is, id, assignment } of [...ids].flatMap((id) => this.#entries.get(id) ?? [])) {
        if (assignment > line.assignment) continue;
        if (is === "started" || is === "finished") this.#outlived.add(id);
        else drop(id);
      }
    } else if (line.is === "acked" && this.#outlived.has(line.id)) drop(line.id);
    else {
      ids.add(line.id);
      this.#entries.set(line.id, line);
      if (line.is === "finished" || line.is === "notice") this.#open.add(line.id);
      else this.#open.delete(line.id);
    }
    if (ids.size > 0) this.#byTicket.set(line.ticket, ids);
    else this.#byTicket.delete(line.ticket);
  }

  #write(line: Line): void {
    const bytes = Buffer.from(jsonLine(line));
    try {
      writeFileSync(this.#fd, bytes);
      this.#size += bytes.length;
    } catch (error) {
      ftruncateSync(this.#fd, this.#size);
      throw error;
    }
  }

  #compact(): void {
    const text = [{ version: FILE_VERSION, journal: this.id }, ...this.#entries.values()].map(jsonLine).join("");
    writeDurably(this.file, text);
    if (this.#fd >= 0) closeSync(this.#fd);
    this.#fd = openSync(this.file, "a");
    this.#size = Buffer.byteLength(text);
    this.#limit = 2 * this.#size + COMPACT_BYTES;
  }
}

/** A crash can tear the last line. Damage anywhere else may have lost a start, so the journal's id goes too. */
function read(file: string): [z.infer<typeof Header> | undefined, ...Line[]] {
  const [first, ...rest] = (existsSync(file) ? readFileSync(file, "utf8") : "").split("\n").map(parseJson);
  const header = Header.safeParse(first).data;
  checkVersion(file, header?.version);
  const lines = rest.map((value) => Line.safeParse(value).data);
  const damaged = lines.slice(0, -1).includes(undefined);
  return [damaged ? undefined : header, ...lines.filter((line) => line !== undefined)];
}
