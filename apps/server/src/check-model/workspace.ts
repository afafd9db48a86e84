import path from "node:path/posix";
import type { Action, CallResult } from "@farhand/protocol";
import { type Files, runModule } from "./javascript.ts";

const COMMANDS = "The shell has only `npm test`, `node FILE` and `ls`, one at a time. Use the file tools for the rest.";

const done = (text: string): CallResult => ({ status: "done", text });
const refuse = (text: string): CallResult => ({ status: "error", text });
const exit = (text: string, exitCode: number): CallResult => ({
  status: "done",
  text: exitCode === 0 ? text : `${text}[exit code ${exitCode}]`,
  exitCode,
});

/** A repository that is only strings in memory. */
export class Workspace {
  readonly files: Files;
  #introduced = false;

  constructor(files: Files) {
    this.files = Object.assign(Object.create(null), files);
  }

  async run(action: Action): Promise<CallResult> {
    const guidance = this.#introduced ? undefined : this.#guidance;
    this.#introduced = true;
    return { ...(await this.#run(action)), guidance };
  }

  get #guidance(): string {
    return [
      `Files: ${Object.keys(this.files).join(", ")}.`,
      `AGENTS.md: ${COMMANDS} The code is plain ES modules, with no Node built-ins and no packages.`,
      "`npm test` runs test.js, where `assertEqual(actual, expected)` and `console.log` are globals.",
    ].join("\n");
  }

  async #run(action: Action): Promise<CallResult> {
    if (action.tool === "shell") return this.#shell(action.command.trim());
    if (action.tool === "push") return { ...done(""), pushed: { head: "0".repeat(40), base: "main", commits: 1 } };
    if (!("path" in action)) return refuse("This workspace cannot do that.");

    const name = path.normalize(action.path);
    const text = this.files[name];
    if (action.tool === "write") return this.#save(name, action.content);
    if (text === undefined) return refuse(`There is no file ${name}.`);
    if (action.tool === "read") {
      const from = (action.offset ?? 1) - 1;
      return done(text.split("\n").slice(from).slice(0, action.limit).join("\n"));
    }
    const parts = text.split(action.oldText);
    if (parts.length !== 2)
      return refuse(`old_text matches ${parts.length - 1} places in ${name}, and must match one.`);
    return this.#save(name, parts.join(action.newText));
  }

  #save(name: string, text: string): CallResult {
    this.files[name] = text;
    return done(`Saved ${name}.`);
  }

  async #shell(command: string): Promise<CallResult> {
    if (/^ls\b[^;&|]*$/.test(command)) return exit(Object.keys(this.files).join("\n"), 0);
    const entry = /^npm (run )?test$/.test(command) ? "test.js" : /^node ([\w./-]+)$/.exec(command)?.[1];
    if (!entry) return exit(`${COMMANDS}\n`, 127);
    const { ok, output } = await runModule(this.files, entry);
    return exit(output, ok ? 0 : 1);
  }
}
