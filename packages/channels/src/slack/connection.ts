import { createHmac } from "node:crypto";
import { parseJson } from "@farhand/protocol";
import { SocketModeClient } from "@slack/socket-mode";
import { z } from "zod";
import { type Connection, type Copy, type Outgoing, type Source, Undeliverable } from "../channel.ts";
import { listenToChat, OVERLAP_MS, patiently, type Socket, unlessGone } from "../chat/listen.ts";
import { forgetLeavers, placeOf, withholdIfShared } from "../chat/rooms.ts";
import { chatReply } from "../chat/shorten.ts";
import { isRecent, sameSecret } from "../hook-checks.ts";
import { clientOptions, errorCode, explain, silent, slackApi, TIMEOUT_MS, toTs } from "./api.ts";
import { Directory, whoAmI } from "./directory.ts";
import { joined, missed, peopleIn, readTopic } from "./history.ts";
import { Messages } from "./messages.ts";
import { toMrkdwn } from "./mrkdwn.ts";
import { SCOPES, type SlackSettings } from "./settings.ts";
import { Address } from "./shapes.ts";

const Envelope = z.object({ challenge: z.string().optional(), event: z.unknown().optional() });

export function connect(source: Source<SlackSettings>): Required<Omit<Connection, "forge">> {
  const { botToken, appToken, signingSecret } = source.settings;
  const slack = slackApi(botToken);
  const directory = new Directory(slack);
  const messages = new Messages(source, slack, directory);

  async function dial(): Promise<Socket> {
    // The SDK's own reconnection throws where nothing can catch it, and would skip the catch-up.
    const options = { appToken, logger: silent, autoReconnectEnabled: false, clientOptions: clientOptions() };
    const client = new SocketModeClient(options);
    const closed = new Promise((resolve) => client.once("disconnected", resolve));
    client.on("slack_event", ({ body, ack }: { body?: { event?: unknown }; ack(): Promise<void> }) => {
      messages
        .onEvent(body?.event)
        .then(() => ack())
        .catch((err) => source.log.warn({ err }, "A Slack event was not acknowledged, so it will come again"));
    });
    const deadline = setTimeout(() => client.disconnect(), TIMEOUT_MS);
    await client
      .start()
      .catch(explain)
      .finally(() => clearTimeout(deadline));
    return { closed, close: () => client.disconnect() };
  }

  async function catchUp(since: Date, signal: AbortSignal, afterGap: boolean): Promise<void> {
    for await (const [channel, message] of missed(source, slack, since, signal, afterGap)) {
      await patiently(signal, () => messages.take(channel, message));
    }
    await forgetLeavers(source, (room) => patiently(signal, () => peopleIn(slack, room)));
  }

  async function copies(outgoing: Outgoing): Promise<Copy[]> {
    const { kind, uid, createdAt } = outgoing.reply;
    if (kind === "status") return [];
    const { bot } = await directory.self();
    const place = destination(outgoing);
    return (await readTopic(slack, place, toTs(createdAt.getTime() - OVERLAP_MS)))
      .filter(({ bot_id, metadata }) => bot_id === bot && metadata?.event_payload.uid === uid)
      .map(({ ts }) => ({
        id: ts,
        remove: () => slack((web) => web.chat.delete({ channel: place.channel, ts })).catch(unlessGone),
      }));
  }

  return {
    listen: (signal) =>
      listenToChat(source, { dial: appToken ? dial : undefined, catchUp, readEveryMinutes: 5 }, signal),

    async receive({ headers, body }) {
      const timestamp = headers["x-slack-request-timestamp"];
      if (!signingSecret || !isRecent(timestamp, 300)) return undefined;
      const hmac = createHmac("sha256", signingSecret).update(`v0:${timestamp}:`).update(body);
      if (!sameSecret(headers["x-slack-signature"], `v0=${hmac.digest("hex")}`)) return undefined;

      const envelope = Envelope.safeParse(parseJson(body)).data;
      if (!envelope) return { status: 400, body: { detail: "The body is not a Slack event." } };
      if (envelope.challenge) return { status: 200, body: { challenge: envelope.challenge } };
      await messages.onEvent(envelope.event);
      return { status: 200 };
    },

    async send(outgoing) {
      const { kind, uid } = outgoing.reply;
      const { channel, topic, answers } = destination(outgoing);
      if (kind === "status") return undefined;
      if (kind === "ack" && answers) {
        await slack((web) => web.reactions.add({ channel, timestamp: answers, name: "eyes" })).catch((error) => {
          if (errorCode(error) !== "already_reacted") throw error;
        });
        return `${answers}:eyes`;
      }
      await withholdIfShared(source, outgoing, () => directory.room(channel));
      const post = {
        channel,
        thread_ts: topic,
        text: toMrkdwn(chatReply(outgoing)),
        metadata: { event_type: "farhand_reply", event_payload: { uid } },
        // A preview would have Slack fetch any address that a model was talked into writing.
        unfurl_links: false,
        unfurl_media: false,
      };
      return (await slack((web) => web.chat.postMessage(post))).ts;
    },

    find: async (outgoing) => (await copies(outgoing))[0]?.id,
    copies,

    async threadAt(place) {
      const wanted = place.trim().replace(/^#/, "");
      const channel = (await joined(slack)).find(({ id, name }) => id === wanted || name === wanted.toLowerCase())?.id;
      const room = channel && (await directory.room(channel));
      if (!room || room.kind === "direct") {
        throw new Undeliverable(`Farhand is not in #${wanted}. Type "/invite @Farhand" there.`);
      }
      return { ...placeOf(source, room), key: room.id, title: room.name, address: { channel }, chat: true };
    },

    async check() {
      const { teamName, scopes } = await whoAmI(slack);
      const lacking = SCOPES.filter((scope) => !scopes.includes(scope));
      if (lacking.length > 0) {
        throw new Error(`The app lacks ${lacking.join(", ")}. Add them under OAuth & Permissions, and reinstall it.`);
      }
      if (appToken) await slackApi(appToken)((web) => web.apps.connections.open({}));
      const count = (await joined(slack)).length;
      return `Connected to ${teamName} by ${appToken ? "Socket Mode" : "the Events API"}. Conversations joined: ${count}.`;
    },
  };
}

/** `answers` is the message that the reply is to. In a direct message, that one decides the topic. */
function destination({ thread, trigger }: Outgoing): Address & { answers?: string } {
  const { channel, topic } = Address.parse(thread.address);
  const { ts, topic: within } =
    trigger?.threadId === thread.id ? (trigger.data as { ts?: string; topic?: string }) : {};
  return { channel, topic: topic ?? within, answers: ts };
}
