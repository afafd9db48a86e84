import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { request } from "./http.ts";
import { ownServer } from "./own-server.ts";
import { say, sayJson, table } from "./terminal.ts";

const POLL_MS = 500;
/** Word that the work has to wait, as for a machine, comes just after "On it". */
const AFTER_ACK_MS = 2000;

const Posted = z.object({ thread: z.string() });
const Message = z.object({ id: z.string(), from: z.string(), text: z.string(), kind: z.string().optional() });
type Message = z.infer<typeof Message>;
const Thread = z.object({ messages: z.array(Message) });
const Tickets = z.object({
  items: z.array(
    z.looseObject({
      id: z.string(),
      title: z.string(),
      stage: z.string(),
      outcome: z.string().nullish(),
      endpointName: z.string().nullish(),
    }),
  ),
});

export async function ask(text: string, options: { thread?: string; wait: number }): Promise<void> {
  const server = await ownServer();
  const replies = async (thread: string): Promise<Message[]> =>
    (await request(server, `GET /api/v1/threads/${encodeURIComponent(thread)}`, Thread)).messages.filter(
      ({ from }) => from === "farhand",
    );
  const given = options.thread?.trim().toUpperCase();
  const seen = new Set((given ? await replies(given) : []).map(({ id }) => id));
  const { thread } = await request(server, "POST /api/v1/messages", Posted, { text, thread: given });
  const deadline = performance.now() + options.wait * 1000;
  const freshAfter = async (ms: number): Promise<Message[]> => {
    await sleep(ms);
    return (await replies(thread)).filter(({ id }) => !seen.has(id));
  };
  let fresh: Message[] = [];
  while (fresh.length === 0 && performance.now() < deadline) fresh = await freshAfter(POLL_MS);
  if (fresh.at(-1)?.kind === "ack") fresh = await freshAfter(AFTER_ACK_MS);
  if (fresh.length > 0) say(fresh.map((reply) => reply.text).join("\n\n"));
  console.error(
    `${fresh.length > 0 ? "" : "Sent. "}Follow it at ${server.url}/threads/${thread}, or go on with --thread ${thread}.`,
  );
}

export async function tickets({ json }: { json?: boolean }): Promise<void> {
  const server = await ownServer();
  const { items } = await request(server, "GET /api/v1/tickets", Tickets);
  if (json) return sayJson(items);
  if (items.length === 0) return say("No Tickets yet. Ask for something with `farhand ask`.");
  say(
    ...table(
      items.map(({ id, title, stage, outcome, endpointName }) => [
        id,
        (outcome ?? stage).replaceAll("_", " "),
        endpointName ?? "-",
        title,
      ]),
    ),
  );
}
