import { randomBytes, randomUUID } from "node:crypto";
import { FeishuStandIn, SlackStandIn, startGitHub } from "@farhand/testkit";
import {
  composeMail,
  hasMailServers,
  MAINTAINER_ADDRESS,
  signMail,
  startMailServers,
  testDns,
} from "@farhand/testkit/mail/index";
import { Webhook } from "standardwebhooks";
import { vi } from "vitest";
import { a2a } from "../src/a2a/index.ts";
import { createEmailChannel } from "../src/email/index.ts";
import { feishu } from "../src/feishu/index.ts";
import { SCOPES as FEISHU_SCOPES } from "../src/feishu/settings.ts";
import { github } from "../src/github/index.ts";
import { slack } from "../src/slack/index.ts";
import { manifest } from "../src/slack/settings.ts";
import { webhook } from "../src/webhook/index.ts";
import { serve } from "./contract-rig.ts";

/**
 * What a channel gives to be held to the contract. `start(rig)` returns:
 *
 *   settings, wrong     settings that work, and changes to them that the service refuses
 *   write(text, {by, topic})
 *                       speaks to Farhand, in a new or given topic. Gives that topic, and the signed `hooks`, undelivered
 *   forge(hook)         the same request from someone who lacks the secret
 *   read(topic)         Farhand's replies there, as their readers get them
 *   loseNextAnswer()    the service takes the next reply, and cuts the connection
 *
 * `lacks` names what the service itself does not have.
 */

export async function startChat(kind) {
  const chat =
    kind === "slack" ? new SlackStandIn(manifest().oauth_config.scopes.bot) : new FeishuStandIn([...FEISHU_SCOPES]);
  await chat.start();
  for (const [name, value] of Object.entries(chat.env())) vi.stubEnv(name, value);
  return chat;
}

const spoil = (header) => (hook) => ({
  ...hook,
  headers: { ...hook.headers, [header]: hook.headers[header].replace(/.{12}$/, "0".repeat(12)) },
});

const chatFixture = (channel, header, wrong) => ({
  channel,
  lacks: [],
  async start(rig) {
    const chat = await startChat(channel.kind);
    const room = chat.addRoom("shop");
    const people = {
      maintainer: chat.addPerson("maintainer", "member", MAINTAINER_ADDRESS),
      outsider: chat.addPerson("outsider", "member", "outsider@team.test"),
    };
    chat.hookUrl = rig.hookUrl(channel.kind);
    return {
      settings: chat.settings("webhook"),
      wrong,
      async write(text, { by, topic }) {
        chat.mute = true;
        const post = await chat.say(room, people[by], `@farhand ${text}`, { topic });
        chat.mute = false;
        return { topic: topic ?? post, hooks: chat.eventsOf(post).map((event) => chat.sign(event)) };
      },
      forge: spoil(header),
      read: (topic) => chat.repliesIn(room).flatMap((post) => (post.topic === topic ? [chat.shown(post)] : [])),
      loseNextAnswer: () => chat.faults.push("lose-answer"),
      close: () => chat.close(),
    };
  },
});

const githubFixture = {
  channel: github,
  lacks: [],
  async start(rig) {
    const hub = await startGitHub();
    const repository = hub.createRepository("acme/shop");
    hub.deliverTo(rig.hookUrl("github"));
    return {
      settings: hub.settings,
      wrong: { appId: "999999" },
      async write(text, { by, topic }) {
        const body = `@farhand ${text}`;
        let issue = topic;
        const events = await hub.webhooks.hold(async () => {
          if (topic) await topic.comment(body, by);
          else issue = await repository.openIssue({ title: "A request", body }, by);
        });
        return { topic: issue, hooks: events.map((event) => hub.webhooks.sign(event)) };
      },
      forge: spoil("x-hub-signature-256"),
      read: (issue) => issue.replies,
      loseNextAnswer: () => hub.fault(/^POST .*comments$/, "drop"),
      close: () => hub.close(),
    };
  },
};

const emailFixture = {
  channel: createEmailChannel(testDns),
  lacks: ["lookup"],
  missing: !hasMailServers() && "dovecot or exim is not installed",
  async start(rig) {
    const servers = await startMailServers();
    return {
      settings: servers.settings,
      wrong: { password: "wrong" },
      async write(text, { by, topic }) {
        const messageId = `<${randomUUID()}@team.test>`;
        const raw = await composeMail({
          from: `${by}@team.test`,
          text,
          messageId,
          inReplyTo: topic,
          references: topic,
        });
        return { topic: topic ?? messageId, hooks: [{ headers: {}, body: await signMail(raw), member: rig.owner }] };
      },
      forge: (hook) => ({ ...hook, member: undefined }),
      read: async (topic) =>
        (await servers.inbox(MAINTAINER_ADDRESS))
          .filter(({ references }) => references?.includes(topic))
          .map(({ text }) => text),
      close: () => servers.stop(),
    };
  },
};

export function signHook(secret, body, { id = randomUUID(), at = new Date() } = {}) {
  const timestamp = String(Math.floor(at.getTime() / 1000));
  const signature = new Webhook(secret).sign(id, at, body);
  return { body, headers: { "webhook-id": id, "webhook-timestamp": timestamp, "webhook-signature": signature } };
}

const webhookFixture = {
  channel: webhook,
  lacks: ["members"],
  async start() {
    const secret = `whsec_${randomBytes(32).toString("base64")}`;
    // A receiver drops repeats by their id, as the standard asks.
    const received = new Map();
    let lose = false;
    const receiver = await serve(({ headers }, body) => {
      try {
        received.set(headers["webhook-id"], new Webhook(secret).verify(body, headers));
      } catch {
        return { status: 401 };
      }
      if (!lose) return { status: 200 };
      lose = false;
    });
    return {
      settings: { secret, url: receiver.url },
      wrong: { secret: randomBytes(32).toString("base64") },
      write: (text, { topic = randomUUID() }) => ({
        topic,
        hooks: [signHook(secret, JSON.stringify({ thread: topic, text }))],
      }),
      forge: spoil("webhook-signature"),
      read: (topic) => [...received.values()].flatMap(({ data }) => (data.thread === topic ? [data.text] : [])),
      loseNextAnswer: () => (lose = true),
      close: () => receiver.close(),
    };
  },
};

const a2aFixture = {
  channel: a2a,
  // Each peer is a Member, and fetches its own replies.
  lacks: ["outsiders", "lookup", "credentials"],
  async start(rig) {
    const token = randomBytes(24).toString("hex");
    const call = (method, params) => ({
      headers: { authorization: `Bearer ${token}`, "a2a-version": "1.0" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    const taskOf = async (contextId) =>
      (await rig.receive("a2a", call("ListTasks", { contextId, historyLength: 99 }))).body.result.tasks[0];
    return {
      settings: { token, repositories: "github.com/acme/shop" },
      async write(text, { topic }) {
        const contextId = topic ?? randomUUID();
        const taskId = topic && (await taskOf(topic)).id;
        const message = { messageId: randomUUID(), contextId, taskId, role: "ROLE_USER", parts: [{ text }] };
        return {
          topic: contextId,
          hooks: [call("SendMessage", { message, configuration: { returnImmediately: true } })],
        };
      },
      forge: spoil("authorization"),
      read: async (topic) =>
        (await taskOf(topic)).history.flatMap(({ role, parts }) => (role === "ROLE_AGENT" ? [parts[0].text] : [])),
      close() {},
    };
  },
};

export const fixtures = [
  githubFixture,
  emailFixture,
  chatFixture(slack, "x-slack-signature", { botToken: "xoxb-wrong" }),
  chatFixture(feishu, "x-lark-signature", { appSecret: "wrong" }),
  webhookFixture,
  a2aFixture,
];
