import { Refusal } from "@farhand/protocol";
import type { WorkerContext } from "./context.ts";

/** A Source that a Worker calls by its name: a peer, or a remote MCP server. */
export interface NamedService<Settings> {
  id: string;
  name: string;
  settings: Settings;
}

export async function namedServices<Settings>(
  { sources, work }: WorkerContext,
  kind: string,
): Promise<NamedService<Settings>[]> {
  const rows = await sources.rows().where("teamId", "=", work.ticket.teamId).where("kind", "=", kind).execute();
  return Promise.all(
    rows.map(async (row) => ({
      id: row.id,
      name: row.name,
      settings: (await sources.open(row)).source.settings as Settings,
    })),
  );
}

export function describeServices(services: NamedService<{ about: string }>[]): string {
  return services.map(({ name, settings: { about } }) => (about ? `${name} (${about})` : name)).join("; ");
}

export function choose<Settings>(services: NamedService<Settings>[], wanted: string): NamedService<Settings> {
  const found = services.find(({ name }) => name.toLowerCase() === wanted.trim().toLowerCase());
  if (!found) throw new Refusal(`Choose one of: ${services.map(({ name }) => name).join(", ") || "there are none"}.`);
  return found;
}
