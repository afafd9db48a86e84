import type { Client } from "./client.ts";
import type { GitHub } from "./context.ts";
import { APP_PERMISSIONS } from "./permissions.ts";
import { outOfReach, polled } from "./poll.ts";
import { statusOf } from "./transport.ts";

const NAMED = 5;

/** For an admin. It never repeats the answer's body, since the address may not be GitHub's at all. */
export function troubleOf({ app, site }: Client, error: Error): string {
  const status = statusOf(error);
  if (status === undefined) return error.message;
  if (status === 401 && app)
    return "GitHub refused the App ID and private key. Check that they belong to the same App.";
  if (status === 401) return "GitHub refused the token. It may have expired.";
  if (error.cause) return `Could not reach ${site.apiUrl}: ${error.message}`;
  const remedy = status === 403 ? "Check the permissions." : status === 404 ? "Check the address." : "";
  return `${site.apiUrl} answered ${status}. ${remedy}`.trim();
}

/** The console's test: the credentials, the permissions, and where Farhand can be asked. */
export async function check(github: GitHub): Promise<string> {
  const { client } = github;
  const told = (error: Error): never => {
    throw new Error(troubleOf(client, error));
  };
  const login = await client.login().catch(told);
  const app = client.app && (await client.api.request("GET /app").catch(told)).data;
  const lacking = Object.entries(APP_PERMISSIONS)
    .filter(([name, level]) => app && name !== "workflows" && ![level, "write"].includes(app.permissions[name] ?? ""))
    .map((pair) => pair.join(": "));
  if (lacking.length > 0)
    throw new Error(`The App lacks permissions. Add these on its settings page: ${lacking.join(", ")}.`);
  const { remotes, missing } = await polled(github).catch(told);
  if (missing.length > 0) throw outOfReach(missing);

  if (remotes.length === 0 && app) return `Connected as ${login}. Now install it: ${app.html_url}/installations/new`;
  if (remotes.length === 0)
    return `Connected as ${login}. Now list a repository here, or run "farhand share" in its checkout.`;
  const names = remotes.slice(0, NAMED).map(({ full_name }) => full_name);
  const more = remotes.length > NAMED ? ` or ${remotes.length - NAMED} more` : "";
  return `Connected as ${login}. Mention @${github.name} in ${names.join(", ")}${more}.`;
}
