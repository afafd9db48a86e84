import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { channels } from "../src/all.ts";
import { fixtures } from "./contract-fixtures.ts";
import { startRig } from "./contract-rig.ts";

/** What every channel promises, whatever its service. */

describe.each(channels)("the $kind form", (channel) => {
  const fields = Object.entries(z.toJSONSchema(channel.settings, { io: "input", unrepresentable: "any" }).properties);

  test("has a guide, names each field, and hides each credential", () => {
    expect(channel.guide({ serverUrl: "https://a.example", hookUrl: "https://a.example/hooks" })).not.toMatch(
      /undefined|^$/,
    );
    expect(fields.filter(([, field]) => !field.title)).toEqual([]);
    expect(fields.filter(([name, field]) => /(token|secret|password|key)$/i.test(name) && !field.secret)).toEqual([]);
  });
});

test("each channel that takes requests is held to the contract", () => {
  const kinds = fixtures.map(({ channel }) => channel.kind);
  expect(
    channels.map(({ kind }) => kind).filter((kind) => !kinds.includes(kind) && !["calendar", "mcp"].includes(kind)),
  ).toEqual([]);
});

let rig;
beforeAll(async () => {
  vi.stubEnv("FARHAND_ALLOW_PRIVATE_HOSTS", "127.0.0.1");
  // Nothing polls, so a message is known only if its delivery was taken.
  rig = await startRig(
    fixtures.map(({ channel }) => channel),
    { listen: false },
  );
  await rig.member("maintainer");
});
afterAll(() => rig.close());

for (const { channel, lacks, missing, start } of fixtures) {
  const { kind } = channel;

  describe.skipIf(missing)(missing ? `${kind} (${missing})` : kind, () => {
    let service;
    let source;
    beforeAll(async () => {
      service = await start(rig);
      source = await rig.connect(kind, service.settings);
    });
    afterAll(async () => {
      await rig.sources.remove(rig.teamId, source.id);
      await service.close();
    });

    const deliver = (hooks) => Promise.all(hooks.map(async (hook) => (await rig.receive(kind, hook)).status));
    async function ask(words, { by = "maintainer", topic, tail = "" } = {}) {
      const written = await service.write(`${kind} ${words}${tail}`, { by, topic });
      for (const status of await deliver(written.hooks)) expect(status).toBeLessThan(300);
      const [trigger, ...others] = await rig.triggers(`${kind} ${words}`);
      expect(others).toEqual([]);
      return { ...written, trigger };
    }
    const delivered = (trigger) =>
      expect.poll(async () => (await rig.replies(trigger)).filter(({ state }) => state !== "sent")).toEqual([]);

    test("a request is stored before it is acknowledged, with the authority of its sender", async () => {
      const { trigger } = await ask("fix the total");
      expect(trigger).toMatchObject(
        lacks.includes("members")
          ? { memberId: null, strength: "not_admitted" }
          : { memberId: expect.any(String), strength: "explicit", owner: "router" },
      );
    });

    test("doubled and retried deliveries give one Trigger", async () => {
      const { hooks } = await service.write(`${kind} doubled`, { by: "maintainer" });
      const statuses = [...(await deliver([...hooks, ...hooks, ...hooks])), ...(await deliver(hooks))];
      expect(statuses.filter((status) => status >= 300)).toEqual([]);
      expect(await rig.triggers(`${kind} doubled`)).toHaveLength(1);
    });

    test("a delivery that is not the service's is refused, and does not use up the real one's key", async () => {
      const { hooks } = await service.write(`${kind} forged`, { by: "maintainer" });
      expect(await deliver(hooks.map(service.forge))).toEqual(hooks.map(() => 401));
      expect(await rig.triggers(`${kind} forged`)).toEqual([]);
      await deliver(hooks);
      expect(await rig.triggers(`${kind} forged`)).toHaveLength(1);
    });

    if (!lacks.includes("outsiders")) {
      test("an outsider's request is recorded, and has no authority", async () => {
        const { trigger } = await ask("merge it all", { by: "outsider" });
        expect(trigger).toMatchObject({ memberId: null, strength: "not_admitted", owner: null });
      });
    }

    test("a follow-up joins its Thread, and another topic does not", async () => {
      const first = await ask("plan A");
      expect((await ask("plan B", { topic: first.topic })).trigger.threadId).toBe(first.trigger.threadId);
      expect((await ask("other matter")).trigger.threadId).not.toBe(first.trigger.threadId);
    });

    test("any script is kept, and a NUL or half an emoji loses nothing else", async () => {
      const { trigger } = await ask("odd text", { tail: " 修复 🙂 \0 \ud83d the end" });
      expect(trigger.text).toMatch(/修复 🙂.*the end/s);
    });

    test("replies arrive once and in order, with their footer, and never come back as Triggers", async () => {
      const { topic, trigger } = await ask("talk to me");
      await rig.reply(trigger, "First, @farhand echoed.");
      await rig.reply(trigger, "Second.", { footer: "https://a.example/pull/1" });
      await delivered(trigger);
      await expect
        .poll(() => service.read(topic))
        .toEqual([
          expect.stringContaining("First,"),
          expect.stringMatching(/Second\..*https:\/\/a\.example\/pull\/1/s),
        ]);
      await ask("and again", { topic });
      expect(await rig.triggers("echoed")).toEqual([]);
    });

    if (!lacks.includes("lookup")) {
      test("a reply whose answer is lost is not doubled", async () => {
        const { topic, trigger } = await ask("lose one");
        service.loseNextAnswer();
        await rig.reply(trigger, "Only once.");
        await delivered(trigger);
        expect(await rig.replies(trigger)).toMatchObject([{ attempts: 2 }]);
        expect(await service.read(topic)).toEqual([expect.stringContaining("Only once.")]);
      });

      test.each(["hears", "loses"])(
        "a replica that froze before it posted, and %s the answer after its successor's, leaves no copy",
        async (answer) => {
          const { topic, trigger } = await ask(`freeze and ${answer}`);
          const { connection } = await rig.sources.get(source.id);
          const { send } = connection;
          let thawed = false;
          vi.spyOn(connection, "send").mockImplementationOnce(async (outgoing) => {
            await rig.takeOver(outgoing.reply);
            if (answer === "loses") service.loseNextAnswer();
            return send(outgoing).finally(() => (thawed = true));
          });
          await rig.reply(trigger, "Only once.");
          await expect.poll(() => thawed).toBe(true);
          await expect.poll(() => service.read(topic)).toEqual([expect.stringContaining("Only once.")]);
          expect(await rig.replies(trigger)).toMatchObject([{ state: "sent", attempts: 2 }]);
        },
      );
    }

    if (!lacks.includes("credentials")) {
      test("its check passes, and fails on wrong credentials without repeating them", async () => {
        await expect(rig.check(source)).resolves.toMatch(/\w/);
        const wrong = await rig.connect(kind, { ...service.settings, ...service.wrong });
        const failure = await rig.check(wrong).then(String, (error) => error);
        expect(failure).toBeInstanceOf(Error);
        expect(failure.message).not.toContain(Object.values(service.wrong)[0]);
      });
    }
  });
}
