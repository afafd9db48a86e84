import type { Channel } from "../channel.ts";
import { GitHub } from "./context.ts";
import { GitHubForge } from "./forge.ts";
import { listen } from "./listen.ts";
import { APP_EVENTS, APP_PERMISSIONS } from "./permissions.ts";
import { polled } from "./poll.ts";
import { find, send } from "./send.ts";
import { GitHubSettings, settingsFromEnv } from "./settings.ts";
import { statusOf } from "./transport.ts";
import { receive } from "./webhook.ts";

export { GitHubForge, GitHubSettings };

export const github: Channel<GitHubSettings> = {
  kind: "github",
  title: "GitHub",
  settings: GitHubSettings,
  fromEnv: settingsFromEnv,
  guide: ({ hookUrl }) => `**Create GitHub App** fills all of this in: confirm on GitHub, then choose the repositories.

To use an App that you made yourself, give its ID and private key. It needs:

- Permissions: ${Object.entries(APP_PERMISSIONS)
    .map(([name, level]) => `${name} (${level})`)
    .join(", ")}.
- If GitHub can reach this server, a webhook to \`${hookUrl}\` with a secret, for ${APP_EVENTS.join(", ")}. Otherwise leave the secret empty, and Farhand polls.

Or give a personal token with the same permissions. Farhand then writes as you, and pushes with each machine's own git credentials.`,

  connect(source) {
    const connected = new GitHub(source);
    return {
      receive: (request) => receive(connected, request),
      listen: (signal) => listen(connected, signal),
      send: (outgoing) => send(connected, outgoing),
      find: (outgoing) => find(connected, outgoing),
      check: () => check(connected),
      forge: new GitHubForge(connected),
    };
  },
};

async function check(connected: GitHub): Promise<string> {
  const { client, name } = connected;
  const { data } = await client.api.request(client.app ? "GET /app" : "GET /user").catch((error) => {
    const credentials = client.app
      ? "the App ID and private key. Check that they belong to the same App"
      : "the token. It may have expired";
    throw new Error(
      statusOf(error) === 401
        ? `GitHub refused ${credentials}.`
        : `${client.site.apiUrl} did not answer as GitHub's API does: ${error.message}`,
    );
  });
  const granted: Record<string, string | undefined> =
    data && "permissions" in data ? data.permissions : APP_PERMISSIONS;
  const lacking = Object.entries(APP_PERMISSIONS).filter(
    ([name, level]) => name !== "workflows" && ![level, "write"].includes(granted[name] ?? ""),
  );
  if (lacking.length > 0)
    throw new Error(
      `The App lacks permissions. Add these on its settings page: ${lacking.map((pair) => pair.join(": ")).join(", ")}.`,
    );
  const { remotes, missing } = await polled(connected);
  if (missing.length > 0)
    throw new Error(`Out of reach: ${missing.join(", ")}. Check the names, and that the App or token covers them.`);
  const where =
    remotes.length > 0
      ? `Mention @${name} in ${remotes
          .slice(0, 5)
          .map(({ full_name }) => full_name)
          .join(", ")}${remotes.length > 5 ? ` or ${remotes.length - 5} more` : ""}.`
      : client.app
        ? `Now install it on a repository: ${data?.html_url}/installations/new`
        : "Now list a repository here, or run `farhand share` in its checkout.";
  return `Connected as ${await client.login()}. ${where}`;
}
