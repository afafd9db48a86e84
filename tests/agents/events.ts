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

/** Returns a function that says something in a Thread, as `owner`, `outsider`, `bot` or `collaborator`. */
export async function connectForum(f) {
  const source = await f.sources.save(f.teamId, "forum", "Forum", {});
  const standings = { owner: { member: f.owner.id }, collaborator: "vouched" };
  return async (from, key, text, { audience, ...more } = {}) => {
    const sender = { realm: "forum", id: from, name: from, bot: from === "bot" };
    const event = {
      key: randomUUID(),
      thread: threadOf(key, audience),
      kind: "message",
      sender,
      standing: standings[from] ?? "proved",
      text,
    };
    const [result] = await f.engine.ingest(source, [{ ...event, addressed: text.includes("@farhand"), ...more }]);
    return result;
  };
}
