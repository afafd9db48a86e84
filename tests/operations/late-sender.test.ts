import { github as channel } from "@farhand/channels/github/index";
import { call, startFarhand, startGitHub, triggersIn } from "@farhand/testkit";
import { expect, onTestFinished, test } from "vitest";
import { hookOf } from "../github-scene.ts";

test("a replica that thaws and posts after its successor takes its comment back", async () => {
  let kept;
  function connect(source) {
    const connection = channel.connect(source);
    async function send(outgoing) {
      // What the successor does while this replica is frozen.
      kept = await connection.send(outgoing);
      const sent = { state: "sent", externalId: kept, replica: null };
      await source.engine.store.db.updateTable("replies").set(sent).where("id", "=", outgoing.reply.id).execute();
      return connection.send(outgoing);
    }
    return { ...connection, listen: undefined, send };
  }
  const script = ({ fresh }) => call("reply", { thread: triggersIn(fresh)[0].thread, text: "Hello." });
  const [github, farhand] = await Promise.all([
    startGitHub(),
    startFarhand({ script, channels: [{ ...channel, connect }] }),
  ]);
  onTestFinished(() => github.close().then(farhand.close));
  const repository = github.createRepository("acme/shop");
  await farhand.sources.save(farhand.teamId, "github", "GitHub", github.settings);
  github.deliverTo(hookOf(farhand));

  const issue = await repository.openIssue({ title: "A question", body: "@farhand are you there?" });
  await expect.poll(() => github.requests.some(({ route }) => route.startsWith("DELETE"))).toBe(true);
  expect(issue.state.comments.map(({ id }) => String(id))).toEqual([kept]);
});
