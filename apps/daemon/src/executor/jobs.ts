import { within } from "../system/time.ts";
import type { Answer, Operations } from "./operations.ts";
import { Output } from "./output.ts";
import { type Running, scratchFile, startCommand } from "./shell.ts";
import { startTerminal } from "./terminal.ts";

interface Job {
  process: Running;
  output: Output;
  /** How much of the output has been shown, once anyone has looked. */
  shown?: number;
  exitCode?: number;
  stopping?: Promise<void>;
}

/** How many ended commands stay readable. This bounds the disk that long outputs take. */
const KEPT = 16;
const REPLY_MS = 700;

export class Jobs {
  readonly #jobs = new Map<string, Job>();
  readonly #kept: string[] = [];
  #count = 0;

  constructor(
    readonly folder: string,
    readonly pty: string | undefined,
  ) {}

  async run({ job: id, command, terminal, raw }: Operations["run"]): Promise<Answer> {
    if (command.includes("\0")) throw new Error("A command cannot hold a NUL character.");
    const output = new Output(scratchFile(`output-${++this.#count}.log`), raw);
    const add = (chunk: Buffer): void => output.add(chunk);
    const process = terminal ? startTerminal(["-c", command], this, add) : startCommand(command, this.folder, add);
    const job: Job = { process, output };
    this.#jobs.set(id, job);
    job.exitCode = await process.exited;
    await job.stopping;
    // A quick command with short output was never a job, and nobody will ask for it again.
    if (terminal || output.spilled || job.shown !== undefined) this.#keep(id);
    else this.#jobs.delete(id);
    return { text: output.since(0), exitCode: job.exitCode };
  }

  /** With no offset, what is new since the last look. */
  output({ job: id, offset }: Operations["output"]): Answer {
    const job = this.#find(id);
    const { output, exitCode } = job;
    if (offset !== undefined) {
      const page = output.page(offset);
      const more = !output.raw && page.offset !== output.size ? `\n[More from offset ${page.offset}.]` : "";
      return { ...page, text: page.text + more, exitCode };
    }
    const text = output.since(job.shown ?? 0);
    job.shown = output.size;
    return { text, exitCode, offset: output.size };
  }

  async input({ job: id, text }: Operations["input"]): Promise<Answer> {
    const { process, exitCode, output } = this.#find(id);
    if (exitCode !== undefined) throw new Error("That job has ended.");
    if (!process.write) throw new Error("That job takes no input. Start it again with a terminal.");
    process.write(text);
    if (output.raw) return { text: "" };
    await within(REPLY_MS, process.exited);
    return this.output({ job: id });
  }

  async stop({ job: id }: Operations["stop"]): Promise<Answer> {
    const job = this.#find(id);
    if (job.exitCode === undefined) job.stopping ??= job.process.stop();
    await job.stopping;
    return { text: "" };
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#jobs.keys()].map((job) => this.stop({ job })));
  }

  #keep(id: string): void {
    this.#kept.push(id);
    for (const old of this.#kept.splice(0, this.#kept.length - KEPT)) {
      this.#jobs.get(old)?.output.discard();
      this.#jobs.delete(old);
    }
  }

  #find(id: string): Job {
    const job = this.#jobs.get(id);
    if (!job) throw new Error("That job has ended, and its output is no longer kept.");
    return job;
  }
}
