import { maySee } from "@farhand/protocol";
import { toJson } from "@farhand/store";
import { sql } from "kysely";
import { tellAdmins } from "../admins.ts";
import { type Command, getMember, type Ticket } from "../command.ts";
import { postAbout } from "../outbox.ts";

/** No machine may take the Ticket. Its asker hears why and what to do; the admins too, once a day for each lack. */
export async function tellOfNoMachine(c: Command, ticket: Ticket): Promise<void> {
  const { id, assignment, repositories, needs, askerId, audience } = ticket;
  const wanted = [...repositories, ...(needs.labels ?? [])].join(", ") || "a repository";
  const lack = `${id} needs a machine with ${wanted}, and none is open to it.`;
  const text = `${lack} ${await remedy(c, ticket)} It starts by itself then.`;
  await postAbout(c, ticket, { kind: "notice", text, once: `unplaced:${id}:${assignment}` });
  if (!maySee("team", audience)) return;
  const advice =
    "Accept it on its page in the console, or open a machine that shares that to everyone: `farhand config access team`.";
  await tellAdmins(
    c,
    `${lack} ${advice}`,
    `unplaced:${new Date().toISOString().slice(0, 10)}:${wanted}`.slice(0, 500),
    askerId,
  );
}

async function remedy(c: Command, { id, repositories, needs, askerId }: Ticket): Promise<string> {
  const required = toJson({ labels: needs.labels ?? [], shares: repositories.map((name) => ({ name })) });
  const machines = c.db
    .selectFrom("endpoints")
    .select("id")
    .where("teamId", "=", c.teamId)
    .where("revokedAt", "is", null);
  const fits =
    repositories.length > 0 && (await machines.where(sql<boolean>`state @> ${required}::jsonb`).executeTakeFirst());
  const asker = askerId ? await getMember(c, askerId) : undefined;
  const hasOwn = asker && !asker.vouched && !asker.peer;
  if (!fits)
    return `${hasOwn ? "Run" : "Someone on the Team must run"} \`farhand share\` in a checkout on ${hasOwn ? "your" : "their"} machine.`;
  const accept = `One has it, but takes only its owner's work: they can accept ${id} in the console.`;
  if (hasOwn) return `${accept} Or run \`farhand share\` in a checkout on yours.`;
  return asker?.vouched ? `${accept} If that is you, link this account in your settings there, once for all.` : accept;
}
