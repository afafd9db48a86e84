import { askDaemon } from "../control.ts";
import type { Answer } from "../daemon/approvals.ts";
import { isInteractive, prompt, say, sayJson, table } from "./terminal.ts";

const KEYS: Record<string, Answer> = { o: "once", a: "always", d: "deny" };

export async function approve(
  id: string | undefined,
  options: { always?: boolean; deny?: boolean; json?: boolean },
): Promise<void> {
  if (options.always && options.deny) throw new Error("Give --always or --deny, not both.");
  if (id)
    return say(
      await askDaemon("approve", { id: id.trim(), answer: options.deny ? "deny" : options.always ? "always" : "once" }),
    );
  if (options.always || options.deny) throw new Error("Say which request. `farhand approve` lists them.");
  const { approvals } = await askDaemon("status", {});
  if (options.json) return sayJson(approvals);
  if (approvals.length === 0) return say("Nothing is waiting for you.");
  if (!isInteractive())
    return say(...table(approvals.map(({ id, ticket, text }) => [id, `${ticket} asks to ${text}`])));
  for (const { id, ticket, text } of approvals) {
    const typed = await prompt(
      `${ticket} asks to ${text}.\n[o]nce, for this Ticket; [a]lways; [d]eny; or Enter to leave it: `,
    );
    const answer = KEYS[typed.charAt(0).toLowerCase()];
    if (answer) say(await askDaemon("approve", { id, answer }));
  }
}
