import type { Channel } from "../channel.ts";
import { check } from "./check.ts";
import { GitHub } from "./context.ts";
import { GitHubForge } from "./forge.ts";
import { listen } from "./listen.ts";
import { APP_EVENTS, APP_PERMISSIONS } from "./permissions.ts";
import { copies, find, send } from "./send.ts";
import { GitHubSettings, settingsFromEnv } from "./settings.ts";
import { receive } from "./webhook.ts";

// What the Worker's GitHub tools are made of.
export { composePaginateRest as paginate } from "@octokit/plugin-paginate-rest";
export { checksAt, verdictOf } from "./checks.ts";
export type { Remote } from "./client.ts";
export { type GitHub, threadKey } from "./context.ts";
export { isOwn, markReady } from "./follow.ts";
export { GitHubForge, postableTitle } from "./forge.ts";
export { failingPart, logOf } from "./logs.ts";
export { marked, postable } from "./markdown.ts";
export { readTopic } from "./poll.ts";
export { copiesOf } from "./products.ts";
export { isFork, readPull } from "./scene.ts";
export { answerInline } from "./send.ts";
export { explain, statusOf, unless } from "./transport.ts";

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
      copies: (outgoing) => copies(connected, outgoing),
      check: () => check(connected),
      forge: new GitHubForge(connected),
    };
  },
};
