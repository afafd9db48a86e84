import { randomUUID } from "node:crypto";
import { TEST_REPOSITORY } from "@farhand/testkit";
import { z } from "zod";

/** A channel that hosts the test repository, and whose events a test makes up. */
export function forum(audience = "team") {
  const pulls = new Map();
  const forge = {
    hosts: async () => true,
    audienceOf: async () => audience,
    gitToken: async (_, access) => `token-to-${access}`,
    async openPullRequest({ branch }) {
      const created = !pulls.has(branch);
      const number = pulls.get(branch) ?? pulls.set(branch, 100 + pulls.size).get(branch);
      return {
        thread: threadOf(`pull-${number}`, audience),
        number,
        url: `https://forum.example/pull-${number}`,
        created,
      };
    },
  };
  const connect = () => ({ send: async () => undefined, check: async () => "ok", forge });
  return { kind: "forum", title: "Forum", settings: z.object({}), guide: () => "", connect, pulls };
}

function threadOf(key, audience = "team") {
  return {
    key,
    label: `forum#${key}`,
    title: `Title of ${key}`,
    audience,
    place: "forum",
    repository: TEST_REPOSITORY,
    url: `https://forum.example/${key}`,
  };
}

/** Something said in a Thread, by `owner`, `outsider`, `bot` or `collaborator`. */
export function forumEvent(f, from, key, text, { audience, ...more } = {}) {
  const standings = { owner: { member: f.owner.id }, collaborator: "vouched" };
  return {
    key: randomUUID(),
    thread: threadOf(key, audience),
    kind: "message",
    sender: { realm: "forum", id: from, name: from, bot: from === "bot" },
    standing: standings[from] ?? "proved",
    text,
    addressed: text.includes("@farhand"),
    ...more,
  };
}

/** Returns a function that ingests a `forumEvent`. */
export async function connectForum(f) {
  const source = await f.sources.save(f.teamId, "forum", "Forum", {});
  return async (...said) => (await f.engine.ingest(source, [forumEvent(f, ...said)]))[0];
}
