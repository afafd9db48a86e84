import { readFileSync } from "node:fs";

type Name = "router" | "wording" | "assessor" | "worker" | "subagent" | "summary";

const loaded = new Map<Name, string>();

/** An agent's system prompt, with what the Team's Policy adds to it. */
export function prompt(name: Name, addition = ""): string {
  const text = loaded.get(name) ?? readFileSync(new URL(`./prompts/${name}.md`, import.meta.url), "utf8").trim();
  loaded.set(name, text);
  return addition ? `${text}\n\n## From the Team's admins\n${addition}` : text;
}
