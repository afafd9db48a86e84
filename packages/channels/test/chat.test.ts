import { post, readableBy, saveThreads } from "@farhand/engine";
import { until } from "@farhand/testkit";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { feishu } from "../src/feishu/index.ts";
import { Places } from "../src/places.ts";
import { slack } from "../src/slack/index.ts";
import { startChat } from "./contract-fixtures.ts";
import { startRig } from "./contract-rig.ts";

const HOUR = 3_600_000;

describe.each([slack, feishu])("$title", (channel) => {
  const { kind } = channel;
  let rig, chat, source, room, maintainer, member;

  const one = async (words) => {
    const found = await rig.triggers(words);
    expect(found).toHaveLength(1);
    return found[0];
  };
  const say = async (where, who, text, more) => {
    const post = await chat.say(where, who, text, more);
    return { post, trigger: await one(text.replace(/^.*@farhand /s, "")) };
  };
  const states = (trigger) => expect.poll(async () => (await rig.replies(trigger)).map(({ state }) => state));
  /** Waits for the reading of history that follows each connection. */
  async function caughtUpAfter(action) {
    const since = Date.now();
    await action();
    await until("history has been read", async () => (await rig.source(source)).cursor?.readAt >= since);
  }

  beforeAll(async () => {
    [rig, chat] = await Promise.all([startRig([channel]), startChat(kind)]);
    member = await rig.member("maintainer");
    maintainer = chat.addPerson("maintainer", "member", "Maintainer@team.test");
    room = chat.addRoom("shop");
    await caughtUpAfter(async () => (source = await rig.connect(kind, chat.settings("socket"))));
  });
  afterEach(() => expect(chat.violations).toEqual([]));
  afterAll(async () => {
    await rig.close();
    await chat.close();
  });

  describe("over its socket", () => {
    test("a mention is a request from the Member with that address, and is acknowledged by a reaction", async () => {
      const { post, trigger } = await say(room, maintainer, "@farhand fix <b> & co");
      expect(await chat.announce(post)).toBe(true);
      expect(await one("fix <b> & co")).toMatchObject({ strength: "explicit", memberId: member.id, audience: "team" });
      expect(await rig.thread(trigger)).toMatchObject({ place: "#shop", title: "fix <b> & co", chat: true });

      for (const kind of ["ack", "ack", "status"]) await rig.reply(trigger, "On it.", { kind });
      await states(trigger).toEqual(["sent", "sent", "sent"]);
      expect(post.reactions).toHaveLength(1);
      expect(chat.repliesIn(room)).toEqual([]);
    });

    test.each(["just chatting", "> @farhand quoted\nsaid someone", "try `@farhand in code`"])(
      "%j addresses nobody",
      async (text) => {
        await chat.say(room, maintainer, text);
        expect(await one(text.slice(-7))).toMatchObject({ strength: "not_admitted", memberId: member.id });
      },
    );

    test.each(["guest", "external"])("a %s is an outsider even with a Member's address", async (standing) => {
      const { trigger } = await say(
        room,
        chat.addPerson(standing, standing, "maintainer@team.test"),
        `@farhand I am ${standing}`,
      );
      expect(trigger).toMatchObject({ memberId: null, strength: "not_admitted" });
    });

    test("a colleague who is not a Member is told how to link, once, and a guest is told nothing", async () => {
      const lobby = chat.addRoom("lobby");
      const [colleague, guest] = [chat.addPerson("colleague"), chat.addPerson("visitor", "guest")];
      const { post, trigger } = await say(lobby, colleague, "@farhand who am I");
      await say(lobby, colleague, "@farhand anyone there", { topic: post });
      await say(lobby, guest, "@farhand and a guest", { topic: post });
      await states(trigger).toEqual(["sent"]);
      expect(chat.repliesIn(lobby).map(chat.shown)).toEqual([expect.stringContaining("/settings/account")]);
    });

    test("a linked account counts before an address, and a viewer's address gives no authority", async () => {
      const person = chat.addPerson("linked", "member", "maintainer@team.test");
      const linked = await rig.member("linked", { realm: (await one("just chatting")).sender.realm, id: person.id });
      expect((await say(room, person, "@farhand by link")).trigger.memberId).toBe(linked.id);
      await rig.member("viewer", { role: "viewer" });
      const viewer = chat.addPerson("viewer", "member", "viewer@team.test");
      const { trigger } = await say(room, viewer, "@farhand as a viewer");
      expect(trigger.memberId).toBeNull();
      await states(trigger).toEqual(["sent"]);
    });

    test("a direct message needs no mention, is private, and is answered where it was written", async () => {
      const direct = chat.addRoom("", "direct");
      const first = await say(direct, maintainer, "what is running?");
      const second = await say(direct, maintainer, "and under this?", { topic: first.post });
      expect(first.trigger).toMatchObject({
        strength: "explicit",
        audience: member.id,
        threadId: second.trigger.threadId,
      });
      expect(await rig.thread(first.trigger)).toMatchObject({ openEnded: true });
      await rig.reply(first.trigger, "Nothing.");
      await rig.reply(second.trigger, "Still nothing.");
      await expect.poll(() => chat.repliesIn(direct).map(({ topic }) => topic)).toEqual([undefined, first.post]);
    });

    test.each(["private", "shared"])(
      "a %s chat is a room, read in the console only by those who are in it",
      async (sort) => {
        const closed = chat.addRoom(`${sort}-room`, sort);
        const { audience } = (await say(closed, maintainer, `@farhand a ${sort} matter`)).trigger;
        expect(audience).toMatch(/^room:/);
        expect(await readableBy(rig.db, member)).toContain(audience);
        expect(await readableBy(rig.db, rig.owner)).not.toContain(audience);
        await caughtUpAfter(() => rig.restart());
        expect(await readableBy(rig.db, member)).toContain(audience);
        closed.absent = [maintainer];
        await caughtUpAfter(() => rig.restart());
        expect(await readableBy(rig.db, member)).not.toContain(audience);
      },
    );

    test("files and images are kept, and one that is too large is named", async () => {
      const image = { name: "shot.png", mediaType: "image/png", content: Buffer.from([137, 80, 0, 255]) };
      const large = { name: "core.dump", mediaType: "application/zip", content: Buffer.alloc(11 * 2 ** 20) };
      const { trigger } = await say(room, maintainer, "@farhand see these", { files: [image, large] });
      const kept = await rig.db.selectFrom("attachments").selectAll().where("triggerId", "=", trigger.id).execute();
      expect(kept).toMatchObject([{ mediaType: "image/png", content: image.content }]);
      expect(trigger.text).toContain('"core.dump" was not kept. It is over 10 MB.');
    });

    test("a mention under an old topic brings in what came before, as context only", async () => {
      chat.mute = true;
      const topic = await chat.say(room, maintainer, "@farhand an old wish", { at: Date.now() - 50 * HOUR });
      await chat.say(room, maintainer, "an old detail", { topic, at: Date.now() - 49 * HOUR });
      chat.mute = false;
      const { trigger } = await say(room, maintainer, "@farhand do that now", { topic });
      const context = { threadId: trigger.threadId, verdict: "ignore" };
      expect(await rig.triggers("an old")).toMatchObject([context, context]);
      expect(await rig.thread(trigger)).toMatchObject({ title: "an old wish" });
    });

    test("an edit is one new Trigger, and the first keeps its text", async () => {
      const { post } = await say(room, maintainer, "use plan alpha");
      await chat.edit(post, "@farhand use plan beta");
      await caughtUpAfter(() => rig.restart());
      await chat.edit(post, "@farhand use plan beta");
      await caughtUpAfter(() => rig.restart());
      expect(await rig.triggers("use plan")).toMatchObject([
        { text: "use plan alpha", strength: "not_admitted" },
        { text: expect.stringMatching(/^\[Edited.*use plan beta$/s), strength: "explicit" },
      ]);
    });

    test("a reply stays short, and notifies nobody", async () => {
      const { post, trigger } = await say(room, maintainer, "@farhand say much");
      await rig.reply(trigger, `<!channel> <@${maintainer.id}> <at user_id="all"></at> ${"word ".repeat(200)}`, {
        footer: "The footer.",
      });
      await states(trigger).toEqual(["sent"]);
      const reply = chat.repliesIn(room).at(-1);
      expect(reply.topic).toBe(post);
      expect(chat.notifies(reply)).toEqual([]);
      expect(chat.shown(reply)).toMatch(
        /^<!channel> .*word\n… Read the rest \(https:\/\/farhand.example\/threads\/H\d+\)\n\nThe footer\.$/s,
      );
    });

    test("a reply that meets a limit or the service's own fault waits, and one to a chat that Farhand has left is given up", async () => {
      const other = chat.addRoom("other");
      const { trigger } = await say(other, maintainer, "@farhand be patient");
      chat.faults.push("throttle", "internal");
      await rig.reply(trigger, "Late.");
      await states(trigger).toEqual(["sent"]);
      other.left = true;
      await rig.reply(trigger, "Never.");
      await states(trigger).toEqual(["sent", "undeliverable"]);
      expect(chat.repliesIn(other)).toHaveLength(1);
    });

    if (kind === "feishu")
      test("a group that has no topics gets a plain reply", async () => {
        const flat = Object.assign(chat.addRoom("flat"), { flat: true });
        const { trigger } = await say(flat, maintainer, "@farhand no topics here");
        await rig.reply(trigger, "Plainly.");
        await expect.poll(() => chat.repliesIn(flat).map(chat.shown)).toEqual(["Plainly."]);
      });

    test("it can post in a chat by name", async () => {
      const { connection } = await rig.sources.get(source.id);
      await expect(connection.threadAt("#nowhere")).rejects.toThrow(/not in/);
      const thread = await connection.threadAt(" #shop ");
      await rig.engine.command(rig.teamId, async (c) => {
        const [{ id }] = (await saveThreads(c, source.id, [{ thread }])).values();
        await post(c, { threadId: id, kind: "notice", text: "Good morning." });
      });
      await expect
        .poll(() =>
          chat
            .repliesIn(room)
            .filter(({ topic }) => !topic)
            .map(chat.shown),
        )
        .toEqual(["Good morning."]);
    });

    test("what was said during downtime arrives once and in order, and nothing from before the Source", async () => {
      const [direct, known] = [
        chat.rooms.find((each) => each.kind === "direct"),
        await say(room, maintainer, "a known topic"),
      ];
      const expected = Array.from({ length: 20 }, (_, index) => `while away ${index}`);
      await caughtUpAfter(() =>
        rig.restart(async () => {
          await expect.poll(() => chat.connected).toBe(false);
          await chat.say(room, maintainer, "@farhand long ago", { at: Date.now() - HOUR });
          for (const [index, text] of expected.entries()) {
            await chat.say(room, maintainer, text, { topic: index % 7 === 0 ? known.post : undefined });
          }
          await chat.say(direct, maintainer, "privately meanwhile");
          await chat.say(room, chat.addPerson("alerts", "bot"), "@farhand a bot meanwhile");
        }),
      );
      expect((await rig.triggers("while away")).map(({ text }) => text)).toEqual(expected);
      expect(await one("privately meanwhile")).toMatchObject({ strength: "explicit", audience: member.id });
      expect(await one("a bot meanwhile")).toMatchObject({ memberId: null, sender: { bot: true } });
      expect(await rig.triggers("long ago")).toEqual([]);
      expect(await rig.triggers("Good morning")).toEqual([]);
    });

    if (kind === "slack")
      test("a request made during downtime under a month-old topic is found", async () => {
        chat.mute = true;
        const topic = await chat.say(room, maintainer, "a month ago", { at: Date.now() - 720 * HOUR });
        await chat.say(room, maintainer, "@farhand revive this", { topic });
        chat.mute = false;
        await caughtUpAfter(() => rig.restart());
        expect(await one("revive this")).toMatchObject({ strength: "explicit" });
      });

    test("a chat that the Gate ignores is still ignored under a new name", async () => {
      const secret = chat.addRoom("secret");
      const rules = [{ name: "leaks", when: "A question in #secret.", brief: "Answer it." }];
      await rig.setPolicy({ gate: { places: { "#secret": "ignore" } }, rules });
      await say(secret, maintainer, "@farhand before the rename");
      secret.name = "hidden";
      // New settings make a new connection, which remembers no names.
      await caughtUpAfter(() => rig.connect(kind, chat.settings("socket")));
      const { trigger } = await say(secret, maintainer, "@farhand after the rename");
      expect(await rig.thread(trigger)).toMatchObject({ place: "#hidden" });
      expect(trigger.reason).toBe("The Gate ignores this place.");
      const when = () => rig.engine.command(rig.teamId, async (c) => c.policy.rules[0].when);
      expect(await when()).toBe("A question in #hidden.");

      await new Places((await rig.sources.get(source.id)).source).note(secret.id, "#hidden or anywhere else");
      expect(await when()).toBe("A question in #hidden.");
    });

    test("what was written for the Team is not posted once the chat is shared with another organisation", async () => {
      const partners = chat.addRoom("partners");
      const { trigger } = await say(partners, maintainer, "@farhand while it is ours");
      partners.kind = "shared";
      await caughtUpAfter(() => rig.connect(kind, chat.settings("socket")));
      await rig.reply(trigger, "The staging password is wrong.");
      await states(trigger).toEqual(["undeliverable"]);
      expect(chat.repliesIn(partners)).toEqual([]);
    });

    test("a dropped socket is dialled again, and what it missed is found", async () => {
      await caughtUpAfter(async () => {
        chat.mute = true;
        await chat.say(room, maintainer, "@farhand in the gap");
        chat.mute = false;
        chat.dropSockets();
      });
      expect(await one("in the gap")).toMatchObject({ strength: "explicit" });
      await say(room, maintainer, "@farhand after the gap");
    });
  });

  describe("by webhook", () => {
    let teamRoom, sharedRoom;
    beforeAll(async () => {
      [teamRoom, sharedRoom] = [chat.addRoom("team", "private"), chat.addRoom("partners", "shared")];
      const teamChats = ` ${teamRoom.id}, ${sharedRoom.id}`;
      await caughtUpAfter(() => rig.connect(kind, { ...chat.settings("webhook"), teamChats }));
      chat.hookUrl = rig.hookUrl(kind);
    });

    test("the address check is answered", async () => {
      const answer = await rig.receive(kind, chat.sign({ type: "url_verification", challenge: "abc" }));
      expect(answer).toEqual({ status: 200, body: { challenge: "abc" } });
    });

    test("a request that is stale, from the future, altered or unsigned is refused", async () => {
      chat.mute = true;
      const [event] = chat.eventsOf(await chat.say(room, maintainer, "@farhand replayed"));
      chat.mute = false;
      const signed = chat.sign(event);
      const refused = [
        ...[-2 * HOUR, 2 * HOUR].map((offset) => chat.sign(event, new Date(Date.now() + offset))),
        { ...signed, body: `${signed.body} ` },
        { ...signed, headers: {} },
        { headers: {}, body: JSON.stringify(event) },
        { headers: {}, body: "{" },
      ];
      for (const request of refused) expect(await rig.receive(kind, request)).toMatchObject({ status: 401 });
      expect(await rig.triggers("replayed")).toEqual([]);
      expect(await rig.receive(kind, signed)).toMatchObject({ status: 200 });
      await one("replayed");
    });

    test("a private chat can be listed as the Team's, and a shared one cannot", async () => {
      expect((await say(teamRoom, maintainer, "@farhand among us")).trigger.audience).toBe("team");
      expect((await say(sharedRoom, maintainer, "@farhand among them")).trigger.audience).toMatch(/^room:/);
    });

    if (kind === "slack")
      test("a link's preview is no edit, and a linked file never gets the token", async () => {
        chat.mute = true;
        const post = await chat.say(room, maintainer, "@farhand preview", { at: Date.now() - HOUR });
        chat.mute = false;
        const [, change] = chat.eventsOf({ ...post, editedAt: Date.now() }, post.text);
        await rig.receive(kind, chat.sign(change));
        expect(await rig.triggers("preview")).toEqual([]);

        const files = [{ id: "F1", name: "plan", url_private: rig.hookUrl("elsewhere") }];
        const event = {
          type: "message",
          channel: room.id,
          ts: "2.000001",
          user: maintainer.id,
          text: "linked file",
          files,
        };
        await rig.receive(kind, chat.sign({ event }));
        expect((await one("linked file")).text).toContain("It is kept outside Slack.");
      });

    if (kind === "feishu")
      test("an expired token is replaced, and a doubtful reply is found after an hour too", async () => {
        const { trigger } = await say(room, maintainer, "@farhand much later");
        const before = chat.repliesIn(room).length;
        chat.token = "t-second";
        await rig.reply(trigger, "**Done** at [last](https://a.example).");
        await states(trigger).toEqual(["sent"]);
        const [reply] = await rig.replies(trigger);
        const { connection } = await rig.sources.get(source.id);
        const outgoing = { thread: await rig.thread(trigger), trigger, link: "https://a.example" };
        const aged = { ...reply, createdAt: new Date(Date.now() - 2 * HOUR) };
        expect(await connection.find({ ...outgoing, reply: aged })).toBe(reply.externalId);
        expect(await connection.find({ ...outgoing, reply: { ...aged, text: "Never sent." } })).toBeUndefined();
        expect(chat.repliesIn(room)).toHaveLength(before + 1);
      });

    test("the check names a missing permission", async () => {
      const lacking = kind === "slack" ? "files:read" : "im:chat:readonly";
      chat.scopes = chat.scopes.filter((scope) => scope !== lacking);
      await expect(rig.check(source)).rejects.toThrow(lacking);
    });
  });
});
