import { createHash } from "node:crypto";
import { parseJson } from "@farhand/protocol";
import { AESCipher, EventDispatcher, WSClient } from "@larksuiteoapi/node-sdk";
import { z } from "zod";
import { type Connection, type Outgoing, type Source, Undeliverable } from "../channel.ts";
import { listenToChat, OVERLAP_MS, patiently, type Socket } from "../chat/listen.ts";
import { forgetLeavers, placeOf, withholdIfShared } from "../chat/rooms.ts";
import { chatReply } from "../chat/shorten.ts";
import { isRecent, sameSecret } from "../hook-checks.ts";
import { clientOptions, feishuApi, NoTopics, silent, TIMEOUT_MS } from "./api.ts";
import { readContent, toPost } from "./content.ts";
import { Directory, whoAmI } from "./directory.ts";
import { joined, missed, peopleIn, readMessage, readMessages } from "./history.ts";
import { Messages } from "./messages.ts";
import type { FeishuSettings } from "./settings.ts";
import { Address, type Message } from "./shapes.ts";

const RECEIVED = "im.message.receive_v1";
/** Feishu remembers a `uuid` for an hour. */
const DEDUPLICATED_MS = 50 * 60_000;

const Encrypted = z.object({ encrypt: z.string() });
const Challenge = z.object({ type: z.literal("url_verification"), challenge: z.string() });
const Event = z.object({
  header: z.object({ event_type: z.literal(RECEIVED), app_id: z.string() }),
  event: z.unknown(),
});

export function connect(source: Source<FeishuSettings>): Required<Omit<Connection, "forge" | "copies">> {
  const { appId, encryptKey, readEveryMinutes } = source.settings;
  const feishu = feishuApi(source.settings);
  const directory = new Directory(feishu, appId);
  const messages = new Messages(source, feishu, directory);

  async function dial(): Promise<Socket> {
    // Says what is wrong with the credentials, which the socket's client does not.
    await whoAmI(feishu);
    const eventDispatcher = new EventDispatcher({ logger: silent }).register({
      [RECEIVED]: (event) =>
        messages.onEvent(event).catch((err) => {
          source.log.warn({ err }, "A Feishu event was not acknowledged, so it will come again");
          throw err;
        }),
    });
    return new Promise((resolve, reject) => {
      const drop = new AbortController();
      const closed = new Promise((done) => drop.signal.addEventListener("abort", done));
      const close = (): void => client.close({ force: true });
      const fail = (why: string): void => {
        // The SDK goes on to schedule its own reconnection, which would skip the catch-up.
        queueMicrotask(close);
        clearTimeout(deadline);
        drop.abort();
        reject(new Error(`Feishu's long connection failed: ${why}`));
      };
      const deadline = setTimeout(fail, TIMEOUT_MS, "it did not open in time.");
      const client = new WSClient({
        ...clientOptions(source.settings),
        wsConfig: { pingTimeout: TIMEOUT_MS / 1000 },
        onReady: () => {
          clearTimeout(deadline);
          resolve({ closed, close });
        },
        onReconnecting: () => fail("it closed."),
        onError: ({ message }) => fail(message),
      });
      void client.start({ eventDispatcher });
    });
  }

  async function catchUp(since: Date, signal: AbortSignal): Promise<void> {
    for await (const message of missed(source, feishu, since, signal)) {
      await patiently(signal, () => messages.take(message));
    }
    await forgetLeavers(source, (room) => patiently(signal, () => peopleIn(feishu, room)));
  }

  function decrypt(body: Buffer): unknown {
    try {
      return JSON.parse(new AESCipher(encryptKey).decrypt(Encrypted.parse(parseJson(body)).encrypt));
    } catch {
      return undefined;
    }
  }

  return {
    listen: (signal) =>
      listenToChat(source, { dial: encryptKey ? undefined : dial, catchUp, readEveryMinutes }, signal),

    // The SDK's own check signs the parsed body again, ignores its age, and lets plain fields override encrypted ones.
    async receive({ headers, body }) {
      if (!encryptKey) return undefined;
      const { "x-lark-request-timestamp": timestamp, "x-lark-request-nonce": nonce } = headers;
      const signature = createHash("sha256").update(`${timestamp}${nonce}${encryptKey}`).update(body).digest("hex");
      const signed = isRecent(timestamp, 3600) && sameSecret(headers["x-lark-signature"], signature);

      const content = decrypt(body);
      // Feishu does not sign this one.
      const challenge = Challenge.safeParse(content).data?.challenge;
      if (challenge) return { status: 200, body: { challenge } };
      if (!signed) return undefined;

      const { header, event } = Event.safeParse(content).data ?? {};
      if (header && header.app_id !== appId) return undefined;
      await messages.onEvent(event);
      return { status: 200, body: {} };
    },

    async send(outgoing) {
      const { kind, uid: uuid } = outgoing.reply;
      const { chat, root, answers } = destination(outgoing);
      if (kind === "status") return undefined;
      if (kind === "ack" && answers) {
        const reaction = { path: { message_id: answers }, data: { reaction_type: { emoji_type: "OnIt" } } };
        return (await feishu(({ im }) => im.v1.messageReaction.create(reaction))).data?.reaction_id;
      }
      await withholdIfShared(source, outgoing, () => directory.room(chat));
      const post = { msg_type: "post", content: toPost(chatReply(outgoing)), uuid };
      const send = (reply_in_thread: boolean): Promise<{ data?: { message_id?: string } }> =>
        feishu(({ im: { v1 } }) =>
          root
            ? v1.message.reply({ path: { message_id: root }, data: { ...post, reply_in_thread } })
            : v1.message.create({ params: { receive_id_type: "chat_id" }, data: { ...post, receive_id: chat } }),
        );
      const { data } = await send(true).catch((error) =>
        error instanceof NoTopics ? send(false) : Promise.reject(error),
      );
      return data?.message_id;
    },

    /** A message does not show its `uuid`. While Feishu remembers that, sending again is safe; later, the text decides. */
    async find(outgoing) {
      const since = outgoing.reply.createdAt.getTime();
      if (Date.now() - since < DEDUPLICATED_MS) return undefined;
      const { chat, root } = destination(outgoing);
      const thread = root && (await readMessage(feishu, root))?.thread;
      const gist = (message: Pick<Message, "type" | "content">): string => readContent(message).text.replace(/\s/g, "");
      const wanted = gist({ type: "post", content: JSON.stringify(JSON.parse(toPost(chatReply(outgoing))).zh_cn) });
      const posts = await readMessages(feishu, { chat, thread }, since - OVERLAP_MS);
      return posts.find((post) => post.sender.id === appId && (thread || post.root === root) && gist(post) === wanted)
        ?.id;
    },

    async threadAt(place) {
      const wanted = place.trim().replace(/^#/, "");
      const [found, another] = (await joined(feishu)).filter(({ id, name }) => id === wanted || name === wanted);
      if (!found) throw new Undeliverable(`Farhand is not in a group called ${wanted}. Add the bot to it.`);
      if (another) throw new Undeliverable(`More than one group is called ${wanted}. Give its chat id.`);
      const room = await directory.room(found.id);
      return { ...placeOf(source, room), key: room.id, title: room.name, address: { chat: room.id }, chat: true };
    },

    async check() {
      const { tenantName } = await whoAmI(feishu);
      const count = (await joined(feishu)).length;
      return `Connected to ${tenantName} by ${encryptKey ? "webhook" : "long connection"}. Groups joined: ${count}.`;
    },
  };
}

/** `answers` is the message that the reply is to. In a direct message, that one decides the topic. */
function destination({ thread, trigger }: Outgoing): Address & { answers?: string | undefined } {
  const { chat, root } = Address.parse(thread.address);
  const data = trigger?.threadId === thread.id ? (trigger.data as { message?: string; root?: string }) : {};
  return { chat, root: root ?? data.root, answers: data.message };
}
