import { closeSync, fstatSync, openSync, renameSync, writeFileSync } from "node:fs";
import { jsonLine } from "../system/lines.ts";
import { paths, privateFolder } from "./paths.ts";

export interface AuditEntry {
  time: string;
  /** A tool's name, or `result`, `network`, `approval`, `attach` or `daemon`. */
  event: string;
  text: string;
  ticket?: string;
  call?: string;
}

const ROTATE_BYTES = 32 * 1024 * 1024;

/** What was asked of this machine, and what came of it. One earlier file is kept. */
export class Audit {
  #fd = open();
  #size = fstatSync(this.#fd).size;

  /** False if it could not be written. */
  record(entry: Omit<AuditEntry, "time">): boolean {
    try {
      if (this.#size > ROTATE_BYTES) this.#rotate();
      const line = Buffer.from(jsonLine({ time: new Date().toISOString(), ...entry }));
      // Unlike `writeSync`, this fails if only part of the line fits.
      writeFileSync(this.#fd, line);
      this.#size += line.length;
      return true;
    } catch {
      return false;
    }
  }

  #rotate(): void {
    renameSync(paths.audit, `${paths.audit}.1`);
    const full = this.#fd;
    this.#fd = open();
    this.#size = 0;
    closeSync(full);
  }
}

function open(): number {
  privateFolder(paths.daemon);
  return openSync(paths.audit, "a", 0o600);
}
